#include <gtest/gtest.h>

#include "cli/audit/audit.h"
#include "cli/audit/page.h"
#include "cli/audit/past_calls.h"
#include "cli/audit/tally.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

class Audits : public InHome {
 protected:
  Audits() { Put(".git/HEAD", "ref: refs/heads/main\n"); }

  // A transcript of Claude Code's, with one shell call in each line.
  std::string Transcript(const Strings& commands, const std::string& day = "2026-01-05") const {
    std::string text;
    for (const std::string& command : commands) {
      const Data call = {{"type", "tool_use"},
                         {"id", std::to_string(text.size())},
                         {"name", "Bash"},
                         {"input", {{"command", command}}}};
      text += Dump({{"type", "assistant"},
                    {"cwd", project},
                    {"timestamp", day + "T10:00:00.000Z"},
                    {"message", {{"content", Data::array({call})}}}}) +
              "\n";
    }
    return text;
  }

  std::string SpyRecord(const char* harness, const char* command) const {
    const Data event = {
        {"cwd", project}, {"tool_name", "Bash"}, {"tool_input", {{"command", command}}}};
    return Dump({{"harness", harness}, {"time", "2026-02-01T00:00:00Z"}, {"event", event}}) + "\n";
  }

  void PutLog(const std::string& name, std::string_view text) const {
    Put(logs + "/" + name, text);
  }

  Tally Audited(const Filter& filter = {}) const { return Audit({logs}, "", filter).OrAbort(); }

  // What could not be read, with paths from `logs`.
  Strings UnreadOf(const Tally& tally) const {
    Strings lines;
    for (const Unread& unread : tally.unread)
      lines.push_back(Describe(unread).substr(logs.size() + 1));
    return lines;
  }

  const std::string logs = home + "/logs";
};

TEST_F(Audits, FilesAreFoundByNameAndEachOnce) {
  for (const char* name : {"b.jsonl", "a/session-1.json", "c.db", "d.jsonl.zst", "settings.json",
                           ".git/x.jsonl", "node_modules/x.jsonl"})
    PutLog(name, "");
  Shell("cd ../logs; ln b.jsonl same.jsonl; ln -s . loop; ln -s gone broken.jsonl; mkfifo p.jsonl");
  std::vector<Unread> unread;
  Strings names;
  for (const PastFile& file : FindPastFiles({logs, logs + "/settings.json"}, unread).OrAbort())
    names.push_back(file.path.substr(logs.size() + 1));
  EXPECT_EQ(names,
            (Strings{"a/session-1.json", "b.jsonl", "c.db", "d.jsonl.zst", "settings.json"}));
  ASSERT_EQ(unread.size(), 1U);
  EXPECT_EQ(unread[0].path, logs + "/broken.jsonl");
  EXPECT_TRUE(Mentions(MessageOf(FindPastFiles({"missing"}, unread)), "cannot read missing"));
}

TEST_F(Audits, CallsAreCountedByVerdictDayAndRule) {
  PutLog("a.jsonl", Transcript({"ls", "git clean -fd", "git reset --hard", "make"}));
  PutLog("b.jsonl", Transcript({"git reset --hard"}, "2026-01-07"));
  const Tally tally = Audited();
  EXPECT_EQ(tally.Headline(), "5 calls in 2 files, from 2026-01-05 to 2026-01-07");
  const Data data = ReportOf(tally).data;
  EXPECT_TRUE(IsJson(data["verdicts"], R"({"pass":2, "approve":0, "warn":0, "ask":0, "deny":3})"));
  EXPECT_TRUE(IsJson(data["days"], R"([{"day": "2026-01-05", "calls": 4, "stops": 2},
                                       {"day": "2026-01-07", "calls": 1, "stops": 1}])"));
  ASSERT_EQ(tally.stops.size(), 2U);
  EXPECT_EQ(tally.stops[0].rule_id, "git.reset-hard");
  EXPECT_EQ(tally.stops[0].count, 2U);
  ASSERT_EQ(tally.stops[0].examples.size(), 1U);
  EXPECT_EQ(tally.stops[0].examples[0].time, "2026-01-05T10:00:00Z");
  EXPECT_EQ(tally.stops[0].examples[0].project, project);
  EXPECT_FALSE(std::filesystem::exists(home + "/.local"));
}

TEST_F(Audits, TheTwoPacksAreTriedWhileTheyAreOff) {
  PutLog("a.jsonl", Transcript({"rm -r src", "rm -r node_modules", "rm -rf ~", "pwd", "make"}));
  const Data data = ReportOf(Audited()).data;
  EXPECT_EQ(ColumnOf(data["checkpoints"]["examples"], "command"), Strings{"rm -r src"});
  EXPECT_EQ(ColumnOf(data["prompts_spared"]["examples"], "command"), Strings{"pwd"});
}

TEST_F(Audits, ExamplesAreFewAndHoldNoSecret) {
  Strings commands;
  for (int number = 0; number < 12; ++number)
    commands.push_back("TOKEN=s3cr3tvalue git reset --hard HEAD~" + std::to_string(number));
  PutLog("a.jsonl", Transcript(commands));
  const Tally tally = Audited();
  EXPECT_EQ(tally.stops.at(0).count, 12U);
  EXPECT_EQ(tally.stops.at(0).examples.size(), 10U);
  EXPECT_FALSE(Mentions(Dump(ReportOf(tally).data) + PageOf(tally), "s3cr3tvalue"));
}

TEST_F(Audits, AResumedConversationCountsItsOldCallsOnce) {
  PutLog("a.jsonl", Transcript({"ls", "ls"}));
  PutLog("resumed.jsonl", Transcript({"ls", "ls", "make"}));
  EXPECT_EQ(Audited().calls, 3U);
}

TEST_F(Audits, CodexMayRepeatACallAndBreakOneOff) {
  const auto call = [](const char* id, const char* arguments) {
    return Dump({{"payload",
                  {{"type", "function_call"},
                   {"name", "exec_command"},
                   {"call_id", id},
                   {"arguments", arguments}}}}) +
           "\n";
  };
  const char* reset = R"({"cmd": "git reset --hard"})";
  PutLog("a.jsonl", call("1", reset) + call("1", reset) + call("2", reset) + call("3", "{"));
  const Tally tally = Audited();
  EXPECT_EQ(tally.harnesses.at("codex"), 2U);
  EXPECT_EQ(UnreadOf(tally), Strings{"a.jsonl: 1 record, the first at line 4"});
}

TEST_F(Audits, FiltersTakeByTimeHarnessAndProject) {
  PutLog("a.jsonl", Transcript({"ls", "make"}));
  PutLog("spy.jsonl", SpyRecord("codex", "ls"));
  EXPECT_EQ(Audited({.since = ParseTime("2026-01-05T10:00:00Z")}).calls, 3U);
  EXPECT_EQ(Audited({.since = ParseTime("2026-01-05T10:00:01Z")}).calls, 1U);
  EXPECT_EQ(Audited({.harnesses = {"claude-code"}}).calls, 2U);
  EXPECT_EQ(Audited({.project = home}).calls, 3U);
  EXPECT_EQ(Audited({.project = project + "2"}).Headline(), "0 calls in 2 files");
}

TEST_F(Audits, AnObservingFileIsEnforcedAndANamedFileJudgesAlone) {
  const char* rules = R"({"mode": "observe", "rules": [
      {"match": {"run": {"program": "make"}}, "action": {"ask": {"message": "Sure?"}}}]})";
  PutLog("a.jsonl", Transcript({"make", "git reset --hard"}));
  const std::string named = Put("draft.json", rules);
  const Tally alone = Audit({logs}, named, {}).OrAbort();
  ASSERT_EQ(alone.stops.size(), 1U);
  EXPECT_TRUE(Mentions(alone.stops[0].name, " of " + named));
  EXPECT_EQ(alone.stops[0].reason, "Sure?");
  Put(".hookgate/rules.json", rules);
  const Tally layered = Audited();
  EXPECT_EQ(layered.verdicts.at("ask"), 1U);
  EXPECT_EQ(layered.verdicts.at("deny"), 1U);
}

TEST_F(Audits, AProjectsBrokenRulesStopItsCallsAndTheUsersStopTheAudit) {
  PutLog("a.jsonl", Transcript({"make", "make all"}));
  Put(".hookgate/rules.json", "{");
  const Tally tally = Audited();
  EXPECT_EQ(tally.stops.at(0).count, 2U);
  EXPECT_TRUE(Mentions(tally.stops.at(0).reason, ".hookgate/rules.json"));
  const std::string users = Put("../.config/hookgate/rules.json", "{");
  EXPECT_TRUE(Mentions(MessageOf(Audit({logs}, "", {})), users));
}

TEST_F(Audits, WhatCannotBeReadIsNamedAndHoldsUpNothing) {
  PutLog("cut.jsonl", Transcript({"ls"}) + "\n{cut\n[]\n");
  PutLog("empty.jsonl", "");
  PutLog("other.jsonl", "{\"a\": 1}\n");
  PutLog("spy.jsonl", SpyRecord("codex", "ls") + "{}\n");
  const Tally tally = Audited();
  EXPECT_EQ(tally.calls, 2U);
  EXPECT_EQ(tally.files, 3U);
  EXPECT_EQ(UnreadOf(tally),
            (Strings{"cut.jsonl: 2 records, the first at line 3",
                     "other.jsonl: it is no transcript or spy log that hookgate knows",
                     "spy.jsonl: 1 record, the first at line 2"}));
}

TEST_F(Audits, ARecordMaySpanLinesOrBeCompressed) {
  PutLog("session-1.json", Dump(Data::parse(Transcript({"ls"})), 2));
  PutLog("b.jsonl", Transcript({"make"}));
  Shell("zstd -q --rm ../logs/b.jsonl");
  EXPECT_EQ(Audited().calls, 2U);
  SetVariable("PATH", project);
  EXPECT_EQ(UnreadOf(Audited()),
            Strings{"b.jsonl.zst: to read it takes the program `zstd`, which is not installed"});
}

TEST_F(Audits, ADatabaseIsReadPastItsFirstPageAndLeftAsItWas) {
  PutLog("notes.db", "not a database, although it is named like one");
  Put("make.sql", R"(
      CREATE TABLE sessions (id, working_dir);
      CREATE TABLE messages (session_id, role, content_json, created_timestamp);
      INSERT INTO sessions VALUES (1, ')" +
                      project + R"(');
      INSERT INTO messages SELECT 1, 'assistant', '[]', 0 FROM generate_series(1, 2000);
      INSERT INTO messages VALUES (1, 'assistant', '[{"type": "toolRequest", "id": "a", "toolCall":
          {"value": {"name": "shell", "arguments": {"command": "git reset --hard"}}}}]', 1767607200);)");
  Shell("sqlite3 '../logs/a#1?.db' <make.sql; sqlite3 ../logs/other.db 'CREATE TABLE a (b)'");
  const std::string before = Shell("cksum ../logs/*");
  const Tally tally = Audited();
  EXPECT_EQ(tally.Headline(), "1 call in 1 file, from 2026-01-05 to 2026-01-05");
  EXPECT_EQ(tally.stops.at(0).examples.at(0).harness, "goose");
  EXPECT_TRUE(Mentions(UnreadOf(tally).at(0), "notes.db: sqlite3: "));
  EXPECT_EQ(UnreadOf(tally).at(1), "other.db: it is no database of a harness that hookgate knows");
  EXPECT_EQ(Shell("cksum ../logs/*"), before);
}

TEST(AuditReport, ShortensTheListOfUnreadFilesOnlyInItsText) {
  Tally tally;
  for (int number = 1; number <= 21; ++number)
    tally.unread.push_back({"file-" + std::to_string(number), "gone"});
  const Report report = ReportOf(tally);
  EXPECT_TRUE(report.text.ends_with("file-20: gone\n  --format json names the rest.\n"));
  EXPECT_EQ(report.data["unparsed"].size(), 21U);
}

TEST(AuditPage, OfNothingIsStillAPage) {
  const std::string page = PageOf({});
  EXPECT_TRUE(page.starts_with("<html"));
  EXPECT_TRUE(Mentions(page, "No rule objects to any call."));
  EXPECT_FALSE(Mentions(page, "By day"));
}

TEST(AuditPage, KeepsEveryTextAsText) {
  const std::string markup = "<script>\"&\xff";
  Tally tally;
  Stops& stops = tally.stops.emplace_back();
  stops.name = stops.reason = markup;
  stops.examples = {{.project = markup, .command = markup}};
  tally.unread = {{markup, markup}};
  const std::string page = PageOf(tally);
  EXPECT_TRUE(Mentions(page, "&lt;script&gt;&quot;&amp;"));
  EXPECT_FALSE(Mentions(page, "<script"));
  EXPECT_FALSE(Mentions(page, "\xff"));
}

TEST(AuditPage, ChartsTheLastYearWithItsEmptyDays) {
  Tally tally;
  tally.days = {{absl::CivilDay(2020, 1, 1), {.calls = 100}},
                {absl::CivilDay(2026, 1, 1), {.calls = 4}},
                {absl::CivilDay(2026, 1, 3), {.calls = 1}}};
  const std::string page = PageOf(tally);
  EXPECT_TRUE(Mentions(page, "Up to 4 calls a day"));
  EXPECT_TRUE(Mentions(page, R"(height:0.0%" title="2026-01-02: 0 calls")"));
  EXPECT_TRUE(Mentions(page, R"(height:25.0%" title="2026-01-03: 1 call")"));
  EXPECT_TRUE(Mentions(page, "<small>2025-01-03</small>"));
}

}  // namespace
}  // namespace hookgate
