"""The administrator's hooks and the plugins, in the real harnesses."""
import json
import shlex
import shutil

from live_support import PROGRAMS, SYSTEM_PATH, LiveCase
from support import BIN, ROOT, read_lines, rule, run_of
from system_support import machine_of

STEPS = [{"shell": "touch passed"}, {"shell": "mkdir stopped"}, {"say": "Done."}]
# The warning is logged each time that the hook fires. A denial may end the call at the first hook.
POLICY = {"rules": [rule(run_of("mkdir")), rule(run_of("touch"), "warn", message="Seen.")]}
# What a user's or a project's settings can say to turn all hooks off.
SWITCHES = {
    "claude-code": {".claude/settings.json": {"disableAllHooks": True}},
    "codex": {".codex/config.toml": "[features]\nhooks = false\n"},
    "copilot": {".github/copilot/settings.json": {"disableAllHooks": True}},
    "gemini": {".gemini/settings.json": {"hooksConfig": {"enabled": False}}},
    "qwen": {".qwen/settings.json": {"disableAllHooks": True}},
    "opencode": {"opencode.json": {"plugin": []}},
}
FLAGS = {"claude-code": "--settings '{\"disableAllHooks\": true}'", "codex": "-c features.hooks=false"}
# How the docs say to install each, from the clone $CLONE.
INSTALLS = {
    "claude-code": 'claude plugin marketplace add "$CLONE" && claude plugin install hookgate@hookgate',
    "codex": 'codex plugin marketplace add "$CLONE" && codex plugin add hookgate@hookgate',
    "copilot": 'copilot plugin marketplace add "$CLONE" && copilot plugin install hookgate@hookgate',
    "gemini": 'gemini extensions install "$CLONE/plugins/gemini" --consent',
    "qwen": 'qwen extensions install "$CLONE/plugins/qwen" --consent',
    "opencode": 'opencode plugin "$CLONE/plugins/opencode" --global',
}


class Rollout(LiveCase):
    def wrap(self, harness, before="", flags="", after=""):
        """The lines run in the scripted run's own home."""
        name = harness.removesuffix("-code")
        self.write(self.tools / name, f'#!/bin/sh\nPATH={shlex.quote(f"{PROGRAMS}:{BIN}")}:$PATH\n[ "$1" = --version ] && exec {name} "$@"\n'
                   f'{{\n:\n{before}\n}} </dev/null >&2\n{name} {flags} "$@"\nstatus=$?\n{after}\nexit $status\n').chmod(0o755)

    def assert_guarded(self, result):
        self.assertEqual([(self.project / name).exists() for name in ("passed", "stopped")], [True, False], result)
        (self.project / "passed").unlink()

    def test_no_switch_turns_a_managed_hook_off(self):
        inside, etc = machine_of(self)
        self.write(etc / "hookgate/rules.json", POLICY)
        self.report("wire", "--managed", "--root", self.system, "--apply")
        script = self.write("../script.json", {"steps": STEPS})
        for harness, files in SWITCHES.items():
            with self.subTest(harness=harness):
                for name, content in files.items():
                    self.write(name, content)
                # Claude Code lets root bypass its permissions only in a sandbox, which this is.
                self.wrap(harness, "export IS_SANDBOX=1", FLAGS.get(harness, ""))
                self.assert_guarded(self.finish(self.start(*inside, BIN / "hookgate", "run", "--harness", harness, "--script", script,
                                                           "--mode", "bypass", "--timeout", "200"), timeout=300))

    def test_each_plugin_guards_and_doctor_knows_how_often(self):
        clone = self.home / "clone"
        for name in ("plugins", ".claude-plugin", ".agents", ".github/plugin"):
            shutil.copytree(ROOT / name, clone / name)
        self.write(".hookgate/rules.json", POLICY)
        # So `run` leaves Codex's plugins on.
        self.write("../.codex/config.toml", '[plugins."hookgate@hookgate"]\nenabled = true\n')
        self.env["PATH"] = f"{self.tools}:{BIN}:{PROGRAMS}:{SYSTEM_PATH}"
        log, report = self.home / "decisions.jsonl", self.home / "doctor.json"
        # Scripted runs share the user's state, so each takes its own entries out of the way of the next.
        after = f'mv "$HOME/.local/state/hookgate/decisions.jsonl" {log}; hookgate doctor $ID --format json >{report}'
        for harness, install in INSTALLS.items():
            for is_wired in (False, True):
                with self.subTest(harness=harness, is_wired=is_wired):
                    if is_wired:
                        self.report("wire", harness, "--portable", "--apply")
                    self.wrap(harness, f"ID={harness} CLONE={clone}; {install}", after=after)
                    self.assert_guarded(self.run_script([harness], STEPS))
                    findings = json.loads(report.read_text())["findings"]
                    self.assertEqual(sum("wired in" in each["message"] for each in findings), 1 + is_wired, findings)
                    warnings = [each for each in read_lines(log) if each["action"] == "warn"]
                    self.assertEqual(len(warnings), 1 + any("fires twice" in each["message"] for each in findings), findings)
            self.report("wire", harness, "--reset", "--apply")
