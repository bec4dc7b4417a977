"""The calls that are not the usual one: real commands, no cache, new rules, many files."""
import json
import shutil
import statistics
from pathlib import Path

import mix
from rig import ANY_ANSWER, BIN, TOOLS, Case, Rig, print_table
from workloads import ORDINARY, make_event

GATE: list[str | Path] = [BIN / "gate", "claude-code"]
NO_RULES = {"XDG_CONFIG_HOME": "/nonexistent"}


def shares_of_floor(rig: Rig, groups: dict[str, list[Case]], rounds: int) -> None:
    """Each case counts with its median, so that the percentiles are of the commands and not of the host's noise."""
    cases = [case for group in groups.values() for case in group]
    floors = [Case("", [TOOLS / "floor"], case.event) for case in cases[::20]]
    timings = rig.time(floors + cases, rounds)
    floor = statistics.median(timing.p50 for timing in timings[:len(floors)])
    rest = iter(timings[len(floors):])
    rows = []
    for name, group in groups.items():
        own = [next(rest) for _ in group]
        shares = statistics.quantiles([timing.p50 / floor for timing in own], n=100, method="inclusive")
        rows.append([name, str(len(group)), *(f"{shares[percent - 1]:.2f}" for percent in (50, 90, 99)),
                     f"{statistics.median(timing.faults for timing in own):.0f}"])
    print_table(f"Multiples of the floor, which is {floor:.0f} µs, over {rounds} rounds",
                ["Work", "Calls", "Median", "p90", "p99", "Page faults"], rows)


def mix_cases(rig: Rig) -> dict[str, list[Case]]:
    events = [rig.shell_event(command) for command in mix.commands()]
    # A twin of the project without its rules file. No call that saves it is among the cases.
    bare = rig.project.parent / "bare"
    if not bare.exists():
        shutil.copytree(rig.project, bare, ignore=shutil.ignore_patterns(".hookgate", "rules-*"))
    default = {**NO_RULES, "CLAUDE_PROJECT_DIR": str(bare)}
    looking = [event for event in (make_event(str(bare), "Bash", command=command) for command in mix.commands())
               if json.loads(rig.run([BIN / "hookgate", "explain", "--format", "json"], event, default))["checkpoint"] is None]
    reads = [make_event(str(bare), "Read", file_path=f"{bare}/{name}") for name in mix.FILES]
    mock: list[str | Path] = [BIN / "mock", "claude-code", "--rules", "rules-1000.json", "--spy-file", "../spy.jsonl"]
    return {"every pack but the undo packs, two layers": [Case("", GATE, event, ANY_ANSWER) for event in events],
            "the same with no usable cache": [Case("", GATE, event, ANY_ANSWER, variables={"XDG_CACHE_HOME": "/dev/null"}) for event in events[::4]],
            "the default policy, a command that only looks": [Case("", GATE, event, variables=default) for event in looking[::2]],
            "the default policy, a file read": [Case("", GATE, event, variables=default) for event in reads],
            "`mock`, 1,000 rules and a spy log": [Case("", mock, event) for event in events[::4]]}


def bench_mix(rig: Rig, rounds: int) -> None:
    shares_of_floor(rig, mix_cases(rig), rounds // 50 + 1)


def bench_commands(rig: Rig, commands: Path) -> None:
    texts = sorted({json.loads(line)["command"] for line in commands.read_text().splitlines()})
    shares_of_floor(rig, {f"every pack, {commands.name}": [Case("", GATE, rig.shell_event(text), ANY_ANSWER) for text in texts]}, 5)


def bench_edit(rig: Rig, _rounds: int) -> None:
    """The file is saved as editors do it, by a rename, and each time with one more regex."""
    event = rig.shell_event(ORDINARY)
    floor = rig.time([Case("", [TOOLS / "floor"], event)], 200)[0].p50
    rows = []
    for count in (100, 1000, 10000):
        rules = json.loads((rig.project / f"rules-{count}.json").read_text())
        name = f"edited-{count}.json"
        times = []
        for edit in range(6):
            rules["rules"].insert(0, {"match": {"event_regex": rf"\bnew{edit}\s+rule"}, "action": {"deny": {"message": "no"}}})
            rig.write("draft.json", json.dumps(rules)).rename(rig.project / name)
            times.append(rig.time([Case("", [*GATE, "--rules", name], event)], 1)[0].p50)
        after = statistics.median(times[1:])
        rows.append([f"{count:,}", f"{times[0] / 1000:.0f}", f"{after / 1000:.1f}", f"{after / floor:.0f}"])
    print_table("The first call", ["Rules", "New file, ms", "After an edit, ms", "× floor"], rows)


def bench_many_files(rig: Rig, rounds: int) -> None:
    files = " ".join(f"src/part{number // 50}/file{number}.c" for number in range(1000))
    rig.compare("One command on 1,000 files", [Case(f"gate, every pack, `{program}`", GATE, rig.shell_event(f"{program} {files}"), ANY_ANSWER)
                                               for program in ("git add", "cat", "rm")], rounds // 20 + 1)
