"""hookgate knows its own entries, whichever release wrote them, and tells a user's edits from them."""
from released_support import ScenarioCase
from support import ROOT, read_lines

PLUGIN = ".opencode/plugins/hookgate.js"


def released_wirings():
    return [scenario for path in sorted(ROOT.glob("tests/released/*/wired.jsonl")) for scenario in read_lines(path)]


class OwnEntries(ScenarioCase):
    def notes(self, *argv):
        return " ".join(self.report("wire", *argv)["harnesses"][0]["notes"])

    def test_a_released_entry_becomes_the_one_that_is_written_today(self):
        scenarios = [scenario for scenario in released_wirings() if scenario["name"].endswith(" --portable")]
        self.assertTrue(scenarios)
        for scenario in scenarios:
            with self.subTest(name=scenario["name"]):
                self.setUp()
                argv = scenario["name"].split()
                self.lay_out(scenario["stored"])
                self.assertNotIn("edited", self.notes(*argv, "--apply"))
                updated = self.files()
                self.report("wire", *argv, "--reset", "--apply")
                self.report("wire", *argv, "--apply")
                self.assertEqual(self.files(), updated)

    def test_edits_to_a_plugin_of_any_release_are_found_and_not_dropped_in_silence(self):
        released = [scenario["stored"] for scenario in released_wirings() if scenario["name"] == "opencode"]
        for stored in [*released, None]:
            self.setUp()
            if stored:
                self.lay_out(stored)
            else:
                self.report("wire", "opencode", "--apply")
            text = (self.project / PLUGIN).read_text()
            self.write(PLUGIN, text.replace("\n", "\r\n"))
            self.assertNotIn("edited", self.notes("opencode"))
            for edited in (text.replace("30_000", "60_000"), text.replace('"opencode"];', '"opencode"]; mine();')):
                self.write(PLUGIN, edited)
                self.assertIn("has been edited", self.call("hookgate", "doctor", "opencode").out)
                self.assertIn("drops those edits", self.call("hookgate", "uninstall").err)
                for flags in ([], ["--reset"], ["--apply"]):
                    self.assertIn("drops those edits", self.notes("opencode", *flags))

    def test_sync_says_so_too(self):
        self.write("oneharness.toml", 'harnesses = ["opencode"]\n[[hooks]]\ncommand = "mine {harness}"\n')
        self.assertEqual([self.call("hookgate", "sync").err for _ in range(2)], ["", ""])
        plugin = self.project / ".opencode/plugin/oneharness.js"
        plugin.write_text(plugin.read_text() + "// mine\n")
        self.assertIn("drops those edits", self.call("hookgate", "sync").err)
