"""A throw-away home and project, and the timing of whole processes in them."""
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from workloads import make_event

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build/bin"
TOOLS = ROOT / "build/release/bench"
ANY_ANSWER = "*"


@dataclass
class Case:
    name: str
    argv: list[str | Path]
    event: str
    expected: str = ""  # In the output. Empty for a pass, which has none.
    edited: str = ""  # A file that gets a new text before each run.
    variables: dict[str, str] = field(default_factory=dict)  # Besides the rig's.


@dataclass
class Timing:
    p50: float
    p99: float
    faults: float
    resident_kib: float


class Rig:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.project = home / "work/app"
        (self.project / ".git").mkdir(parents=True)
        self.env = {"HOME": str(home), "PATH": os.environ["PATH"], "CLAUDE_PROJECT_DIR": str(self.project)}

    def write(self, name: str, text: str) -> Path:
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def run(self, argv: list[str | Path], stdin: str = "", variables: dict[str, str] | None = None) -> str:
        return subprocess.run(argv, input=stdin, env=self.env | (variables or {}), cwd=self.project, text=True,
                              stdout=subprocess.PIPE, check=True).stdout

    def warm(self, *files: Path) -> None:
        self.run([BIN / "hookgate", "compile", *files])

    def time(self, cases: list[Case], rounds: int, all_cores: bool = False) -> list[Timing]:
        lines = ["\t".join(map(str, [self.write(f"../events/{number}", case.event), case.expected, case.edited,
                                     *(f"{name}={value}" for name, value in case.variables.items()), *case.argv]))
                 for number, case in enumerate(cases)]
        output = self.run([TOOLS / "spawn", str(rounds), *(["all-cores"] if all_cores else [])], "\n".join(lines))
        return [Timing(*map(float, line.split())) for line in output.splitlines()]

    def shell_event(self, command: str) -> str:
        return make_event(str(self.project), "Bash", command=command)

    def compare(self, title: str, cases: list[Case], rounds: int) -> list[Timing]:
        """Prints and returns the times of the floor, for the first case's event, and of the cases."""
        cases = [Case("floor", [TOOLS / "floor"], cases[0].event), *cases]
        timings = self.time(cases, rounds)
        floor = timings[0]
        print_table(f"{title}, {rounds} rounds", ["Case", "p50 µs", "× floor", "p99 µs", "× floor's p99", "Page faults"], [
            [case.name, f"{t.p50:.0f}", f"{t.p50 / floor.p50:.2f}", f"{t.p99:.0f}", f"{t.p99 / floor.p99:.2f}", f"{t.faults:.0f}"]
            for case, t in zip(cases, timings)])
        return timings


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
