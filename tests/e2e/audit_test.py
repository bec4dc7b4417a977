"""`hookgate audit`, on transcripts in a throw-away home. live_audit_test.py has those of the real harnesses."""
import json
import sqlite3
import subprocess
from contextlib import closing

from browser_support import browser_tab
from live_support import SYSTEM_PATH, can_isolate
from support import Case, needs, rule, run_of, snapshot

RESET = "git reset --hard"


class AuditCase(Case):
    def transcript(self, commands, name="a", day="2026-01-05"):
        records = [{"type": "assistant", "cwd": str(self.project), "timestamp": f"{day}T10:00:00.000Z",
                    "message": {"content": [{"type": "tool_use", "id": f"call{n}", "name": "Bash", "input": {"command": command}}]}}
                   for n, command in enumerate(commands)]
        return self.write(f"../.claude/projects/p/{name}.jsonl", "".join(json.dumps(record) + "\n" for record in records)).resolve()


class Audit(AuditCase):
    def test_it_finds_the_transcripts_and_only_reads(self):
        self.transcript(["ls", "git status", RESET, f"TOKEN=s3cr3tvalue {RESET}", "rm -r src", "make"])
        self.transcript(["rm -rf ~"], "b", "2026-01-07")
        before = snapshot(self.home)
        report = self.report("audit")
        self.assertEqual((report["files"], report["calls"], report["verdicts"]["deny"], report["verdicts"]["pass"]), (2, 7, 3, 4))
        self.assertEqual([(each["rule_id"], each["count"]) for each in report["rules"]], [("git.reset-hard", 2), ("filesystem.remove-home", 1)])
        self.assertEqual([each["command"] for each in report["rules"][0]["examples"]], [RESET, f"TOKEN=*** {RESET}"])
        self.assertEqual([[each["command"] for each in report[key]["examples"]] for key in ("checkpoints", "prompts_spared")],
                         [["rm -r src"], ["ls", "git status"]])
        self.assertEqual(report["days"], [{"day": "2026-01-05", "calls": 6, "stops": 2}, {"day": "2026-01-07", "calls": 1, "stops": 1}])
        self.assertEqual(self.report("audit", "--since", "2026-01-06")["calls"], 1)
        self.assertEqual(snapshot(self.home), before)

    def test_a_draft_or_an_observing_file_is_tried_as_if_enforced(self):
        self.transcript(["make", RESET])
        draft = self.rules({**rule(run_of("make")), "id": "mine"}, mode="observe")
        self.assertEqual([each["rule_id"] for each in self.report("audit", "--rules", draft)["rules"]], ["mine"])
        self.write(".hookgate/rules.json", draft.read_text())
        self.assertEqual([each["rule_id"] for each in self.report("audit")["rules"]], ["mine", "git.reset-hard"])

    def test_codex_is_judged_in_the_folder_that_its_call_names(self):
        (self.project / "build").mkdir()
        calls = [{"cmd": "rm -rf *", "workdir": str(self.project / "build")}, {"cmd": "rm -rf ./*", "workdir": "build"}, {"cmd": "rm -rf * .*"}]
        records = [{"type": "session_meta", "payload": {"cwd": str(self.project)}},
                   *({"type": "response_item", "payload": {"type": "function_call", "name": "exec_command", "arguments": json.dumps(call)}}
                     for call in calls)]
        report = self.report("audit", self.write("../codex.jsonl", "\n".join(map(json.dumps, records))))
        self.assertEqual((report["calls"], [call["command"] for each in report["rules"] for call in each["examples"]]), (3, ["rm -rf * .*"]))

    def test_a_subagents_call_in_a_progress_record_counts_once(self):
        inner = json.loads(self.transcript([RESET], "subagent").read_text())
        outer = self.write("../.claude/projects/p/main.jsonl", {"type": "progress", "cwd": str(self.project), "data": {"message": inner}})
        self.assertEqual([self.report("audit", *paths)["verdicts"]["deny"] for paths in ([outer], [])], [1, 1])

    def test_a_time_that_no_calendar_has_counts_as_none(self):
        path = self.transcript(["ls"])
        text = path.read_text()
        for time in ("infinite-future", "infinite-past", "9" * 18):
            path.write_text(text.replace("2026-01-05T10:00:00.000Z", time))
            self.assertEqual(self.report("audit", "--html", "audit.html")["calls"], 1)
        self.assertEqual((self.project / "audit.html").stat().st_mode & 0o777, 0o600)

    def test_a_resumed_conversation_counts_once(self):
        self.transcript(["ls", "ls"])
        self.transcript(["ls", "ls", "make"], "resumed")
        self.assertEqual(self.report("audit")["calls"], 3)

    def test_what_cannot_be_read_is_named(self):
        torn = self.transcript(["ls", RESET])
        torn.write_bytes(b"\xef\xbb\xbf" + torn.read_bytes().replace(b"\n", b"\r\n") + b'{"type": "assi')
        other = self.write(torn.with_name("other.jsonl"), '{"a": 1}\n')
        report = self.report("audit")
        self.assertEqual((report["calls"], [(each["path"], each["lines"], each["first_line"]) for each in report["unparsed"]]),
                         (2, [(str(torn), 1, 3), (str(other), 0, None)]))
        self.assertIn("cannot read missing", self.call("hookgate", "audit", "missing").err)

    def test_spy_logs_and_the_other_stores(self):
        self.mock(RESET, "--spy-file", self.log, harness="gemini")
        subprocess.run(["zstd", "-q", self.transcript([RESET]), "-o", self.home / "old.jsonl.zst"], check=True)
        cursor = self.write("../cursor.jsonl", {"role": "assistant", "message": {"content": [
            {"type": "tool_use", "name": "Shell", "input": {"command": RESET}}]}})
        crush = self.write(".crush/crush.db", "")
        with closing(sqlite3.connect(crush)) as database, database:
            database.execute("CREATE TABLE messages (role, parts, created_at)")
            call = {"type": "tool_call", "data": {"id": "1", "name": "bash", "input": json.dumps({"command": RESET})}}
            database.execute("INSERT INTO messages VALUES ('assistant', ?, 1767607200)", [json.dumps([call])])
        report = self.report("audit", self.log, "../old.jsonl.zst", cursor, crush, env={**self.env, "PATH": SYSTEM_PATH})
        self.assertEqual((report["harnesses"], report["verdicts"]["deny"]), (dict.fromkeys(["gemini", "claude-code", "cursor", "crush"], 1), 4))
        self.assertIn("sqlite3", self.report("audit", crush, env={**self.env, "PATH": "/nonexistent"})["unparsed"][0]["problem"])

    def test_the_page_replaces_only_an_earlier_page(self):
        path = self.transcript([RESET])
        for _ in range(2):
            self.report("audit", "--html", "audit.html")
        before = path.read_bytes()
        self.assertEqual((self.call("hookgate", "audit", "--html", path).code, path.read_bytes()), (2, before))


@needs("Chromium")
class Page(AuditCase):
    def setUp(self):
        if not can_isolate():
            self.skipTest("the browser: no network namespace can be made here")
        super().setUp()

    def test_a_browser_shows_the_charts_and_keeps_commands_as_text(self):
        hostile = RESET + """ # </pre><script>document.title = 'ran'</script><img src="http://example.com/a"> &amp; é"""
        self.transcript([hostile, RESET, "ls", "ls"])
        self.transcript(["rm -rf ~", "ls"], "b", "2026-01-07")
        self.report("audit", "--html", "audit.html")
        with browser_tab(self.home) as tab:
            tab.open(self.project / "audit.html")

            def each(selector, expression):
                return tab.evaluate(f"[...document.querySelectorAll('{selector}')].map(it => {expression})")

            self.assertEqual((tab.evaluate("document.title"), each("script, img", "1")), ("hookgate audit", []))
            self.assertEqual(each("pre", "it.textContent")[:3], [hostile, RESET, "rm -rf ~"])
            self.assertEqual(each(".days.calls div", "Math.round(4 * it.offsetHeight / it.parentNode.clientHeight)"), [4, 0, 2])
            self.assertEqual(each(".bar", "Math.round(2 * it.offsetWidth / it.parentNode.clientWidth)"), [2, 1])
            self.assertEqual(tab.requests(), [(self.project / "audit.html").as_uri()])
