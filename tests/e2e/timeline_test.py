"""`hookgate timeline`, and `undo --path`."""
import json
import os
import pty
import re

from browser_support import browser_tab
from live_support import can_isolate
from session_support import SessionCase
from support import needs, release_only

TOKEN = "ghp_" + "a1B2" * 9


class Timeline(SessionCase):
    def test_each_call_has_its_files_and_a_stop_is_shown(self):
        self.commit(a="1\n2\n", b="b\n")
        self.tell("user-prompt-submit")
        verdicts = [self.shell(command) for command in ("ls", "echo 3 >a", "git reset --hard", "mv b c", "make", "git commit -qam Work")]
        self.write_tool("d/new", "x\ny\n")
        self.tell("stop")
        self.write("mine", "between turns\n")
        self.turn("rm c", session="two")
        newer, older = self.sessions()
        self.assertEqual((verdicts[2], newer["id"], older["id"], older["harness"]), ("deny", "two", "one", "claude-code"))
        self.assertEqual([(call["command"], call["action"], call["checkpoint"], self.changes_of(call)) for call in older["calls"]], [
            ("echo 3 >a", "pass", "1", [("modified", "a")]), ("git reset --hard", "deny", None, []), ("mv b c", "pass", "2", [("renamed", "c")]),
            ("make", "pass", "3", []), ("git commit -qam Work", "pass", "3", []), (f"Write {self.project}/d/new", "pass", "4", [("added", "d/new")])])
        self.assertEqual([checkpoint["session"] for checkpoint in self.checkpoints()], ["two"] * 2 + ["one"] * 5)
        text = self.call("hookgate", "timeline", "one").out
        for line in (r"6 calls, 1 stopped", r"\d\d:\d\d:\d\d +1  echo 3 >a\n +modified a  \+1 -2\n",
                     r"git reset --hard  \[stopped by git.reset-hard\]",
                     r"renamed  b to c", r"branch main moved from \w{7} to \w{7}", r"Write d/new\n +added    d/new  \+2\n"):
            self.assertRegex(text, line)
        self.assertEqual(self.report("undo", "last")["checkpoint"]["command"], "rm c")

    def test_a_diff_keeps_secrets_and_control_characters_out(self):
        self.write("make.py", f"open('.env', 'w').write('NAME=plainvalue')\nopen('a\\x1b[2J', 'w').write('{TOKEN}\\n\\x1b[31m\\n')")
        self.turn(f"python3 make.py {TOKEN} \x1b[2J")
        self.report("timeline", "--html", "../page.html")
        for text in (self.call("hookgate", "timeline", "--diff").out, json.dumps(self.sessions("--diff")), (self.home / "page.html").read_text()):
            self.assertNotRegex(text, f"{TOKEN}|plainvalue|\x1b")
            self.assertIn("its content is secret", text)
            self.assertIn("[31m", text)

    def test_a_call_that_is_announced_twice_is_shown_once(self):
        for _ in range(2):
            self.gate("touch a")
        self.write("a", "")
        self.assertEqual([self.changes_of(call) for call in self.sessions()[0]["calls"]], [[("added", "a")]])

    def test_a_torn_line_is_passed_over_and_a_newer_journal_is_refused(self):
        self.turn("touch a")
        journal = self.store.parent / "sessions.jsonl"
        journal.write_text(journal.read_text() + '{"version":1,"type":"ca')
        self.turn("touch b")
        self.assertEqual((len(self.sessions()[0]["calls"]), journal.stat().st_mode & 0o777), (2, 0o600))
        journal.write_text('{"version":2}\n')
        self.assertIn("newer hookgate", self.call("hookgate", "timeline").err)

    def test_a_full_journal_loses_its_older_half_and_says_so(self):
        self.turn("touch a")
        journal = self.store.parent / "sessions.jsonl"
        journal.write_text(journal.read_text() + (json.dumps({"version": 1, "type": "turn-start", "session": "x" * 100_000}) + "\n") * 90)
        self.turn("touch b")
        report = self.report("rewind", "last", code=1)
        self.assertEqual((self.entries_of(report), report["notes"]), ([("remove", "b")], ["Its first calls are no longer on record."]))
        self.assertLess(journal.stat().st_size, 5 << 20)

    def test_a_fault_at_the_end_of_a_turn_blocks_nothing(self):
        self.write("../.local/state/hookgate", "no folder")
        for name in ("user-prompt-submit", "stop"):
            reply = self.send(name, "one")
            self.assertEqual((reply.code, reply.out), (0, ""))
        self.assertIn("missing from `hookgate timeline`", self.send("user-prompt-submit", "one").err)

    def in_terminal(self, **variables):
        ours, theirs = pty.openpty()
        self.finish(self.start("hookgate", "timeline", stdout=theirs, env={**self.env, **variables}))
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            return terminal.read(1 << 16).decode()

    def test_a_terminal_gets_colours_and_a_pager(self):
        self.turn("echo a >a")
        self.assertRegex(self.in_terminal(PAGER="sed s/^/paged:/"), r"paged:.*\x1b\[32m\+1")
        self.assertNotIn("\x1b", self.in_terminal(PAGER="cat", NO_COLOR="1"))
        self.assertIn("echo a >a", self.in_terminal(PAGER="no-such-pager"))
        self.assertNotRegex(self.call("hookgate", "timeline", env={**self.env, "PAGER": "sed s/^/paged:/"}).out, "paged|\x1b")


class Versions(SessionCase):
    def test_a_file_is_looked_up_by_its_path_or_its_name(self):
        self.write("src/lost.c", "one\n")
        self.turn("touch other", "echo two >src/lost.c", "echo three >src/lost.c")

        def versions(path):
            return [(checkpoint["id"], checkpoint["bytes"]) for checkpoint in self.checkpoints("--path", path)]

        self.assertEqual(versions("src/lost.c"), [("3", 4), ("2", 4)])
        (self.project / "src/lost.c").unlink()
        self.assertEqual((versions("lost.c"), versions("never")), ([("4", 6), ("3", 4), ("2", 4)], []))
        command = re.search("with: hookgate (.*)", self.call("hookgate", "undo", "--path", "lost.c").out)[1]
        self.report(*command.split())
        self.assertEqual((self.project / "src/lost.c").read_text(), "three\n")


@needs("Chromium")
@release_only("it makes a thousand checkpoints")
class Page(SessionCase):
    def test_a_browser_filters_a_thousand_calls_and_keeps_text_as_text(self):
        if not can_isolate():
            self.skipTest("the browser: no network namespace can be made here")
        hostile = """</pre><script>document.title = 'ran'</script><img src="x">"""
        self.use_default(max_count=2000)
        for number in range(999):
            self.write_tool(f"src/{number % 50}.c", f"{number}\n")
        self.shell(f"true # {hostile}\ntouch a")
        self.write('"><img src=x>', hostile)
        self.tell("stop")
        page = self.write("../page.html", "")
        self.report("timeline", "--html", page)
        self.assertEqual(page.stat().st_mode & 0o777, 0o600)
        with browser_tab(self.home) as tab:
            tab.open(page.resolve())

            def each(selector, expression="it.textContent"):
                return tab.evaluate(f"[...document.querySelectorAll('{selector}')].map(it => {expression})")

            self.assertEqual((tab.evaluate("document.title"), each("img"), len(each(".call"))), ("hookgate timeline", [], 1000))
            self.assertEqual(each(".call:last-of-type pre ins"), ["+" + hostile])
            tab.evaluate("document.querySelector('input').focus() || 0")
            tab.send("Input.insertText", text="SRC/7.c")
            self.assertEqual((len(each(".call:not([hidden])")), each("output")), (20, ["20 calls"]))
            colours = set()
            for scheme in ("light", "dark"):
                tab.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
                colours.add(each("nav", "getComputedStyle(it).backgroundColor")[0])
            self.assertEqual((len(colours), tab.requests()), (2, [page.resolve().as_uri()]))
            command = each(".call:not([hidden]) p code")[-1]
        self.report(*command.split()[1:], "--apply")
        self.assertEqual((self.project / "src/7.c").read_text(), "907\n")
