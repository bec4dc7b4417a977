"""explain, test, init, packs and compile."""
import json

from support import Case, rule, run_of


class Explain(Case):
    def test_it_shows_commands_files_and_the_deciding_rule(self):
        path = self.write(".hookgate/rules.json", {"rules": [{"id": "db", **rule({"kind": "write", "path": {"glob": "db/**"}}, "ask")}]})
        report = self.report("explain", "cd db && sudo tee 'a b'")
        self.assertEqual([(report["commands"][unit["command"]]["words"][0], unit["path"]) for unit in report["units"]],
                         [("cd", None), ("sudo", None), ("tee", f"{self.project}/db/a b")])
        self.assertEqual((report["verdict"], report["decided_by"]), ("ask", {"file": str(path), "rule": 0, "rule_id": "db", "description": None}))
        self.assertIn(f"verdict  ask, by rule `db` of {path}\n", self.call("hookgate", "explain", "tee db/a").out)

    def test_it_reads_an_event(self):
        event = self.event("gemini", command="git stash clear")
        self.assertEqual(self.report("explain", "--harness", "gemini", stdin=event)["decided_by"]["rule_id"], "git.stash-drop")
        self.assertIn("not valid JSON", self.report("explain", stdin="git status", code=2)["error"])

    def test_it_says_where_an_exception_belongs(self):
        for content in ({"rules": [rule(run_of("git"), "allow")]}, {"packs": [], "disable": ["git.reset-hard"]}):
            self.write(".hookgate/rules.json", content)
            (note,) = self.report("explain", "git reset --hard")["notes"]
            self.assertIn(f"belongs in {self.home}/.config/hookgate/rules.json", note)

    def test_a_command_stays_text(self):
        out = self.call("hookgate", "explain", "echo '\x1b[2J\nverdict  deny'").out
        self.assertEqual((out.count("\x1b"), out.count("\nverdict")), (0, 1))


class Test(Case):
    def problems(self, *rules, code=1):
        return [(problem["rule"], problem["kind"]) for problem in self.report("test", self.rules(*rules), code=code)["files"][0]["problems"]]

    def test_every_rule_of_every_pack_has_examples_that_hold(self):
        for pack in self.report("packs")["packs"]:
            (result,) = self.report("test", self.rules(packs=[pack["name"]]))["files"]
            self.assertGreaterEqual(result["examples"], 2 * len(pack["rules"]))
            for each in pack["rules"]:
                self.assertTrue(each["id"].startswith(pack["name"] + ".") or (pack["name"], each["id"]) == ("undo-all", "undo.losses"), each)
                self.assertTrue(each["message"] or each["action"] in ("allow", "approve", "checkpoint"), each)

    def test_a_wrong_example_fails(self):
        wrong = {**rule(run_of("a")), "examples": {"match": ["b", "a"], "pass": ["sudo a", {"read": "a"}]}}
        self.assertEqual(self.problems(wrong), [(0, "misses"), (0, "matches")])

    def test_a_rule_that_can_never_match_is_reported(self):
        slips = [{"tool": "Edit|Write"}, {"event_regex": "\bnpm"}, {"path": {"regex": "^src/"}}]
        self.assertEqual(self.problems(*map(rule, slips)), [(0, "never"), (1, "never"), (2, "never")])

    def test_a_hidden_rule_is_reported(self):
        wide, narrow = rule(run_of(["git", "hg"]), "allow"), rule(run_of("git", "push", flags="-f"))
        self.assertEqual(self.problems(wide, narrow), [(1, "hidden")])
        self.assertEqual(self.problems(narrow, wide, code=0), [])
        by_example = {**narrow, "examples": {"match": ["git push -f"]}}
        self.assertEqual(self.problems(rule({"event_regex": "pu.h"}), by_example), [(1, "hidden")])


class Init(Case):
    def test_it_recommends_packs_and_writes_rules_that_gate_obeys(self):
        for name in ("Dockerfile", "infra/main.tf", "charts/web/Chart.yaml", "node_modules/a/schema.prisma"):
            self.write(name, "")
        report = self.report("init", cwd=self.project / "infra")
        reasons = {pack["name"]: pack["reason"] for pack in report["packs"]}
        self.assertEqual(set(reasons), {"containers", "kubernetes", "terraform", "cloud", "remote-scripts"})
        self.assertIn("infra/main.tf", reasons["terraform"])
        self.assertEqual(self.gate("terraform destroy").verdict, "deny")

    def test_it_leaves_an_existing_file_alone(self):
        path = self.write(".hookgate/rules.json", '{"packs": ["self"]}')
        report = self.report("init")
        self.assertEqual((report["written"], path.read_text()), (False, '{"packs": ["self"]}'))
        self.assertEqual({pack["name"]: pack["on"] for pack in report["packs"]}, {"remote-scripts": False})


class Usage(Case):
    def test_five_packs_are_on_by_default(self):
        self.assertEqual([pack["name"] for pack in self.report("packs")["packs"] if pack["default"]],
                         ["filesystem", "git", "secrets", "self", "undo-all"])

    def test_compile_checks_a_file(self):
        self.assertEqual(self.report("compile", self.rules(rule(run_of("a"))))["files"][0]["rules"], 1)
        self.assertIn("rule 0", self.report("compile", self.write("r", json.dumps({"rules": [1]})), code=2)["error"])

    def test_a_mistake_exits_2(self):
        for argv in (["frobnicate"], ["packs", "nope"], ["explain", "a", "b"], ["test", "--format", "xml"], ["compile", ""]):
            reply = self.call("hookgate", *argv)
            self.assertEqual((reply.verdict, reply.out), ("fault", ""), argv)
