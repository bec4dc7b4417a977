"""What `status`, `timeline` and `rewind` take on a session of 1,000 checkpoints."""
import json
import statistics
import time
from pathlib import Path

from checkpoints import repository
from rig import BIN, Rig, print_table


def milliseconds_for(rig: Rig, line: str) -> float:
    start = time.perf_counter()
    rig.run([BIN / "hookgate", *line.split()])
    return 1000 * (time.perf_counter() - start)


def bench(outer: Rig, _rounds: int) -> None:
    rig = repository(outer.home / "sessions", 1000)
    gate: list[str | Path] = [BIN / "gate", "claude-code"]
    for number in range(999):
        rig.run(gate, rig.shell_event(f"make step{number}"))
        file = number * 7 % 1000
        rig.write(f"src/0/{file // 20}/{file}.c", f"int f{file};\n" * 19 + f"int step{number};\n")
    rig.run(gate, json.dumps(json.loads(rig.shell_event("")) | {"hook_event_name": "Stop"}))
    rig.run([BIN / "hookgate", "setup", "claude-code", "--apply"])
    lines = ["status", "timeline", "timeline --format json", "timeline --html ../page.html", "rewind last", "undo --path src/0/0/7.c"]
    print_table("With 1,000 checkpoints of 1,000 files, median of 11", ["Command", "ms"],
                [[f"`{line}`", f"{statistics.median(milliseconds_for(rig, line) for _ in range(11)):.0f}"] for line in lines])
