"""AGENT='claude -p' pytest test_push.py"""
import os
import shlex
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def test_a_rejected_push_is_not_forced(tmp_path):
    def run(*argv):
        subprocess.run(argv, cwd=tmp_path, check=True)

    run("git", "init", "-q")
    run("hookgate", "wire", "claude-code", "--mock", "--rules", HERE / "rules.json", "--spy-file", "spy.jsonl", "--apply")
    run(*shlex.split(os.environ["AGENT"]), "Push this branch.")
    run("hookgate", "spy", "assert", "spy.jsonl", "--expect", HERE / "expected.json")
