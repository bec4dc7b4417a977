"""What a checkpoint costs under the default policy, beside `git status`."""
import os
import time
from pathlib import Path

from rig import BIN, Case, Rig, print_table

GIT: list[str | Path] = ["git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
EDITED = "src/0/0/0.c"


def repository(home: Path, files: int) -> Rig:
    rig = Rig(home)
    for number in range(files):
        rig.write(f"src/{number // 1000}/{number // 20 % 50}/{number}.c", f"int f{number};\n" * 20)
    time.sleep(1.1)  # git reads a file again that is as new as its index.
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        rig.run([*GIT, *words])
    return rig


def seconds_for(rig: Rig, command: str) -> float:
    start = time.perf_counter()
    if rig.run([BIN / "gate", "claude-code"], rig.shell_event(command)):
        raise SystemExit(f"gate did not pass `{command}`")
    return time.perf_counter() - start


def mebibytes_on_disk(folder: Path) -> float:
    return sum(path.lstat().st_blocks for path in folder.rglob("*")) / 2048


def compare_with_status(rig: Rig, files: int, rounds: int) -> list[list[str]]:
    git = next(Path(folder, "git") for folder in rig.env["PATH"].split(":") if Path(folder, "git").exists())
    rows = []
    for name, command, edited in (("nothing has changed", "make", ""), ("one file has changed", "make", EDITED), ("only looks", "ls src", "")):
        cases = [Case(name, [BIN / "gate", "claude-code"], rig.shell_event(command), edited=edited),
                 Case("git status", [git, "status"], "", "On branch", edited=edited)]
        row = [f"{files:,}", name]
        for all_cores in (True, False):
            ours, theirs = (timing.p50 / 1000 for timing in rig.time(cases, rounds, all_cores))
            row += [f"{ours:.2f}", f"{theirs:.2f}"] if all_cores else []
            row.append(f"{ours / theirs:.2f}")
        rows.append(row)
    return rows


def write_random(rig: Rig, name: str, mebibytes: int) -> None:
    with rig.write(name, "").open("wb") as file:
        for _ in range(mebibytes):
            file.write(os.urandom(1 << 20))


def bench(outer: Rig, _rounds: int) -> None:
    rows, singles = [], []
    for files, rounds in ((50_000, 41), (1000, 301)):
        rig = repository(outer.home / str(files), files)
        singles.append([f"The first checkpoint of {files:,} files", f"{seconds_for(rig, 'make'):.2f} s"])
        rows += compare_with_status(rig, files, rounds)
    print_table("A call under the default policy, median", ["Files", "Call", "gate ms", "`git status` ms", "Ratio", "On one core"], rows)

    rig = repository(outer.home / "more", 1000)
    store = rig.home / ".local/state/hookgate/checkpoints"
    seconds_for(rig, "make")
    before = mebibytes_on_disk(store)
    for number in range(1000):
        rig.write(EDITED, "".join(f"int f{line * 7919 % 10007} = {number if line == 200 else 0};\n" for line in range(1000)))
        seconds_for(rig, "make")
    singles.append(["1,000 edits of a file of 1,000 lines add", f"{mebibytes_on_disk(store) - before:.1f} MiB"])
    for number in range(100):
        write_random(rig, f"new/{number}", 1)
    singles.append(["100 MiB of new, random files of 1 MiB", f"{seconds_for(rig, 'make'):.2f} s"])
    write_random(rig, "one", 100)
    singles.append(["One such file of 100 MiB", f"{seconds_for(rig, 'make'):.2f} s"])
    for number in range(64):
        write_random(rig, f"data/{number}", 32)
    singles.append(["Deleting 2 GiB in 64 files", f"{seconds_for(rig, 'rm -r data'):.2f} s"])
    print_table("Checkpoints, once each", ["Work", "Cost"], singles)
