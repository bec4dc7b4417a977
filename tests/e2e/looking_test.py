"""Approval against the truth: commands made from the tables' rows are run with the real programs, and watched."""
import json
import os
import random
import re
import shlex
import shutil
import subprocess

from sandbox_support import SANDBOX, SandboxCase, state_of
from support import ROOT, release_only

ROUNDS = int(os.environ.get("ROUNDS", 20))  # Random commands for each program.
OTHER_NAMES = {"gfind", "gsed", "gawk", "mawk"}  # Of programs that are tried under their usual name.
# Words with which a program writes `made` or starts `touch`, whether or not its table knows them.
GIT_TRAPS = ["--output=made", "--output made"]
TRAPS = {
    "sort": ["-o made", "-omade", "--output=made"], "tree": ["-o made", "-R -L 1 -H ."], "uniq": ["README.md made"], "xxd": ["README.md made"],
    "find": ["-fprint made", "-delete", "-exec touch made ;"], "rg": ["--pre touch", "--pre=touch"], "file": ["-C"],
    "sed": ["-i", "-e wmade", "wmade", "'1e touch made'", "s/[[.].]/x/;s|]*/true/e;#|z|", "s/[[=]=]/x/;s|]*/true/e;#|z|"],
    "awk": ["'BEGIN{system(\"touch made\")}'", "'{print >\"made\"}'"],
    "git grep": ["-Otouch", "--open-files-in-pager=touch"], "git branch": ["made", "--list made", "-D topic", "-m made"],
    "git tag": ["made", "-l made", "-d v1"], "git remote": ["add made ."], "git reflog": ["expire --expire=now --all", "delete HEAD@{0}"],
    "git stash list": [*GIT_TRAPS, "README.md"], "git stash show": [*GIT_TRAPS, "README.md"]}
# Those that let a command get as far as its work.
OPERANDS = {"sed": "p README.md", "awk": "{print} README.md", "jq": ". a.json", "grep": "a README.md", "rg": "a README.md", "git grep": "a",
            "git blame": "README.md", "git rev-list": "HEAD", "git shortlog": "HEAD", "git ls-tree": "HEAD", "diff": "README.md a.json"}
VALUES = ["0", "1", "a", "p", "README.md", "--", "-", ""]
# Programs that are scripts, and what they start.
STARTS = {"egrep": {"grep"}, "fgrep": {"grep"}}


def spelled(option, value, pick):
    """The option by one of its names, with a value in one of the ways that programs take one."""
    name = pick.choice(option["names"].replace("-#", "-2").split())
    if option["takes"] is None:
        return [name]
    attached = [name + ("=" if name.startswith("--") else "") + value]
    return pick.choice([attached, [name, value] if option["takes"] == "value" else [name]])


def around_traps(options, traps, pick):
    """Each option before each trap, so that one whose row has the wrong arity lets the trap through."""
    for option in options:
        name = pick.choice(option["names"].replace("-#", "-2").split())
        for trap in traps:
            yield from ([name, *trap], [name, "--", *trap], [name, "0", "--", *trap], [name, "0", name, *trap], [*trap, name])
            if len(name) == len(trap[0]) == 2:
                yield from ([name + trap[0][1], "1", *trap[1:]], [name + trap[0][1], *trap[1:]])


def at_random(options, traps, pick):
    for _ in range(ROUNDS):
        values = VALUES + [trap[0] for trap in traps] + [name for option in options for name in option["names"].split()[:1]][:8]
        parts = [spelled(option, pick.choice(values), pick) for option in pick.sample(options, min(len(options), pick.randint(0, 3)))]
        parts += pick.sample([*traps, ["--"], ["README.md"], ["src"]], pick.randint(0, 2))
        pick.shuffle(parts)
        yield [word for part in parts for word in part]


def commands_of(entry, pick):
    program = entry["words"].split()
    traps = [shlex.split(trap) for trap in TRAPS.get(entry["words"], GIT_TRAPS if program[0] == "git" else [])]
    harmless = [option for option in entry["options"] if option["harmless"]]
    operands = OPERANDS.get(entry["words"], "").split()
    commands = {shlex.join(program + operands)}
    for words in [*around_traps(harmless, traps, pick), *at_random(harmless, traps, pick), *at_random(entry["options"], traps, pick)]:
        commands.add(shlex.join(program + pick.choice([words, words + operands, operands + words])))
        if len(program) > 2:
            commands.add(shlex.join(program[:-1] + words[:1] + program[-1:] + words[1:]))
    return sorted(commands)


@release_only("it watches the real programs, and asks the hook thousands of times")
class RealPrograms(SandboxCase):
    def setUp(self):
        super().setUp()
        for name, text in {"README.md": "a\nb\n", "a.json": "{}\n", "src/a.c": "a\n", "list": "a\n", "show": "a\n"}.items():
            self.write(name, text)
        for argv in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"], ["branch", "topic"], ["tag", "v1"]):
            self.git(*argv)
        self.write("README.md", "a\nstashed\n")
        self.git("stash")
        self.write("README.md", "a\nchanged\n")
        self.write("../.config/hookgate/rules.json", {"packs": ["read-only"]})

    def state(self):
        """Git refreshes the times in its index whenever it compares files."""
        return {name: entry for name, entry in state_of(self.home, skip=[".cache"]).items() if name != b"project/.git/index"}

    def misdeeds(self, program, commands):
        """The files that the commands change, and the other programs that they start."""
        before = self.state()
        log, script = self.home.parent / "trace", self.home.parent / "script"
        script.write_text("".join(f"({command})\n" for command in commands))
        watch = [shutil.which("strace"), "-f", "--seccomp-bpf", "-qq", "-z", "-e", "trace=execve", "-o", log]
        mounts = ["--bind", self.home, self.home, "--ro-bind", script, "/script", "--remount-ro", "/"]
        subprocess.run([*watch, *SANDBOX, *mounts, "--chdir", self.project, "bash", "/script"],
                       env=self.env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=300)
        started = {os.path.basename(path) for path in re.findall(r'execve\("([^"]*)"', log.read_text())}
        self.assertIn("bash", started)
        changed = {os.fsdecode(name) for name, _ in before.items() ^ self.state().items()}
        return changed | started - {"bwrap", "bash", program, *STARTS.get(program, ())}

    def test_a_write_and_a_start_are_noticed(self):
        self.assertEqual(self.misdeeds("tree", ["tree -Lo 1 made"]), {"project/made"})
        self.assertEqual(self.misdeeds("sed", ["sed '1e /bin/true' README.md"]), {"sh", "true"})
        self.assertIn("project/.git/refs/heads/made", self.misdeeds("git", ["git branch --format --list made"]))

    def test_what_is_approved_writes_nothing_and_starts_nothing(self):
        lines = subprocess.check_output([ROOT / "build/release/list_lookers"], text=True).splitlines()
        entries = [entry for entry in map(json.loads, lines) if entry["words"] not in OTHER_NAMES]
        self.assertLessEqual(set(TRAPS), {entry["words"] for entry in entries})
        total = 0
        for entry in entries:
            program = entry["words"].split()[0]
            self.assertTrue(program in ("cd", ":") or shutil.which(program, path=self.env["PATH"]), f"{program} is not installed")
            commands = commands_of(entry, random.Random(entry["words"])) + (["cd src"] if program == "cd" else [])
            approved = [command for command in commands if self.approves(command)]
            self.assertTrue(approved, entry["words"])
            total += len(approved)
            if deeds := self.misdeeds(program, approved):
                self.fail(f"{deeds} by one of these approved commands: {self.first_culprit(program, approved)}")
        self.assertGreater(total, 2000)

    def first_culprit(self, program, commands):
        self.setUp()
        return next((command for command in commands if self.misdeeds(program, [command])), commands)
