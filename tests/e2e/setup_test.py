"""`setup`, `status`, and what `hookgate` says with no arguments."""
import json
import re

from support import HARNESSES, Case, snapshot


class Setup(Case):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = "/usr/bin:/bin"
        (self.home / ".claude").mkdir()

    def states(self, *words, code=0):
        return {harness["id"]: harness["state"] for harness in self.report(*words, code=code)["harnesses"]}

    def test_it_wires_for_the_user_and_shows_that_the_hook_answers(self):
        before = snapshot(self.home)
        self.assertIn("would be wired in ~/.claude/settings.json", self.call("hookgate", "setup").out)
        self.assertEqual((snapshot(self.home), self.states("status", code=1)), (before, {"claude-code": "not wired"}))
        self.assertIn("the hook runs, and stops `git push --force`", self.call("hookgate", "setup", "--apply").out)
        self.assertEqual((snapshot(self.project), self.report("setup", "--apply")["changed"]), ({".git": None}, False))
        self.assertEqual(self.states("status"), {"claude-code": "on"})

    def test_it_names_the_step_that_is_left(self):
        report = self.report("setup", *HARNESSES, "--apply")
        self.assertEqual([(each["id"], each["state"]) for each in report["harnesses"] if each["state"] != "on"], [("codex", "needs trust")])
        self.assertRegex("\n".join(report["steps"]), "^Codex skips a hook until you trust it.*/hooks.*$")
        self.assertEqual(self.states("status", code=1)["codex"], "needs trust")

    def test_a_hook_that_is_switched_off_fails_both(self):
        self.write("../.claude/settings.json", {"disableAllHooks": True})
        self.assertEqual((self.states("setup", "--apply", code=1), self.states("status", code=1)), ({"claude-code": "off"},) * 2)

    def test_an_entry_keeps_its_flags(self):
        self.report("wire", "--user", "--apply", "--rules", self.rules(), "--spy-file", self.log)
        self.assertFalse(self.report("setup", "--apply")["changed"])

    def test_an_entry_without_the_events_of_a_turn_is_noticed_and_mended(self):
        self.report("setup", "--apply")
        path = self.home / ".claude/settings.json"
        hooks = json.loads(path.read_text())["hooks"]
        self.assertRegex(hooks["Stop"][0]["hooks"][0]["command"], r"gate claude-code \|\| exit 0$")
        self.write(path, {"hooks": {"PreToolUse": hooks["PreToolUse"]}})
        for verb in ("status", "doctor"):
            self.assertIn("does not see where turns end", self.call("hookgate", verb).out)
        self.report("setup", "--apply")
        self.assertEqual(json.loads(path.read_text())["hooks"], hooks)

    def test_status_shows_the_last_run_the_packs_and_the_last_session(self):
        self.report("setup", "--apply")
        self.assertIsNone(self.report("status")["harnesses"][0]["last_ran"])
        self.report("packs", "--enable", "publish")
        for command in ("make", "npm publish"):
            self.gate(command)
        report = self.report("status")
        self.assertEqual((report["last_session"]["calls"], report["harnesses"][0]["last_ran"]), (2, report["last_session"]["time"]))
        self.assertEqual(report["packs"], ["filesystem", "git", "publish", "secrets", "self", "undo", "undo-all"])
        self.assertEqual([pack["name"] for pack in self.report("packs")["packs"] if pack["on"]], report["packs"])

    def test_status_fails_for_broken_rules_and_for_a_store_that_cannot_be_used(self):
        self.report("setup", "--apply")
        for name, problem in ((".hookgate/rules.json", "Every call is blocked"),
                              ("../.local/state/hookgate/checkpoints/hookgate-version", "Nothing is")):
            path = self.write(name, "9")
            self.assertIn(problem, "\n".join(self.report("status", code=1)["not_covered"]))
            path.unlink()

    def test_no_arguments_show_the_everyday_verbs(self):
        reply = self.call("hookgate")
        self.assertEqual((reply.code, re.findall(r"^  hookgate (\w+)", reply.out, re.M)),
                         (0, ["setup", "status", "timeline", "rewind", "undo", "explain", "allow"]))
