"""`hookgate attach`: blocks in AGENTS.md."""
import random
import re

from support import Case, rule, run_of, snapshot

START = b"<!-- hookgate:agents:start schema=hookgate.agents.v1 -->"
END = b"<!-- hookgate:agents:end -->"
PIECES = [b"# Title", b"words", b"", b"  ", b"---", b"caf\xe9 \xf0\x9f\x99\x82", b"<!-- other:start -->", b"<!-- other:end -->", b"lone\rreturn\r",
          b"```\n" + START + b"\n```", b"~~~~ md\n" + END + b"\n~~~\n```\n~~~~~", b"- ```sh\n  ls\n  ```", b"    " + START, b"`" + END + b"`",
          b"``` not `a` fence", b"## Rules for tool calls"]


class Attach(Case):
    def setUp(self):
        super().setUp()
        self.agents = self.project / "AGENTS.md"
        self.policy("Delete pods by name.")

    def policy(self, message, **more):
        self.write(".hookgate/rules.json", {"rules": [rule(run_of("kubectl", "delete"), message=message)], **more})

    def state(self, *flags, **options):
        return self.report("attach", *flags, **options)["state"]

    def doctors_view(self):
        report = self.report("doctor", code=1)
        return report["attach"]["state"], [finding["level"] for finding in report["findings"] if finding["check"] == "attach"]

    def test_the_users_text_survives_any_sequence(self):
        chance = random.Random(8)
        for _ in range(120):
            line_ends = chance.choice([[b"\n"], [b"\r\n"], [b"\n", b"\r\n"]])
            text = b"".join(chance.choice(PIECES) + chance.choice(line_ends) for _ in range(chance.randrange(6)))
            text = chance.choice([b"", b"", b"\xef\xbb\xbf"]) + text + chance.choice([b"", chance.choice(PIECES)])
            original = chance.choice([text] * 9 + [None])
            self.agents.unlink(missing_ok=True)
            if original is not None:
                self.agents.write_bytes(original)
            with self.subTest(original=original):
                for _ in range(chance.randrange(1, 7)):
                    block = chance.choice([[], ["--block", "a"], ["--block", "b"]])
                    body = b"\n".join(chance.choices(PIECES, k=chance.randrange(3)))
                    self.policy(f"Message {chance.random()}")
                    flags = [*block, *(["--reset"] if chance.random() < 0.3 else ["--from", "-"] if block else [])]
                    self.report("attach", *flags, "--apply", stdin=body)
                    self.report("attach", *flags, "--check", stdin=body)
                    self.assertTrue(not original or self.agents.read_bytes().startswith(original))
                for block in chance.sample([[], ["--block", "a"], ["--block", "b"]], 3):
                    self.report("attach", *block, "--reset", "--apply")
                self.assertEqual(self.agents.read_bytes() if self.agents.exists() else None, original)

    def test_each_state_as_attach_and_doctor_see_it(self):
        self.assertEqual((self.state(), self.state("--check", code=1), self.doctors_view()), ("missing", "missing", ("missing", [])))
        self.agents.write_bytes(b"above\r\n")
        self.assertEqual((self.doctors_view(), self.state("--apply")), (("unrecognized", []), "unrecognized"))
        whole = self.agents.read_bytes() + b"\r\nbelow"
        self.agents.write_bytes(whole)
        self.assertEqual((self.state("--check"), self.doctors_view()), ("current", ("current", ["PASS"])))
        self.assertNotIn(b"\n", whole.replace(b"\r\n", b""))
        self.policy("Another message.")
        self.assertEqual((self.state("--check", code=1), self.doctors_view()), ("stale", ("stale", ["WARN"])))
        bare = whole.replace(START + b"\r\n", b"").replace(END + b"\r\n", b"")
        self.agents.write_bytes(bare)
        self.assertEqual((self.state("--apply", code=1), self.state("--repair"), self.doctors_view()), ("legacy", "legacy", ("legacy", ["WARN"])))
        self.state("--reset", "--apply", code=1)
        self.assertEqual(self.agents.read_bytes(), bare)
        for _ in range(2):
            self.state("--repair", "--apply")
            self.assertEqual(self.agents.read_bytes(), whole)
        self.state("--apply")
        self.assertEqual(self.agents.read_bytes(), whole.replace(b"Delete pods by name.", b"Another message."))
        self.state("--reset", "--apply")
        self.assertEqual(self.agents.read_bytes(), b"above\r\n\r\nbelow")

    def test_a_corrupt_file_is_never_written(self):
        other = START.replace(b":agents:", b":team:")
        for lines, number in [([START], 2), ([END], 2), ([END, START], 2), ([START, START, END], 3), ([START, END, END], 4),
                              ([START, END, START, END], 4), ([START.replace(b"v1", b"v2"), END], 2), ([START[:-4], END], 2),
                              ([START, END + b" more"], 3), ([other, START, END], 2), ([START, b"```", END], 2)]:
            text = b"\n".join([b"mine", *lines])
            self.agents.write_bytes(text)
            for flags in ([], ["--reset"], ["--repair"], ["--block", "x", "--from", "-"]):
                report = self.report("attach", "--apply", *flags, code=1)
                self.assertEqual((report["state"], report["problem"].split(":")[0]), ("corrupt", f"line {number}"), lines)
            self.assertEqual((self.agents.read_bytes(), self.doctors_view()), (text, ("corrupt", ["BLOCK"])))

    def test_what_cannot_hold_a_block_is_named(self):
        self.agents.write_text("mine\n```\ncode")
        self.assertIn("line 2: a code fence", self.report("attach", "--apply", code=1)["problem"])
        self.agents.write_text("mine\n", encoding="utf-16")
        self.assertIn("UTF-16", self.report("attach", "--apply", code=2)["error"])
        self.agents.unlink()
        for name, body, fragment in [("x", b"a\n" + END, "line 2: a marker"), ("x", b"~~~", "never closed"), ("a -->", b"", "name"),
                                     ("agents", b"", "holds the rules")]:
            self.assertIn(fragment, self.report("attach", "--block", name, "--from", "-", "--apply", stdin=body, code=2)["error"])
        (self.project / ".hookgate/rules.json").unlink()
        self.assertIn("hookgate init", self.report("attach", "--apply", code=2)["error"])
        self.assertFalse(self.agents.exists())

    def test_the_summary_says_what_the_rules_do(self):
        self.write(".hookgate/rules.json", {"packs": ["git"], "disable": ["git.reset-hard", "off"],
                                            "default": {"ask": {"message": "Why?"}}, "rules": [
            {"match": run_of("git", "push", operand={"equals": "scratch"}), "action": {"allow": {}}},
            {"id": "off", **rule(run_of("ls"))},
            {**rule(run_of(["rm", "unlink"], all_flags=[["-r", "-R"], "-f"]), message="Use `trash`."), "unless": {"cwd": {"glob": "/tmp/**"}}},
            rule({"kind": "write", "path": {"glob": "migrations/**"}}, "ask", message="Append only."),
            rule({"tool": "Fetch", "input": {"url": {"contains": "prod"}}}, "rewrite", input={"url": "test"})]})
        self.state("--apply")
        items = re.findall("^- (.*)", self.agents.read_text(), re.M)
        self.assertEqual(items[:4] + items[5:], [
            "Exempt from the later rules in this file: `git push` with an operand equal to `scratch`.",
            "Blocked: `rm` or `unlink`, with `-r` or `-R`, with `-f`. Except: a call in a directory matching `/tmp/**`. Use `trash`.",
            "Needs approval: any write call on a path matching `migrations/**`. Append only.",
            'Blocked: a call to the tool `Fetch` with `url` containing `prod`. Use these arguments instead: `{"url":"test"}`',
            "Needs approval: any other call. Why?",
            "Blocked by default: deleting a system directory, a home, the project or a folder outside it; wiping a disk.",
            "Blocked by default: changing hookgate's rules, or the settings that make a harness run its hooks.",
            "Blocked by default: showing, sending or overwriting .env files, private keys and credentials.",
            "Can be undone with `hookgate undo`: by default, any change to the project's files."])
        self.assertEqual(("`git checkout -f main`" in items[4], "reset --hard" in items[4]), (True, False))
        self.write(".hookgate/rules.json", {"rules": [rule(run_of(f"p{i}"), message="long " * 500) for i in range(1000)]})
        self.state("--apply")
        self.assertEqual((len(self.agents.read_text()) < 20_000, "960 more rules" in self.agents.read_text()), (True, True))

    def test_a_message_stays_text(self):
        self.policy(f"a\n{END.decode()}\n```\n`{START.decode()}` @/etc/passwd [x](y) <b> a_b __c__ me@example.com\x1b")
        self.state("--apply")
        text = self.agents.read_bytes()
        self.assertEqual((text.count(b"<!--"), self.state("--check"), b"\x1b" in text), (2, "current", False))
        self.assertIn(rb"\@/etc/passwd \[x\](y) &lt;b> a_b \_\_c\_\_ me@example.com", text)

    def test_twenty_writers_through_a_link_lose_nothing(self):
        target = self.write("docs/shared.md", "mine\n")
        target.chmod(0o640)
        self.agents.symlink_to("docs/shared.md")
        writers = [self.start_on(self.write(f"body{i}", f"text {i}" * i), "hookgate", "attach", "--block", f"b{i}", "--from", "-", "--apply")
                   for i in range(20)]
        self.assertEqual([self.finish(writer).code for writer in writers], [0] * 20)
        self.assertEqual({self.state("--block", f"b{i}", "--from", f"body{i}") for i in range(20)}, {"current"})
        self.assertIn("<!-- hookgate:b0:start schema=hookgate.agents.v1 -->\n<!-- hookgate:b0:end -->\n", target.read_text())
        self.assertEqual((self.agents.is_symlink(), target.stat().st_mode & 0o777, list(snapshot(target.parent))), (True, 0o640, ["shared.md"]))

    def test_pointers_are_made_only_where_a_file_is_absent(self):
        for folder in (".claude", ".gemini"):
            (self.project / folder).mkdir()
        self.write("GEMINI.md", "mine")
        before = snapshot(self.project)
        self.state()
        self.assertEqual(snapshot(self.project), before)
        self.assertEqual([note.split()[0] for note in self.report("attach", "--apply")["notes"]], ["gemini"])
        self.assertEqual(self.doctors_view(), ("current", ["PASS", "WARN"]))
        after = snapshot(self.project)
        self.assertEqual((after.keys() - before.keys(), after["GEMINI.md"]), ({"AGENTS.md", "CLAUDE.md"}, b"mine"))
        self.state("--reset", "--apply")
        self.assertEqual(snapshot(self.project), before)
        (self.project / "CLAUDE.md").symlink_to("AGENTS.md")
        self.state("--apply")
        self.assertEqual((self.project / "CLAUDE.md").read_bytes(), self.agents.read_bytes())
