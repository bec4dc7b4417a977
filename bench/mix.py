"""A project like a real one, and the commands that an agent would run in it.

The commands are written for this benchmark. Their shares by first word, and how many have a pipe, a chain or a here-document,
follow the mean of the three sets of real commands that docs/effects.md names.
"""
import json
import subprocess

from rig import Rig

FILES = ["src/server/routes/orders.ts", "src/server/db/client.ts", "src/web/components/Cart.tsx", "tools/report/summary.py", "docs/deploy.md",
         "tests/orders.test.ts", "src/server/auth/session.ts"]
WORDS = ["createOrder", "TODO", "max_retries", "SessionStore", "export default"]
SCRIPT = "import json\nfrom pathlib import Path\n\nrows = json.loads(Path('package.json').read_text())\nfor key in rows:\n    print(key, len(key))\n"

# How many of 240, and the forms that take turns. FILE, FOLDER, WORD and N differ each time.
FORMS = [
    (30, ["sed -n 'N,2Np' FILE", "sed -n '1,Np' FILE && sed -n 'N,3Np' README.md", "sed -n '/WORD/,+Np' FILE", "sed -i 's/WORD/renamedN/' FILE"]),
    (22, ['grep -n "WORD" FILE', 'grep -rn "WORD" FOLDER --include="*.ts" | head -N', 'grep -n -A N "WORD" FILE', 'grep -rl "WORD" src | wc -l']),
    (9, ['rg -n "WORD|retryN" src tests', "rg --files FOLDER | head -N", "rg -n 'WORD' FILE -C 3"]),
    (18, ["cat FILE", "cat <<'EOF' > reproduceN.py\nSCRIPTEOF", "cat FILE | head -N"]),
    (13, ["nl -ba FILE | sed -n 'N,2Np'"]),
    (12, ["git diff main -- FILE", "git diff --stat", "git diff HEAD~1 -- FOLDER | head -N"]),
    (7, ["git log --oneline -N", "git log --oneline main..HEAD -- FILE"]),
    (6, ["git show HEAD:FILE | sed -n '1,Np'", "git show --stat HEAD"]),
    (14, ["git status --short", "git add FILE && git commit -m 'Handle case N'", "git fetch origin && git branch -a", "git push -u origin topic-N",
          "git rev-parse HEAD", "git checkout -b topic-N", "git stash list"]),
    (18, ["gh pr view N --json title,body,state", "gh api repos/acme/shop/pulls/N/comments --jq '.[] | {path, body}' 2>&1 | head -50",
          "gh issue list --label bug --limit N", "gh run view N --log-failed | tail -40"]),
    (24, ["npm test -- FILE 2>&1 | tail -N", "go test ./FOLDER/... -run TestCaseN -v 2>&1 | tail -30", "npm run lint && npm run build", "make test",
          "pytest tests/test_report.py -k caseN -x", "cd FOLDER && npx tsc --noEmit 2>&1 | head -N"]),
    (10, ["python3 tools/report/summary.py --limit N", "python3 - <<'PY'\nSCRIPTPY", "python -c 'import sys; print(sys.version, N)'"]),
    (29, ["tracker show shop-N --json", "mise run fmt && mise run lint 2>&1 | tail -N", "tmux capture-pane -p -t work:N | tail -20",
          "tracker update shop-N --status done --note 'Fixed WORD in FILE, and added a test'", "./scripts/check.sh FOLDER"]),
    (6, ["ls -la FOLDER", "ls FOLDER | head -N"]),
    (4, ["find FOLDER -name '*.ts' -not -path '*/node_modules/*' | head -N"]),
    (5, ["rm -f reproduceN.py", "rm -rf /tmp/scratch-N && mkdir -p /tmp/scratch-N"]),
    (13, ["head -N FILE", "echo '--- N ---' && wc -l FILE", "export CASE=N && npm test", 'for f in FOLDER/*.ts; do echo "$f"; head -N "$f"; done',
          "test -f FILE && echo N", 'base=$(git merge-base HEAD main) && git diff --name-only "$base" | head -N', "tail -N FILE"]),
]


def commands() -> list[str]:
    texts: list[str] = []
    for count, forms in FORMS:
        for turn in range(count):
            file = FILES[len(texts) % len(FILES)]
            text = forms[turn % len(forms)].replace("N", str(10 + len(texts) % 80))
            for name, value in (("FILE", file), ("FOLDER", file.rpartition("/")[0]), ("WORD", WORDS[len(texts) % len(WORDS)]),
                                ("SCRIPT", SCRIPT * 4)):
                text = text.replace(name, value)
            texts.append(text)
    return texts


def lay_out(rig: Rig) -> None:
    for name in FILES:
        for number in range(30):
            folder, _, base = name.rpartition("/")
            rig.write(f"{folder}/{number or ''}{base}", "export const limit = 10;\n" * 40)
    scripts = {"test": "vitest run", "lint": "eslint src && prettier --check .", "build": "rm -rf dist && tsc -p .", "dev": "vite"}
    dependencies = {f"package-{n}": "^1.2.3" for n in range(40)}
    rig.write("package.json", json.dumps({"name": "shop", "scripts": scripts, "dependencies": dependencies}, indent=2))
    rig.write("Makefile", "test:\n\tnpm test\n\nclean:\n\trm -rf dist\n")
    rig.write("scripts/check.sh", '#!/bin/sh\nset -eu\ncd "$1"\nnpx tsc --noEmit\n').chmod(0o755)
    rig.write("README.md", "# Shop\n")
    rig.write(".gitignore", "node_modules/\ndist/\n.env\n")
    for words in (["init", "-q", "-b", "main"], ["add", "."],
                  ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-qm", "Start"],
                  ["remote", "add", "origin", "git@example.com:acme/shop.git"]):
        subprocess.run(["git", *words], cwd=rig.project, env=rig.env, check=True)
