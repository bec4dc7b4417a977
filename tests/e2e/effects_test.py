"""What a call does, and where: the default packs, the keys that speak of effects, and `explain`."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import BIN, ROOT, Case, read_lines, rule, run_of


class Labelled(Case):
    def test_bare_gate_is_right_about_each_command(self):
        self.write("../.config/hookgate/rules.json", {"packs": ["git", "filesystem"]})
        for case in read_lines(ROOT / "tests/data/effects.jsonl"):
            shutil.rmtree(self.project)
            for folder in (".git", "src"):
                (self.project / folder).mkdir(parents=True)
            for name, text in case.get("files", {}).items():
                self.write(name, text)
            if "packs" in case:
                self.write(".hookgate/rules.json", {"packs": case["packs"]})
            with self.subTest(command=case["command"]):
                self.assertIn(self.gate(case["command"]).verdict, ("deny", "ask") if case["expect"] == "stop" else (case["expect"],))


class Disk(Case):
    def verdicts(self, *commands, **options):
        return [self.gate(command, **options).verdict for command in commands]

    def test_a_symbolic_link_counts_where_it_is_followed(self):
        (self.project / "link").symlink_to(self.home)
        self.assertEqual(self.verdicts("rm -rf link", "rm -rf link/", "rm -rf link/*", "rm -rf link/Documents", "rm -rf link/jobs"),
                         ["pass", "deny", "deny", "deny", "ask"])

    def test_a_project_that_is_reached_through_a_link_is_still_the_project(self):
        (self.home / "alias").symlink_to(self.project)
        event = self.event(command=f"rm -rf {self.project}/src", cwd=self.home / "alias")
        self.env["CLAUDE_PROJECT_DIR"] = str(self.home / "alias")
        self.assertEqual(self.call("gate", "claude-code", stdin=event).verdict, "pass")

    def test_one_file_is_no_tree(self):
        self.write("../notes.txt", "")
        self.assertEqual(self.verdicts("rm -rf ~/notes.txt", "rm -rf ~/notes"), ["pass", "ask"])

    def test_a_scratch_repository_is_not_the_project_but_a_linked_worktree_is_no_scratch(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/tmp")))
        (scratch / "clone/.git").mkdir(parents=True)
        self.write(scratch / "linked/.git", f"gitdir: {self.project}/.git/worktrees/linked\n")
        self.env["CLAUDE_PROJECT_DIR"] = str(self.project)
        for folder, verdict in (("clone", "pass"), ("linked", "deny")):
            for command in ("git reset --hard", "rm -rf .git"):
                reply = self.call("gate", "claude-code", stdin=self.event(command=command, cwd=scratch / folder))
                self.assertEqual(reply.verdict, verdict, (folder, command))
        self.env["CLAUDE_PROJECT_DIR"] = str(scratch / "clone")
        self.assertEqual(self.call("gate", "claude-code", stdin=self.event(command="git reset --hard", cwd=scratch / "clone")).verdict, "deny")

    def test_the_root_of_a_mount_is_system(self):
        self.write("../data/a", "")
        reply = self.call("/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c", '/bin/mount -t tmpfs none "$0" && exec "$@"',
                          self.home / "data", BIN / "gate", "claude-code", stdin=self.event(command="rm -rf ~/data"))
        self.assertEqual([reply.verdict, *self.verdicts("rm -rf ~/data")], ["deny", "ask"])

    def test_a_script_is_opened_only_when_it_is_run_and_is_a_small_regular_file(self):
        self.write("a.sh", "ls\n")
        self.write("large.sh", "#" * 300_000 + "\nrm -rf ~\n")
        os.mkfifo(self.project / "pipe.sh")
        for command, opened in (("cat a.sh; echo bash a.sh", []), ("sh a.sh; sh large.sh; sh pipe.sh", ["a.sh"])):
            trace = self.call(shutil.which("strace"), "-e", "trace=open,openat", BIN / "gate", "claude-code", stdin=self.event(command=command))
            self.assertEqual(([name for name in ("a.sh", "large.sh", "pipe.sh") if name in trace.err], trace.out), (opened, ""))


class Keys(Case):
    def test_a_delete_by_any_means_is_a_write_too(self):
        patch = "*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** End Patch"
        events = [("claude-code", self.event(command=command)) for command in (
            "rm a", "mv a b", "git rm a", "shred -u a", "find . -name a -delete", "python -c 'import os; os.remove(\"a\")'",
            "apply_patch <<E\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nE")]
        events += [("codex", self.event("codex", "pre-patch-update", command=patch)),
                   ("claude-code", {**self.event(command="Remove-Item .\\a"), "tool_name": "PowerShell"}),
                   ("cursor", {**self.event("cursor", "pre-write", file_path="a"), "tool_name": "Delete"})]
        for kind in ("delete", "write"):
            rules = self.rules(rule({"kind": kind, "path": {"glob": "a"}}))
            for harness, event in events:
                self.assertEqual(self.call("gate", harness, "--rules", rules, stdin=event).verdict, "deny", event)
            self.assertEqual(self.gate("echo >a", "--rules", rules).verdict, "deny" if kind == "write" else "pass")

    def test_each_place(self):
        paths = {"system": "/usr", "home": "~/Music", "project": ".git", "disposable": "web/dist/a.js", "inside": "src", "outside": "../b",
                 "unknown": "$A/b"}
        rules = self.rules(*(rule({"place": place}, message=place) for place in paths))
        self.assertEqual([self.gate(f"cat {path}", "--rules", rules).reason for path in paths.values()], list(paths))

    def test_the_keys_take_only_their_values(self):
        for match, text in (({"place": "temp"}, "disposable"), ({"recursive": "yes"}, "true or false"), ({"repository": []}, "repository")):
            self.assert_fault(self.gate("ls", "--rules", self.rules(rule(match))), text)

    def test_an_option_takes_the_rest_of_its_word(self):
        rules = self.rules(rule(run_of("git", "commit", flags=["-n", "--no-verify"])))
        self.assertEqual([self.gate(f"git commit {flags}", "--rules", rules).verdict for flags in ("-uno", "-an", "--no-veri")],
                         ["pass", "deny", "deny"])

    def test_a_program_keeps_the_name_that_it_is_written_with(self):
        for name in ("MSBuild.exe", "msbuild"):
            self.assertEqual(self.gate("MSBuild.exe a", "--rules", self.rules(rule(run_of(name)))).verdict, "deny")

    def test_a_list_of_allowed_programs_is_not_undone_by_what_is_only_implied(self):
        self.write("package.json", {"scripts": {"test": "rm -rf out && jest"}})
        allowed = rule(run_of(["npm", "python", "docker", "make"]), "allow")
        allowed["action"] = {"allow": {}}
        for rules in ({"rules": [allowed], "default": {"deny": {"message": "no"}}}, {"rules": [allowed, rule({"kind": "shell"})]}):
            path = self.write("rules.json", rules)
            for command in ("npm test", "python -c 'import os; os.system(\"ls\")'", "docker run a ls", "nice --stranger make install"):
                self.assertEqual(self.gate(command, "--rules", path).verdict, "pass", command)
            self.assertEqual(self.gate("for p in make id; do $p; done", "--rules", path).verdict, "deny")

    def test_a_command_in_a_loop_is_stubbed_for_all_its_rounds_or_refused(self):
        rules = self.rules(rule(run_of("git", "push"), "stub", output="ok"))
        command = self.mock("for r in a b; do git push $r; done", "--rules", rules).input["command"]
        self.assertEqual(subprocess.check_output(["/bin/sh", "-c", command], env={"PATH": "/nowhere"}, cwd=self.project, text=True), "ok\nok\n")
        self.assertIn("only some of the values", self.mock("for v in push pull; do git $v; done", "--rules", rules).reason)


class Explained(Case):
    def test_it_shows_each_effect_its_place_and_where_a_value_came_from(self):
        command = 'D=~; rm -rf $D "$E"/*; date >a'
        report = self.report("explain", command)
        self.assertEqual([[unit[key] for key in ("kind", "effect", "recursive", "place", "place_if_empty")] for unit in report["units"]],
                         [["write", "delete", True, "home", None], ["write", "delete", True, "unknown", "system"],
                          ["write", "overwrite", False, "inside", None]])
        self.assertEqual(report["commands"][0]["variables"], [{"name": "D", "value": [str(self.home)], "origin": "assignment"},
                                                              {"name": "E", "value": None, "origin": "environment"}])
        text = self.call("hookgate", "explain", command).out
        for line in (f"delete {self.home}  (recursive, home)", f"$D is {self.home}, by an assignment", "with its variables empty: /*  (system)"):
            self.assertIn(line, text)
        self.assertIn("${VAR:?}", self.gate('rm -rf "$E"/*').reason)

    def test_it_names_the_script_and_shows_nothing_else_of_it(self):
        self.write(".env", "TOKEN=hush\nrm -rf /etc\n")
        text = self.call("hookgate", "explain", ". ./.env; echo $TOKEN").out
        self.assertEqual((f"in     {self.project}/.env" in text, "hush" in text), (True, False), text)

    def test_doctor_warns_where_the_home_is_the_project(self):
        for folder, warns in ((self.project, False), (self.home, True)):
            self.assertEqual("for its project" in self.call("hookgate", "doctor", cwd=folder).out, warns)

    def test_the_summary_for_agents_says_the_keys(self):
        self.write(".hookgate/rules.json", {"rules": [rule({"kind": "delete", "recursive": True, "place": "inside"})]})
        self.report("attach", "--apply")
        self.assertIn("any delete call in the place `inside` that reaches a whole tree", (self.project / "AGENTS.md").read_text())
