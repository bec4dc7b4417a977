"""Random accidents in random repositories, really run under the default policy.

Each piece of work that one of them loses must come back, or be named as left out. SEED and ROUNDS choose others.
"""
import collections
import json
import os
import random
import shutil

from sandbox_support import state_of
from undo_support import UndoCase

FOLDERS = [".", "src", "src/build", "out", "data", "data/raw", "dist", "node_modules", "lib", "nested", "side", "new dir"]
GIT_FOLDERS = [".", ".", ".", "lib", "nested", "side"]
SETUP = """git init -q -b main; printf 'data/\\ndist/\\n*.ignored\\nside/\\nnested/\\n' > .gitignore; mkdir src; echo a > src/a; echo b > b
git add .; git commit -qm Start; git branch old
for each in nested .lib; do git init -q -b main $each; echo c > $each/c; git -C $each add c; git -C $each commit -qm Start; done
git -c protocol.file.allow=always submodule -q add ./.lib lib; rm -rf .lib; git commit -qm Lib; git worktree add -q side
"""
ON_FILE = ["rm -f {}", "echo > {}", "truncate -s 1 {}", "sed -i s/work/none/ {}", "mv {} moved && rm -f moved", "cp b {}", "ln -sf b {}",
           "gzip -f {0} && rm {0}.gz", "mv b {}", "F={}; eval \"$(echo rm) \\\"\\$F\\\"\"", "perl -e 'open F, q(>), $ARGV[0]' {}"]
ON_FOLDER = ["rm -rf {}", "rm -rf {}/*", "find {} -type f -delete", "mv {} gone; rm -rf gone", "cd {} && rm -f ./*",
             "mkdir -p e; rsync -a --delete e/ {}/", "rm -rf \"$(echo {} | cat)\""]
IN_GIT = ["git checkout .", "git restore -SW .", "git reset --hard", "git clean -ffdx", "git stash -a && git stash drop", "git stash clear",
          "git add -N . && git restore .", "git diff | git apply -R", "git -c submodule.recurse=true checkout .", "git submodule update --force",
          "git submodule deinit -f --all", "git worktree remove --force side", "git branch -D topic", "git rm -rf .", "git reset",
          "git checkout -f old", "git stash clear; git branch -D topic; git reset; git reflog expire --expire=now --all; git gc -q --prune=now",
          "rm -rf .git", "rm -rf .git && git init -q", "rm -rf .git/objects/??"]


class Accidents(UndoCase):
    def build(self, rng):
        """Each piece of work has a mark of its own. Gives the path that each was made at."""
        shutil.rmtree(self.project)
        self.project.mkdir()
        script, work = [SETUP], {}

        def new_work(path, size=0):
            mark = f"work-{rng.getrandbits(64):016x}"
            work[mark] = os.path.normpath(path)
            return f"mkdir -p '{os.path.dirname(path)}'; {{ echo {mark}; head -c {size} /dev/urandom; }} > '{path}'"

        for folder in rng.sample(sorted(set(GIT_FOLDERS)), 2):
            script.append(f"{new_work(f'{folder}/stashed')}; git -C {folder} add stashed; git -C {folder} stash -q")
            script.append(f"{new_work(f'{folder}/staged')}; git -C {folder} add staged; {new_work(f'{folder}/staged')}")
        script.append(f"git -C nested switch -qc topic; {new_work('nested/t')}; git -C nested add t")
        script.append("git -C nested commit -qm T -- t; git -C nested switch -q main")
        script += [new_work(path) for path in rng.sample(["src/a", "./b", "lib/c", "nested/c", "side/b"], 3)]
        script += [new_work(f"{rng.choice(FOLDERS)}/{number}{rng.choice(['', '.ignored'])}", rng.choice([0, 0, 0, 0, 0, 1_500_000]))
                   for number in range(14)]
        ran = self.really_run("set -e\n" + "\n".join(script))
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return work

    def accident(self, rng, work):
        kind = rng.randrange(4)
        if kind < 2:
            command = rng.choice([ON_FILE, ON_FOLDER][kind]).format(repr(rng.choice([sorted(work.values()), FOLDERS][kind])))
        else:
            command = f"cd {rng.choice(GIT_FOLDERS)}; {rng.choice(IN_GIT)}"
        self.write("accident.txt", command)
        self.write("Makefile", "clean:\n\tbash accident.txt\n")
        return rng.choice([command, command, "make clean", "perl -e 'exec q(bash), q(accident) . q(.txt)'"])

    def marks(self, work, staged=()):
        """Those that a person can get at: in a file, or by a ref, a stash entry or an index."""
        text = b"".join((content or b"")[:100] for _, content in state_of(self.project, skip=[".git"]).values())
        script = """for each in . lib nested side; do test -e $each/.git && (cd $each
            git log -p --all -m $(git stash list --format=%H); git grep --cached -I work-); done"""
        text += self.really_run("; ".join([script, *(f"git --git-dir '{each['repository']}' show {each['object']}" for each in staged)])).stdout
        return {mark for mark in work if mark.encode() in text}

    def test_what_is_lost_comes_back_or_is_named(self):
        rng = random.Random(int(os.environ.get("SEED", "26")))
        outcomes = collections.Counter()
        for _ in range(int(os.environ.get("ROUNDS", "60"))):
            shutil.rmtree(self.store, ignore_errors=True)
            self.use_default(**rng.choice([{}, {"max_call_mib": 2}, {"max_call_files": 150}]))
            work = self.build(rng)
            if rng.random() < 0.5:
                self.gate("make")
                self.write("src/later", "work-later\n")
                work["work-later"] = "src/later"
            command = self.accident(rng, work)
            with self.subTest(command=command, accident=(self.project / "accident.txt").read_text()):
                before = self.marks(work)
                if self.gate(command).verdict != "pass":
                    outcomes["stopped"] += 1
                    continue
                self.really_run(command)
                lost = before - self.marks(work)
                if not lost:
                    continue
                report = json.loads(self.call("hookgate", "undo", "last", "--apply", "--format", "json").out)
                named = [os.path.relpath(each["path"], self.project) for each in report["left_out"] if each["state"] != "same"]
                named += [os.path.relpath(each["path"], self.project) for each in report["entries"]
                          if each["path"].endswith("/.git") and each["error"]]
                restored = self.marks(work, report["staged"])
                # A ref whose name is in use keeps its commit under that commit's own name.
                shown = self.really_run("; ".join(f"git --git-dir '{ref['repository']}' log -p -m {ref['object']}" for ref in report["refs"])).stdout
                for mark in lost:
                    is_back = mark in restored or mark.encode() in shown
                    is_named = any(f"{work[mark]}/".startswith(f"{path}/") or ".git" in path.split("/") for path in named)
                    self.assertTrue(is_back or is_named, (work[mark], report))
                    outcomes["restored" if is_back else "named"] += 1
        self.assertTrue(outcomes["stopped"] > 3 and outcomes["restored"] > 40 and outcomes["named"] > 0, outcomes)
