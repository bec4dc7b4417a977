"""How time and memory grow with events, commands and rules, at 1, 10 and 100 times a size."""
import json
import shutil
from collections.abc import Callable

from rig import ANY_ANSWER, BIN, Case, Rig, print_table
from workloads import ORDINARY, make_event, make_rules, source_text


def exploding_rules(count: int) -> str:
    """Each pattern's DFA would have millions of states."""
    return json.dumps({"rules": [
        {"match": {"input": {"command": {"regex": f"a[ab]{{20}}x{number}y"}}}, "action": {"deny": {"message": "no"}}}
        for number in range(count)]})


def bench(rig: Rig, _rounds: int) -> None:
    def gate(event: str, *flags: str) -> Case:
        return Case("", [BIN / "gate", "claude-code", *flags], event, ANY_ANSWER)

    def command(text: str, *flags: str) -> Case:
        return gate(make_event(str(rig.project), "Bash", command=text), *flags)

    def write(size: int, *flags: str) -> Case:
        return gate(make_event(str(rig.project), "Write", file_path="a.js", content=source_text(size)), *flags)

    def by_rules(rules: str, text: str = ORDINARY) -> Case:
        return command(text, "--rules", str(rig.write("growth.json", rules)))

    series: list[tuple[str, bool, Callable[[int], Case]]] = [
        ("a file write of 200 kB", False, lambda n: write(200_000 * n)),
        ("the same, logged", False, lambda n: write(200_000 * n, "--spy-file", "/dev/null")),
        ("a here-document of 200 kB", False, lambda n: command(f"cat >a.js <<EOF\n{source_text(200_000 * n)}\nEOF")),
        ("a script of 500 commands", False, lambda n: command('cd /a && git add "$(cat b)" | tee c; ls\n' * 100 * n)),
        ("`rm -r` of 1,000 files", False, lambda n: command("rm -r " + "build/a.o " * 1000 * n)),
        ("`cat` of 1,000 files", False, lambda n: command("cat " + " ".join(f"src/{i}.c" for i in range(1000 * n)))),
        ("300,000 numbers in an argument", False,
         lambda n: gate(make_event(str(rig.project), "mcp__a__b", a="@").replace('"@"', f"[{'0,' * 300_000 * n}0]"))),
        ("200 rules, first call", True, lambda n: by_rules(make_rules(200 * n))),
        ("10 exploding patterns, first call", True, lambda n: by_rules(exploding_rules(10 * n))),
        ("10 kB of text for one exploding pattern", False,
         lambda n: by_rules(exploding_rules(1), "echo x0y " + "".join(f"{i:b}" for i in range(10_000 * n))
                            .translate(str.maketrans("01", "ab"))[:10_000 * n])),
    ]
    rows = []
    for name, is_cold, make_case in series:
        row = [name]
        for factor in (1, 10, 100):
            case = make_case(factor)
            if is_cold:
                shutil.rmtree(rig.home / ".cache", ignore_errors=True)
            timing = rig.time([case], 1 if is_cold else 5)[0]
            row.append(f"{timing.p50 / 1000:.1f} ms, {timing.resident_kib / 1024:.0f} MiB")
        rows.append(row)
    print_table("Growth", ["Input", "× 1", "× 10", "× 100"], rows)
