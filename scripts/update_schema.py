#!/usr/bin/env python3
"""update_schema.py [--check]: write the ids of the harnesses and the names of the packs into the rules schema."""
import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = ROOT / "docs/rules.schema.json"


def main() -> int:
    lists = {"harness_id": [path.parent.name.replace("_", "-") for path in ROOT.glob("harness_shapes/*/hook.cc")],
             "pack_name": ["default", *(path.stem for path in ROOT.glob("rules/packs/*.json"))]}
    lines = SCHEMA.read_text().splitlines(keepends=True)
    for name, values in lists.items():
        (at,) = [at for at, line in enumerate(lines) if line.startswith(f'    "{name}":')]
        lines[at] = f'    "{name}": {json.dumps({"enum": sorted(values)})},\n'
    if "--check" not in sys.argv:
        SCHEMA.write_text("".join(lines))
    elif SCHEMA.read_text() != "".join(lines):
        print(f"{SCHEMA.name} lacks a harness or a pack; run `make format`.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
