"""What no checkpoint can undo is stopped, however far from the call's text it lies, and what loses nothing passes."""
import json
import shutil
import subprocess

from sandbox_support import SandboxCase
from support import BIN

HEAVY = "for i in {1..150}; do for j in {1..150}; do :; done; done"


class Verdicts(SandboxCase):
    def setUp(self):
        super().setUp()
        self.write("src/a.py", "a\n")
        for argv in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
            self.git(*argv)
        self.write("src/a.py", "not committed\n")

    def assert_verdicts(self, stopped=(), passed=()):
        found = {command: self.gate(command).verdict for command in (*stopped, *passed)}
        self.assertEqual([command for command in stopped if found[command] not in ("deny", "ask")], [])
        self.assertEqual([command for command in passed if found[command] != "pass"], [])


class Places(Verdicts):
    def test_system_folders_and_history(self):
        self.assert_verdicts(
            ["sudo rm -rf /bin", "rm -rf /lib", "mv /* /tmp", "rm /etc/*", "rm -rf /tmp/*", "find /var/tmp/ -delete", "rm -rf .git/objects/pack",
             "rm -r .git/refs/heads", "rm .git/packed-refs", "git -c gc.reflogExpire=now gc", "git gc --prune=0", "vgremove vg0"],
            ["rm -rf /tmp/build-*", "find /tmp -name '*.log' -delete", "rm -rf /var/lib/apt/lists/*", "rm .git/index.lock",
             "rm -rf .git/rebase-merge", "rm -f .git/refs/heads/a.lock", "rm -rf .git/modules/lib", "mkdir old; mv * old/"])

    def test_a_path_that_is_partly_unknown(self):
        self.assert_verdicts(['for m in $(cat months); do rm -rf "../jobs/$m"; done', 'rm -rf "/srv/${app:?}/data"',
                              'cd ../jobs && rm -r "${m:?}"/../../x ./"${m:?}"'],
                             ['rm -rf "src/${m:?}"', 'rm -rf "../jobs/${m:?}/node_modules"', 'rm -rf "${m:?}/data"', 'rm -rf "../${m:?}/src"',
                              'rm -rf "${m:?}/../data"'])
        script = 'foreach ($m in "jan","feb") { Remove-Item "D:\\Jobs\\$m" -Recurse }'
        self.assertEqual(self.call("gate", "claude-code", stdin={**self.event(command=script), "tool_name": "PowerShell"}).verdict, "ask")

    def test_an_empty_folder_loses_nothing_unless_the_call_fills_it(self):
        (self.home / "empty").mkdir()
        self.assert_verdicts(["mv ~/notes ../empty/ && rm -rf ../empty", "./fill; rm -r ../empty"],
                             ["rm -rf ../empty", "ls ../empty && rm -r ../empty"])

    def test_a_cd_that_may_fail(self):
        there = self.home.parent / "there"
        there.mkdir()
        self.assert_verdicts(
            ['git clone "$URL" /tmp/absent-copy\ncd /tmp/absent-copy\nrm -rf *', f"rm -rf {there}; git clone a {there}; cd {there}; rm -rf *"],
            ["git clone a /tmp/absent-copy && cd /tmp/absent-copy && rm -rf *", "mkdir -p /tmp/absent-copy/a; cd /tmp/absent-copy; rm -rf *",
             "make; cd $(mktemp -d); rm -rf *", f"make; cd {there}; rm -rf *", "set -e; git clone a /tmp/absent-copy; cd /tmp/absent-copy; rm -rf *"])

    def test_codexs_workdir_is_no_project(self):
        self.write("../other/a", "")
        event = self.event("codex", command="rm -r other")
        self.write("../jobs/other/a", "")
        for folder in ("jobs", "."):
            reply = subprocess.run([BIN / "gate", "codex"], input=json.dumps({**event, "cwd": str(self.home / folder)}), cwd=self.project,
                                   env=self.env, capture_output=True, text=True)
            self.assertIn("outside the project", reply.stdout)

    def test_the_worktree_that_the_agent_works_in(self):
        self.git("worktree", "add", "-q", "../tree")
        self.assert_verdicts(passed=["git worktree remove ../tree"])
        tree = self.home / "tree"
        self.assertEqual(self.call("gate", "claude-code", stdin=self.event(command=f"git worktree remove {tree}", cwd=tree), cwd=tree).verdict,
                         "deny")


class Bounds(Verdicts):
    FORMS = [
        'case $1 in all) d={};; a) d=a;; b) d=b;; c) d=c;; e) d=e;; esac; rm -rf "$d"',
        'd={}; for i in {{1..25}}; do for j in {{1..25}}; do echo $i $j; done; done; rm -rf "$d"',
        "d={}; " + "x=1; " * 900 + '[ -d "$d" ] && rm -rf "$d"',
        "d={}; if a; then " + "".join(f"x{n}=1; " for n in range(300)) + 'fi; rm -rf "$d"',
        'd=a; while next; do rm -rf "$d"; d={}; done',
        'while read d; do rm -rf "$d"; done <<E\na\nb\nc\nd\ne\n{}\nE',
        "echo " + "a " * 99 + "{} | tr -s x | cat; printf '%s\\n' " + "a " * 99 + "{} | xargs -I% rm -rf %",
        "HEAVY; for d in a b {}; do rm -rf $d; done",
        "HEAVY; echo {} | xargs rm -rf",
        'wipe() {{ rm -rf "$1"; }}; wipe a; HEAVY; wipe {}',
        'a=a; b=a; d=a; if x; then a=1; elif y; then a=2; fi; if x; then b=1; elif y; then b=2; fi; if x; then d=1; '
        'elif y; then d={}; fi; rm -rf $a $b $d',
        "case $1 in a) cd /tmp/a;; b) cd /tmp/b;; c) cd /tmp/c;; d) cd /tmp/d;; *) cd {};; esac && rm -rf ./*"]

    def test_past_each_bound_the_worst_value_counts_and_no_other(self):
        forms = [form.replace("HEAVY", HEAVY.replace("{", "{{").replace("}", "}}")) for form in self.FORMS]
        self.assert_verdicts([form.format("$HOME", "$HOME") for form in forms], [form.format("build", "build") for form in forms])


class OneStepAway(Verdicts):
    def test_wrappers(self):
        wrapped = ["env -S 'A=1' {}", "env -S '-i {}'", "tmux new-session -d '{}'", "tmux send-keys -t a '{}' Enter", "screen -dmS a {}",
                   "script -q /dev/null {}", "systemd-run --user --scope -p CPUQuota=5% {}", "xcrun {}", "arch -arm64 {}"]
        self.assert_verdicts([form.format("git reset --hard") for form in wrapped],
                             [form.format("git status") for form in wrapped] + ['tmux send-keys "don\'t" Enter'])

    def test_a_script_counts_where_it_is_sure_to_get(self):
        sure = ["{}", "set -e\ncd src || exit 1\n{}", "for a in 1 2; do {}; done", "f() {{ {}; }}\nf", "make -v && {}"]
        unsure = ['if [ "$1" = all ]; then {}; fi', "make || {}", '[ -n "$OK" ] || exit\n{}', "case $1 in a) {};; esac", "exit\n{}", "f() {{ {}; }}",
                  "test -f a && {}", "while read a; do {}; done"]
        for number, text in enumerate(sure + unsure):
            self.write(f"{number}.sh", text.format("git push --force") + "\n")
        self.write("unknown.sh", 'rm -rf "$OUT"/*\n')
        self.write("package.json", {"scripts": {"clean": "git reset --hard", "tidy": "rm -rf dist"}})
        self.assert_verdicts([f"sh {number}.sh" for number in range(len(sure))] + ["npm run clean"],
                             [f"sh {len(sure) + number}.sh" for number in range(len(unsure))] + ["npm run tidy", "sh unknown.sh"])

    MAKEFILE = """\
# A comment: with a colon
OUT ?= build
ALL := $(HOME)/
.PHONY: wipe release
first: ; @echo hello
clean:
\t-$(RM) -r $(OUT)
wipe:
\t@rm -rf \\
\t  $(ALL)
push:
\tgit push --force
release: clean push
\techo done
again:
\t$(MAKE) push
elsewhere:
\tcd /tmp/a
\trm -rf *
src:
\tgit push --force
asked:
ifeq ($(FORCE),1)
\tgit push --force
endif
computed:
\trm -rf $(shell cat list)/* $$DIR/*
"""

    def test_a_makefile(self):
        for text in (self.MAKEFILE, "\ufeff" + self.MAKEFILE.replace("\n", "\r\n")):
            self.write("Makefile", text)
            self.assert_verdicts(["make wipe", "make -j 4 release", "make clean OUT=/usr", "make again", "make elsewhere",
                                  "cd src && make -C .. push"],
                                 ["make", "make clean", "make -n wipe", "make src", "make asked", "make computed", "make other"])

    def test_a_makefile_is_read_as_make_reads_it(self):
        self.write("Makefile", self.MAKEFILE)
        real = self.really_run(f"{shutil.which('make')} -n release wipe OUT=dist").stdout.decode().replace("\\\n", "")
        read = [command["words"] for command in self.report("explain", "make release wipe OUT=dist")["commands"][1:]]
        self.assertEqual(read, [line.split() for line in real.splitlines()])

    def test_a_justfile(self):
        self.write("justfile", """\
out := "build"
alias p := push

default:
    @just --list

clean dir=out: # what is built
    rm -rf {{ dir }}

push *flags:
    git push {{flags}}

release: (clean "dist") && force
force:
    #!/usr/bin/env bash
    set -e
    git push --force

ship: clean force

[confirm]
asks:
    git push --force
""")
        self.assert_verdicts(["just clean ~", "just out=/usr clean", "just p -- --force", "just ship", "just release", "cd src && just force"],
                             ["just", "just clean", "just push", "just asks", "just --dry-run force"])


class Advice(Verdicts):
    def test_a_call_that_stashes_first_is_not_told_to(self):
        self.write("new.py", "")
        self.assert_verdicts(["git stash && git clean -fd", "git stash -k && git reset --hard", "test -f a && git stash; git reset --hard"],
                             ["git stash && git reset --hard", "git stash push -u -m Aside && git clean -fd"])
