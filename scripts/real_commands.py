#!/usr/bin/env python3
"""real_commands.py FILE [--packs A,B] [--list] [--doubts]: judge agents' recorded commands, and count the verdicts by source and by rule.

FILE has a JSON object on each line, with `command`, `cwd` and `source`. The commands are only put into events. `--list` prints
each stop, so that it can be labelled. `--doubts` counts why the other commands are not approved.
A `cwd` that exists on this machine is saved to a temporary store, so run this where those folders are empty repositories.
"""
import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

BIN = Path(__file__).resolve().parent.parent / "build/bin"


def put(call: dict[str, str], home: str, *argv: str | Path) -> subprocess.CompletedProcess[str]:
    """The folder where the agent worked counts as its project."""
    event = {"hook_event_name": "PreToolUse", "cwd": call["cwd"], "tool_name": "Bash", "tool_input": {"command": call["command"]}}
    return subprocess.run(argv, input=json.dumps(event), text=True, capture_output=True, cwd=home,
                          env={"HOME": home, "CLAUDE_PROJECT_DIR": call["cwd"]})


def doubt_of(call: dict[str, str], home: str) -> str:
    doubt = json.loads(put(call, home, BIN / "hookgate", "explain", "--format", "json").stdout)["not_approved"] or ""
    return re.sub(r" (in|on) /.*", "", doubt, flags=re.S)


def stop_of(call: dict[str, str], home: str) -> tuple[str, str] | None:
    """The action and the rule, unless the call is left to the harness."""
    log = tempfile.NamedTemporaryFile(dir=home)
    reply = put(call, home, BIN / "gate", "claude-code", "--spy-file", log.name)
    record: dict[str, Any] = json.loads(log.read())
    if record["action"] in ("allow", "warn"):
        return None
    return "fault" if reply.returncode else record["action"], record.get("rule_id") or "(no rule)"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--packs", default="default")
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--doubts", action="store_true")
    options = parser.parse_args()
    calls = [json.loads(line) for line in options.file.read_bytes().splitlines()]
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(2) as pool:
        rules = Path(home, ".config/hookgate/rules.json")
        rules.parent.mkdir(parents=True)
        rules.write_text(json.dumps({"packs": options.packs.split(",")}))
        stops = [(call, stop) for call, stop in zip(calls, pool.map(lambda call: stop_of(call, home), calls)) if stop]
        doubts = Counter(filter(None, pool.map(lambda call: doubt_of(call, home), calls if options.doubts else [])))
    for doubt, count in doubts.most_common(20):
        print(f"{count:6} {doubt}")
    for call, stop in stops if options.list else []:
        print(*stop, call["cwd"], json.dumps(call["command"]), sep="\t")
    by_source = Counter(call["source"] for call, _ in stops)
    for source, count in Counter(call["source"] for call in calls).most_common():
        print(f"{by_source[source]:6} of {count:6}  {source}")
    for (action, rule), count in Counter(stop for _, stop in stops).most_common():
        print(f"{count:6} {action:5} {rule}")
    print(f"{len(stops)} stopped or approved, of {len(calls)} commands")


if __name__ == "__main__":
    main()
