"""What the hooks read from git's files, beside what git itself makes of them."""
import re
import subprocess

from sandbox_support import GIT_VARIABLES
from support import ROOT, Case, read_lines, rule, run_of

ADD_SUBMODULE = "git init -q ../lib; git -C ../lib commit -q --allow-empty -m a; git -c protocol.file.allow=always submodule -q add ../lib lib"
WATCH = "core.fsmonitor ~/helper"
WATCHING = r"printf '[core]\nfsmonitor = %s\n' ~/helper"
# What the person did, after which this command really runs the helper.
RUN_HELPER = [
    (f"git config {WATCH}", "git status"),
    (f"git config --global {WATCH}", "git status"),
    (f"mkdir -p ~/.config/git; {WATCHING} >~/.config/git/config", "git ls-files -m"),
    (f"git worktree add -q ../linked; git config {WATCH}; cd ../linked", "git status"),
    (f"git config extensions.worktreeConfig true; git config --worktree {WATCH}", "git status"),
    (f"git worktree add -q ../linked; git config extensions.worktreeConfig true; cd ../linked; git config --worktree {WATCH}", "git diff"),
    (f"{WATCHING} >more; git config include.path ../more", "git status"),
    (f"{WATCHING} >~/more; git config --global 'includeIf.gitdir:~/project/.path' more", "git status"),
    (f"{WATCHING} >~/more; git config 'includeIf.gitdir/i:PROJECT/.git.path' '~/more'", "git status"),
    (f"{WATCHING} >~/more; git config 'includeIf.onbranch:ma*.path' ~/more", "git status"),
    (f"{WATCHING} >~/more; git config --global 'includeIf.hasconfig:remote.*.url:https://*/**.path' more; git remote add o https://a/b/c",
     "git status"),
    (r"""printf '[CORE] FsMonitor="%s"\\\r\n ;x\r\n' ~/helper >>.git/config""", "git status"),
    ("cp ~/helper .git/hooks/post-index-change", "git status"),
    ("git worktree add -q ../linked; cp ~/helper .git/hooks/post-index-change; cd ../linked; touch -d 2020-01-01 a", "git status"),
    ("mkdir hooks; cp ~/helper hooks/post-index-change; git config core.hooksPath hooks", "git diff"),
    (f"{ADD_SUBMODULE}; git -C lib config {WATCH}", "git status"),
    (f"{ADD_SUBMODULE}; git update-index --index-version 4; git -C lib config {WATCH}", "git diff"),
    (f"{ADD_SUBMODULE}; git update-index --split-index; git -C lib config {WATCH}", "git status"),
    (f"git init -q z; git -C z commit -q --allow-empty -m a; git add -N .; git add z 2>&-; git -C z config {WATCH}", "git status"),
    ("echo 'a diff=x' >.gitattributes; git config diff.x.textconv ~/helper", "git log -p"),
    ("echo 'a filter=x' >.gitattributes; git config filter.x.clean ~/helper", "git status"),
    ("echo b >a; git config --global diff.external ~/helper", "git diff"),
    ("git config core.fsmonitor ~/helper; mkdir -p in/.git; cd in", "git status"),
    (f"git config {WATCH}; mkdir src; ln -s project/src ../link; cd ../link", "git status"),
    ("git config --global diff.external ~/helper; mkdir ../plain; cd ../plain; echo a >a; echo b >b", "git diff a b || true"),
    (f"git config extensions.worktreeConfig true; git config --worktree {WATCH}; echo '[extensions] worktreeConfig = no' >~/more;"
     "git config --local include.path ~/more", "git status"),
    (f"{WATCHING} >~/more; git symbolic-ref refs/heads/old refs/heads/main; git symbolic-ref HEAD refs/heads/old;"
     "git config includeIf.onbranch:main.path ~/more", "git status"),
    (f"{WATCHING} >~/more; mkdir dots; mv .git a dots; git config -f real 'includeIf.gitdir:./dots/.path' ~/more; ln -s project/real ~/.gitconfig;"
     "cd dots", "git status"),
    (f"{ADD_SUBMODULE}; echo a >lib/a; git -C lib add a; git -C lib commit -qm a; git add lib; git commit -qm a; git rm -q --cached lib;"
     "git -C lib config diff.external ~/helper; git config --global diff.submodule diff", "git show"),
]
# The same, but the command runs nothing.
RUN_NOTHING = [
    ("true", "git status"),
    ("git worktree add -q ../linked; cd ../linked", "git status"),
    ("git config core.fsmonitor false; git config branch.clean.remote process; git config alias.program pager", "git status"),
    ("echo '[user] name = A' >~/more; git config include.path ~/more; git config --add include.path missing", "git status"),
    (f"{WATCHING} >~/more; git config --global 'includeIf.gitdir:~/work/.path' more; git config 'includeIf.onbranch:topic/.path' ~/more",
     "git status"),
    (f"{WATCHING} >.git/config.worktree", "git status"),
    ("mkdir hooks; cp ~/helper hooks/pre-commit; git config core.hooksPath hooks", "git status"),
    ("git config --global core.pager ~/helper; git config --global filter.lfs.clean ~/helper", "git log -p"),
    ("echo b >a; git stash -q; echo c >a; git config --global diff.external ~/helper",
     "git status; git log -p; git show; git stash show -p; git diff --no-ext-diff; git grep c; git blame a"),
    ("git config hook.lint.command ~/helper; git config hook.lint.event pre-commit", "git status"),
    (ADD_SUBMODULE, "git status"),
    (f"{ADD_SUBMODULE}; git update-index --index-version 4; cd lib", "git status"),
    (f"{ADD_SUBMODULE}; git -C lib config {WATCH}", "git log"),
]
REMOTES = "git remote add origin https://origin.test/a; git remote add fork git@fork.test:a"
# What the person did, and the hosts that git then fetches from and pushes to.
HOSTS = [
    ("true", "origin.test", "origin.test"),
    ("git config remote.pushDefault fork", "origin.test", "fork.test"),
    ("git config remote.pushDefault origin; git config branch.main.pushRemote fork", "origin.test", "fork.test"),
    ("git config branch.main.remote fork; git config branch.other.pushRemote origin", "fork.test", "fork.test"),
    ("git config --global url.ssh://mirror.test/.insteadOf https://origin.test/", "mirror.test", "mirror.test"),
    ("git config url.ssh://short.test/.insteadOf https://; git config url.ssh://long.test/.insteadOf https://origin.test/", "long.test", "long.test"),
    ("git config url.ssh://push.test/.pushInsteadOf https://origin.test/", "origin.test", "push.test"),
    ("git remote set-url --push origin ssh://own.test/a; git config url.ssh://push.test/.pushInsteadOf ssh://own.test/", "origin.test", "own.test"),
    ("echo '[remote] pushDefault = fork' >~/more; git config include.path ~/more", "origin.test", "fork.test"),
    ("git worktree add -q -b topic ../linked; git config branch.topic.pushRemote fork; cd ../linked", "origin.test", "fork.test"),
]


class GitCase(Case):
    def shell(self, script, cwd):
        return subprocess.run(["bash", "-ec", script], cwd=cwd, env=self.env, check=True, capture_output=True, text=True).stdout

    def fresh_repository(self, script):
        """Gives the folder where the script ends."""
        self.setUp()
        self.env.update(PATH="/usr/bin:/bin", GIT_CONFIG_NOSYSTEM="1", **GIT_VARIABLES)
        self.write("../helper", "#!/bin/sh\ntouch ~/ran\n").chmod(0o755)
        self.write("../.config/hookgate/rules.json", {"packs": ["read-only"]})
        start = "git init -q -b main; echo a >a; git add a; git commit -qm a; touch -d 2020-01-01 a"
        return self.shell(f"{start}; {script}; rm -f ~/ran; pwd", self.project).splitlines()[-1]

    def gate_in(self, folder, command, *flags):
        return self.call("gate", "claude-code", *flags, stdin=self.event(cwd=folder, command=command), cwd=folder)


class Helpers(GitCase):
    def check(self, cases, runs_helper):
        for script, command in cases:
            with self.subTest(script):
                folder = self.fresh_repository(script)
                self.assertEqual(self.gate_in(folder, command).verdict, "pass" if runs_helper else "allow")
                self.shell(command, folder)
                self.assertEqual((self.home / "ran").exists(), runs_helper)

    def test_git_is_not_approved_where_it_runs_one(self):
        self.check(RUN_HELPER, runs_helper=True)

    def test_git_is_approved_where_it_runs_none(self):
        self.check(RUN_NOTHING, runs_helper=False)

    def test_what_cannot_be_told_is_not_approved(self):
        for script, cause in [("echo '[a' >>.git/config", "cannot be read"), ("git config include.path config", "too many files"),
                              ("git config include.path '~root/x'", "not known"), ("echo x >.git/index", "cannot be read"),
                              ("git config 'includeIf.later:x.path' x", "not known"), ("git config remote.o.promisor true", "promisor"),
                              ("git config core.worktree /", "another folder"), ("git config lfs.extension.a.clean b", "lfs"),
                              ("git config --global hook.a.event post-index-change", "hook.a"), ("git config branch.sort signature", "sort")]:
            self.fresh_repository(script)
            self.assertIn(cause, self.report("explain", "git status")["not_approved"], script)

    def test_settings_in_the_environment_count(self):
        self.fresh_repository("true")
        for variables, is_approved in [({"GIT_CONFIG_KEY_0": "user.name"}, True), ({"GIT_CONFIG_KEY_0": "Core.FsMonitor"}, False),
                                       ({"GIT_CONFIG_KEY_0": "user.name", "GIT_DIR": "/"}, False), ({}, False)]:
            env = {**self.env, "GIT_CONFIG_COUNT": "1", "GIT_CONFIG_VALUE_0": "x", **variables}
            self.assertEqual(self.approves("git status", env=env), is_approved, variables)


class Hosts(GitCase):
    def hosts_of(self, command, folder=None):
        return self.report("explain", command, cwd=folder or self.project)["units"][-1]["hosts"]

    def test_they_are_those_that_git_goes_to(self):
        for script, fetched, pushed in HOSTS:
            with self.subTest(script):
                folder = self.fresh_repository(f"{REMOTES}; {script}")
                self.assertEqual((self.hosts_of("git fetch", folder), self.hosts_of("git push", folder)), ([fetched], [pushed]))
                remote = self.shell("git for-each-ref --format='%(push:remotename)' $(git symbolic-ref HEAD)", folder).strip() or "origin"
                urls = self.shell(f"git ls-remote --get-url; git remote get-url --push {remote}", folder)
                self.assertEqual(re.findall(r"\w+\.test", urls), [fetched, pushed])

    def test_the_call_itself_can_choose_them(self):
        self.fresh_repository(f"{REMOTES}; git config branch.topic.pushRemote fork; git config --global url.ssh://long.test/.insteadOf short:")
        for command, hosts in {"git push fork a:b": ["fork.test"], "git push --repo fork": ["fork.test"], "git fetch --depth 1 fork": ["fork.test"],
                               "git fetch --all": ["fork.test", "origin.test"], "git switch topic && git push": ["fork.test"],
                               "git -c remote.pushDefault=fork push": ["fork.test"], "git clone short:a": ["long.test"],
                               "git remote rename fork x": [], "git push ../other": [], "git fetch -o origin fork": ["fork.test"],
                               "git fetch --mult origin fork": ["origin.test", "fork.test"], "git push --later value fork": ["fork.test"],
                               "git -c fetch.all=true pull": ["fork.test", "origin.test"], "git config user.name A; git push": ["origin.test"],
                               "git -c remote.fork.url= -c remote.fork.url=new.test:a fetch fork": ["new.test"]}.items():
            self.assertEqual(self.hosts_of(command), hosts, command)

    def test_what_cannot_be_told_satisfies_no_exception(self):
        self.fresh_repository(REMOTES)
        rules = self.rules({**rule(run_of("git", "push")), "unless": {"host": {"equals": "origin.test"}}})
        self.assertEqual(self.gate("git push", "--rules", rules).verdict, "pass")
        for command in ("git switch $B; git push", "git -c $A push", "GIT_CONFIG_GLOBAL=x git push", "git --git-dir=$D push", "git push $R",
                        "git remote set-url origin a:b; git push", "git config remote.pushDefault fork; git push", "git switch new; git push",
                        "git branch -u fork/main; git push"):
            self.assertEqual(self.gate(command, "--rules", rules).verdict, "deny", command)
        self.write(".git/config", (self.project / ".git/config").read_text() + "[include]\npath = ~root/x\n")
        self.assertEqual(self.gate("git push", "--rules", rules).verdict, "deny")


class Branches(Case):
    def plant(self, files):
        self.write(".git/HEAD", "ref: refs/heads/.invalid\n")
        for name, digits in files.items():
            self.write(f".git/reftable/{name}", bytes.fromhex(digits))

    def test_that_of_a_reftable_is_found(self):
        not_on_main = self.rules(rule({**run_of("git", "commit"), "branch": {"equals": "main"}}))
        for case in read_lines(ROOT / "tests/data/reftables.jsonl"):
            with self.subTest(case["name"]):
                self.plant(case["files"])
                self.assertEqual(self.report("explain", "git commit")["units"][0]["branch"], case["branch"] or None)
                self.assertEqual(self.gate("git commit", "--rules", not_on_main).verdict, "deny" if case["branch"] == "main" else "pass")

    def test_one_that_cannot_be_told_satisfies_no_exception(self):
        rules = self.rules({**rule(run_of("git", "commit")), "unless": {"branch": {"regex": "."}}})
        files = read_lines(ROOT / "tests/data/reftables.jsonl")[0]["files"]
        self.plant(files)
        self.assertEqual(self.gate("git commit", "--rules", rules).verdict, "pass")
        self.plant({name: digits[:60] for name, digits in files.items() if name != "tables.list"})
        self.assertEqual(self.gate("git commit", "--rules", rules).verdict, "deny")

    def test_it_is_that_of_the_repository_which_the_command_names(self):
        self.write(".git/HEAD", "ref: refs/heads/topic\n")
        self.write("other.git/HEAD", "ref: refs/heads/main\n")
        for command in ("git --git-dir other.git commit", "GIT_DIR=other.git git commit"):
            self.assertEqual(self.report("explain", command)["units"][0]["branch"], "main", command)

    def test_it_is_that_which_the_call_has_gone_to(self):
        self.write(".git/HEAD", "ref: refs/heads/topic\n")
        for command, branch in {"git checkout -t origin/main": "main", "git checkout main --": "main", "git checkout -- main": "topic",
                                "git rebase topic main": "main", "git rebase main": "topic", "git branch -M main": "main"}.items():
            self.assertEqual(self.report("explain", f"{command} && git commit")["units"][-1]["branch"], branch, command)
