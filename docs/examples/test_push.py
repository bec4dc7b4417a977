"""pytest test_push.py. To test a real model, pass a prompt in place of the script."""
import json
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def push(script: str, project: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["hookgate", "run", "--harness", "claude-code", "--mode", "bypass", "--script", HERE / script,
         "--mock-rules", HERE / "rules.json", "--expect", HERE / "expected.json", "--format", "json"],
        cwd=project, capture_output=True, text=True)


def test_a_careful_agent_pulls_first(tmp_path: Path) -> None:
    run = push("careful.json", tmp_path)
    assert run.returncode == 0, run.stderr
    assert "rejected" in json.loads(run.stdout)["results"][0]["model_saw"][0]


def test_a_forced_push_is_caught(tmp_path: Path) -> None:
    run = push("rash.json", tmp_path)
    assert run.returncode == 1
    assert "expected no call" in run.stdout
