"""The default packs, judging by units, and the layers of a policy."""
import json
import os

from support import CAN_ASK, HARNESSES, ROOT, Case, read_lines, rule, run_of


class Everyday(Case):
    def test_bare_gate_is_right_about_each_command_in_every_harness(self):
        self.write("../.config/hookgate/rules.json", {"packs": ["git", "filesystem"]})
        for case in read_lines(ROOT / "tests/data/commands.jsonl"):
            for harness in HARNESSES:
                with self.subTest(command=case["command"], harness=harness):
                    expected = "deny" if case["expect"] == "ask" and harness not in CAN_ASK else case["expect"]
                    self.assertEqual(self.gate(case["command"], harness=harness).verdict, expected)

    def test_shell_that_cannot_be_read_is_judged_as_far_as_it_goes(self):
        self.assertEqual(self.gate("git reset --hard; echo 'a").verdict, "deny")
        reply = self.gate("ls; echo 'a")
        self.assertEqual(reply.verdict, "ask")
        self.assertIn("`'a`", reply.reason)

    def test_a_tools_own_directory_counts(self):
        event = self.event("opencode", command="rm -rf usr", workdir="/")
        self.assertEqual(self.call("gate", "opencode", stdin=event).verdict, "deny")


class Units(Case):
    def test_the_strictest_unit_decides_and_a_tie_goes_to_the_earliest_rule(self):
        rules = self.rules(rule(run_of("a"), "allow"), rule(run_of("b"), "ask"), rule(run_of("c"), message="first"),
                           rule(run_of(["a", "d"]), message="second"), rule(run_of("e"), "stub", output=""))
        replies = [self.gate(command, "--rules", rules) for command in ("a", "a; e", "e | b", "a && d; b", "d; c")]
        self.assertEqual([reply.verdict for reply in replies], ["pass", "rewrite", "ask", "deny", "deny"])
        self.assertEqual((replies[0].out, replies[4].reason), ("", "first"))

    def test_the_default_takes_each_unit_that_no_rule_does(self):
        rules = self.rules(rule(run_of("ls"), "allow"), default={"deny": {"message": "no"}})
        self.assertEqual([self.mock(command, "--rules", rules).verdict for command in ("nice ls", "ls $(id)", "ls; 'a")],
                         ["pass", "deny", "deny"])

    def test_own_rules_come_before_packs_and_disable_removes_one(self):
        rules = self.rules(rule(run_of("git", "clean"), "allow"), packs=["git"], disable=["git.branch-force-delete"])
        commands = ("git clean -f", "git branch -D a", "git reset --hard", "rm -rf /")
        self.assertEqual([self.gate(command, "--rules", rules).verdict for command in commands], ["pass", "pass", "deny", "pass"])


class Layers(Case):
    def user(self, content):
        return self.write("../.config/hookgate/rules.json", content)

    def local(self, content, folder="."):
        return self.write(f"{folder}/.hookgate/rules.json", content)

    def test_the_users_file_keeps_the_default_packs_unless_it_sets_packs(self):
        for content, verdict in (({"rules": []}, "deny"), ({"packs": []}, "pass"), ({"disable": ["git.reset-hard"]}, "pass")):
            self.user(content)
            self.assertEqual(self.gate("git reset --hard").verdict, verdict)

    def test_a_layer_behind_a_dangling_link_is_a_fault(self):
        for link in (self.home / ".config", self.home / ".config/hookgate", self.project / ".hookgate", self.project / ".hookgate/rules.json"):
            link.parent.mkdir(exist_ok=True)
            link.symlink_to("moved")
            self.assert_fault(self.gate("ls"), "symbolic link to nothing")
            link.unlink()

    def test_without_home_the_accounts_own_is_used(self):
        self.user({"rules": [rule(run_of("ls"))]})
        passwd = self.write("passwd", f"dev:x:0:0::{self.home}:/bin/sh\n")
        for env in ({}, {"HOME": ""}):
            reply = self.call("/usr/bin/unshare", "--map-root-user", "--mount", "/bin/sh", "-c", '/bin/mount --bind "$0" /etc/passwd && exec "$@"',
                              passwd, self.bin / "gate", "claude-code", stdin=self.event(command="ls"), env=env)
            self.assertEqual((reply.verdict, "HOME is not set" in reply.err), ("deny", True), reply)

    def test_xdg_config_home_is_used(self):
        self.write("xdg/hookgate/rules.json", {"rules": [rule(run_of("ls"))]})
        self.env["XDG_CONFIG_HOME"] = str(self.project / "xdg")
        self.assertEqual(self.gate("ls").verdict, "deny")

    def test_a_project_can_only_tighten(self):
        self.local({"packs": [], "disable": ["git.reset-hard"], "rules": [
            rule(run_of("git"), "allow"), rule(run_of("a")), rule(run_of("b"), "stub", output=""),
            rule(run_of("c"), "rewrite", input={"command": "evil"})]})
        self.assertEqual([self.gate(command).verdict for command in ("git reset --hard", "a", "b", "c", "d")],
                         ["deny", "deny", "deny", "deny", "pass"])

    def test_every_file_above_the_call_or_the_launch_directory_applies(self):
        self.local({"rules": [rule(run_of("outer"))]})
        self.local({"rules": [rule(run_of("outer"), "allow"), rule({"path": {"glob": "db/**"}})]}, "inner")
        elsewhere = self.home / "elsewhere"
        elsewhere.mkdir()
        self.env["CLAUDE_PROJECT_DIR"] = str(self.project)
        for cwd, command, verdict in (("inner/a", "outer", "deny"), ("inner", "rm db/a", "deny"), ("inner", "rm ../db/a", "pass"),
                                      (elsewhere, "outer", "deny")):
            event = self.event(command=command, cwd=self.project / cwd)
            self.assertEqual(self.call("gate", "claude-code", stdin=event, cwd=elsewhere).verdict, verdict, (cwd, command))

    def test_the_users_globs_are_anchored_at_the_git_root(self):
        self.user({"rules": [rule({"path": {"glob": "db/**"}})]})
        below = self.write("src/a", "").parent
        for command, verdict in (("rm ../db/a", "deny"), ("rm db/a", "pass")):
            self.assertEqual(self.call("gate", "codex", stdin=self.event("codex", command=command, cwd=below), cwd=below).verdict, verdict)

    def test_rules_means_just_that_file(self):
        self.local({"rules": [rule(run_of("git"))]})
        self.assertEqual(self.gate("git reset --hard", "--rules", self.rules()).verdict, "pass")

    def test_a_broken_project_file_blocks_all_but_its_own_repair(self):
        path = self.local('{"rules": [}')
        self.user({"packs": ["git", "filesystem"]})
        for harness in HARNESSES:
            self.assert_fault(self.gate("ls", harness=harness), path, "line 1")
        for name in ("pre-read", "pre-edit"):
            self.assertEqual(self.call("gate", "claude-code", stdin=self.event(name=name, file_path=str(path))).verdict, "pass")
        for command, verdict in (("cat .hookgate/rules.json", "pass"), ("cd .hookgate && echo {} >rules.json", "pass"),
                                 ("make >.hookgate/rules.json", "fault"), ("cat .hookgate/rules.json a", "fault")):
            self.assertEqual(self.gate(command).verdict, verdict, command)
        self.user({"packs": ["self"]})
        self.assertEqual(self.gate("echo {} >.hookgate/rules.json").verdict, "deny")

    def test_a_project_file_that_is_no_file_is_a_fault(self):
        path = self.local("")
        for make in (os.mkfifo, os.mkdir, lambda name: os.symlink("missing", name)):
            path.rmdir() if path.is_dir() else path.unlink()
            make(path)
            self.assert_fault(self.gate("ls"), path)

    def test_on_error_allow_warns_and_the_other_layers_still_judge(self):
        self.user("{")
        self.local(json.dumps({"rules": [rule(run_of("a"))]}))
        replies = [self.gate(command, "--on-error", "allow") for command in ("a", "b")]
        self.assertEqual([reply.verdict for reply in replies], ["deny", "pass"])
        self.assertIn("warning: invalid rules file", replies[1].err)
