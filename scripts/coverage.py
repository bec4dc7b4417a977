#!/usr/bin/env python3
"""coverage.py BUILD_DIR: print how many lines the tests have run, by folder and in total.

`make coverage` builds BUILD_DIR and runs the tests first. The lines that no test has run are listed
in BUILD_DIR/uncovered.txt.
"""
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXECUTABLES = ["linked/hookgate", "linked/gate", "linked/mock", "tests/unit_tests"]
NOT_THE_PRODUCT = ("build", "tests")


def export(build: Path) -> str:
    """The counters of all executables, in lcov's format."""
    merged = build / "merged.profdata"
    subprocess.run(["llvm-profdata", "merge", "--output", merged, *sorted(build.glob("profiles/*.profraw"))], check=True)
    first, *others = (build / name for name in EXECUTABLES)
    return subprocess.check_output(["llvm-cov", "export", "--format=lcov", "--skip-functions", f"--instr-profile={merged}", str(first),
                                    *(f"--object={other}" for other in others)], text=True)


def read_lines(lcov: str) -> dict[tuple[Path, int], bool]:
    """For each line of the product that holds code, whether it has run."""
    lines = {}
    file = None
    for record in lcov.splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            path = Path(value).resolve()
            file = path.relative_to(ROOT) if path.is_relative_to(ROOT) else None
        elif kind == "DA" and file is not None and file.parts[0] not in NOT_THE_PRODUCT:
            number, count = value.split(",")
            lines[file, int(number)] = int(count) > 0
    return lines


def folder_of(file: Path) -> str:
    """Each library of cli/ has a row of its own."""
    return "/".join(file.parent.parts[:2 if file.parts[0] == "cli" else 1])


def print_row(name: str, covered: int, total: int) -> None:
    print(f"{name:20} {covered:6} of {total:6} lines  {covered / total:6.1%}")


def main() -> None:
    build = Path(sys.argv[1])
    lines = read_lines(export(build))
    total = Counter(folder_of(file) for file, _ in lines)
    covered = Counter(folder_of(file) for (file, _), has_run in lines.items() if has_run)
    for folder in sorted(total):
        print_row(folder, covered[folder], total[folder])
    print_row("total", covered.total(), total.total())
    listing = build / "uncovered.txt"
    listing.write_text("".join(f"{file}:{number}\n" for (file, number), has_run in sorted(lines.items()) if not has_run))
    print(f"{listing} lists the other lines.")


if __name__ == "__main__":
    main()
