#include <gtest/gtest.h>
#include <re2/re2.h>

#include <thread>

#include "cli/history/format.h"
#include "cli/history/named_session.h"
#include "cli/history/places.h"
#include "cli/history/queries.h"
#include "cli/history/reader.h"
#include "cli/history/upkeep.h"
#include "cli/history/writer.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

// As versions before 1.0 wrote it.
constexpr char kOldHistoryLine[] =
    R"({"name":"old","timestamp":"2025-01-01T00:00:00Z","harness":"codex","status":"ok",)"
    R"("events":[{"index":0,"name":"Bash"}]})";

TEST(HistoryNames, AreSafeInAPath) {
  EXPECT_EQ(ProjectSlug("/home/dev/My app_1.0/"), "home-dev-My-app_1.0");
  EXPECT_EQ(ProjectSlug("/caf\xe9/x"), "caf-x");
  EXPECT_EQ(ProjectSlug("/"), "root");
  EXPECT_EQ(NameSlug("../Fix  THE bug!"), "fix-the-bug");
  EXPECT_EQ(NameSlug("漢字"), "session");
  EXPECT_EQ(NameSlug(std::string(47, 'a') + " b"), std::string(47, 'a'));
  EXPECT_EQ(NameAfter("1 2 3 4 5 6 7"), "1-2-3-4-5-6");
}

TEST(HistoryLines, ARunsIdIsANewUuidOfVersion7) {
  const std::string id = NewRunId();
  EXPECT_TRUE(
      RE2::FullMatch(id, "[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"))
      << id;
  EXPECT_NE(NewRunId(), id);
}

TEST(HistoryLines, AnOldLineBecomesItsEventsAndARunWithAnIdFromItsPlace) {
  const Data old = Data::parse(kOldHistoryLine);
  const std::vector<Data> lines = CurrentLines(old, "a:1");
  ASSERT_EQ(ColumnOf(lines, "type"), (Strings{"event", "run"}));
  EXPECT_EQ(lines[0]["run_id"], lines[1]["history_id"]);
  EXPECT_EQ(lines[0]["event"]["name"], "Bash");
  EXPECT_EQ(lines[1]["harness_id"], "codex");
  EXPECT_FALSE(lines[1].contains("events"));
  EXPECT_EQ(CurrentLines(old, "a:1"), lines);
  EXPECT_NE(CurrentLines(old, "a:2").at(1)["history_id"], lines[1]["history_id"]);
  for (const Data& line : lines) EXPECT_EQ(CurrentLines(line, "b:1"), std::vector<Data>(1, line));
}

TEST(HistoryLines, WhatIsNoLineOfAHistoryGivesNone) {
  EXPECT_TRUE(CurrentLines(Data::array(), "").empty());
  for (const char* change : {R"({"status": 0})", R"({"type": "run"})", R"({"type": "event"})",
                             R"({"type": "later"})", R"({"events": [1]})"}) {
    Data line = Data::parse(kOldHistoryLine);
    line.update(Data::parse(change));
    EXPECT_TRUE(CurrentLines(line, "").empty()) << change;
  }
}

class Histories : public InHome {
 protected:
  HistoryWriter::Options OptionsFor(const std::string& name) const {
    return {.store = store, .project = "/app", .name = name, .labels = Data::object()};
  }

  static Data Codex() {
    return {{"harness", "codex"}, {"variant", nullptr}, {"harness_id", "codex"}};
  }

  // An entry of a report's `results`.
  static Data ResultWith(const char* changes = "{}") {
    Data result = Data::parse(R"({"model": null, "prompt": "hi", "permission_mode": "default",
        "status": "ok", "exit_code": 0, "duration_ms": 1, "telemetry": null, "text": "Done.",
        "text_source": null, "usage": null, "session_id": null, "failure_kind": null, "work": null,
        "error": null, "stderr": "", "stdout": "raw output", "events": []})");
    result.update(Data::parse(changes));
    return result;
  }

  // Writes a session of one run, and returns that run's id.
  std::string PutSession(const std::string& path, const char* name, int year) const {
    std::string id = NewRunId();
    const Data run = {{"type", "run"},      {"history_id", id},
                      {"name", name},       {"timestamp", std::to_string(year) + "-01-01"},
                      {"harness", "codex"}, {"variant", name},
                      {"status", "ok"},     {"prompt", path}};
    Put(store + "/" + path, Dump(run) + "\n");
    return id;
  }

  Strings IndexedPaths() const {
    Strings paths;
    const auto add = [&](std::string_view /*text*/, const Data& entry) {
      paths.push_back(entry.at("session_path"));
    };
    EXPECT_EQ(MessageOf(ReadJsonLines(store + kRunIndex, add)), "ok");
    return paths;
  }

  const std::string store = home + "/history";
};

TEST_F(Histories, TheStoreIsSharedWithOneharness) {
  EXPECT_EQ(StoreFolder("", "history").OrAbort(), home + "/.local/state/oneharness/history");
  EXPECT_EQ(StoreFolder("~/mine", "history").OrAbort(), home + "/mine");
  SetVariable("HOME", "");
  EXPECT_TRUE(Mentions(MessageOf(StoreFolder("", "history")), "nor HOME is set"));
  SetVariable("XDG_STATE_HOME", "/state");
  EXPECT_EQ(StoreFolder("", "sessions").OrAbort(), "/state/oneharness/sessions");
}

TEST_F(Histories, ARunIsKeptPrivatelyWithItsEventsAndWithoutItsRawOutput) {
  HistoryWriter writer(OptionsFor("first"));
  const Data run = writer.Begin(Codex());
  EXPECT_EQ(writer.file(), "");
  writer.Finish(run, ResultWith(R"({"events": [{"index": 0}]})"), /*was_streamed=*/false);
  EXPECT_TRUE(writer.file().starts_with(store + "/app/first-")) << writer.file();
  EXPECT_FALSE(Mentions(TextOf(writer.file()), "raw output"));
  EXPECT_EQ(Shell("find ../history -perm /077"), "");
  const Report shown = ShowHistory({store}, "first", false).OrAbort();
  EXPECT_EQ(shown.data.at(0)["history_id"], run["history_id"]);
  EXPECT_TRUE(IsJson(shown.data.at(0)["events"], R"([{"index": 0}])"));
  EXPECT_TRUE(Mentions(shown.text, "Done."));
  EXPECT_EQ(IndexedPaths(), HistoryScope{store}.Files());
}

TEST_F(Histories, AStreamedEventIsThereBeforeItsRunEndsAndOnlyOnceAfter) {
  HistoryWriter writer(OptionsFor("live"));
  const Data run = writer.Begin(Codex());
  writer.AddStreamedEvent(run, {{"index", 0}});
  const std::string id = std::filesystem::path(writer.file()).stem();
  EXPECT_TRUE(Mentions(ShowHistory({store}, id, false).OrAbort().text, "never ended, 1 event"));
  EXPECT_TRUE(ListHistory({store}, "").OrAbort().data.empty());
  writer.Finish(run, ResultWith(R"({"events": [{"index": 0}]})"), /*was_streamed=*/true);
  const Data records = ShowHistory({store}, id, false).OrAbort().data;
  ASSERT_EQ(ColumnOf(records, "status"), Strings{"ok"});
  EXPECT_EQ(records[0]["events"].size(), 1U);
}

TEST_F(Histories, ALineHasTheLowestVersionThatKnowsAllOfIt) {
  HistoryWriter writer(OptionsFor("versions"));
  Strings versions;
  for (const auto& [changes, version] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"stderr": "a warning"})", "1.1"},
           {R"({"failure_kind": "hook_never_fired"})", "1.1"},
           {R"({"telemetry": {"tool_ms": 1}})", "1.2"},
           {R"({"events": [{"timing_source": "stream"}]})", "1.2"},
           {R"({"status": "nonzero", "stderr": "failed"})", "1.3"},
           {R"({"status": "cancelled"})", "1.4"},
           {R"({"failure_kind": "session_not_found"})", "1.5"},
           {R"({"failure_kind": "input_too_large"})", "1.6"},
           {R"({"work": {}})", "1.7"},
           {R"({"failure_kind": "server_overloaded"})", "1.9"}}) {
    writer.Finish(writer.Begin(Codex()), ResultWith(changes), /*was_streamed=*/false);
    versions.emplace_back(version);
  }
  EXPECT_EQ(ColumnOf(ShowHistory({store}, "", false).OrAbort().data, "schema_version"), versions);
}

TEST_F(Histories, ThreadsAndALineThatWasCutLoseNoRun) {
  HistoryWriter writer(OptionsFor("busy"));
  const auto record = [&] { writer.Finish(writer.Begin(Codex()), ResultWith(), false); };
  record();
  std::ofstream(writer.file(), std::ios::app) << R"({"type":"ru)";
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) thread = std::thread(record);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(ListHistory({store}, "").OrAbort().data[0]["record_count"], 9);
  EXPECT_EQ(IndexedPaths().size(), 9U);
}

TEST_F(Histories, AStoreThatCannotBeWrittenCostsOneWarning) {
  Put(store, "a file");
  testing::internal::CaptureStderr();
  HistoryWriter writer(OptionsFor("lost"));
  writer.Finish(writer.Begin(Codex()), ResultWith(), /*was_streamed=*/false);
  const std::string said = testing::internal::GetCapturedStderr();
  EXPECT_TRUE(Mentions(said, "the history is not kept whole"));
  EXPECT_EQ(std::ranges::count(said, '\n'), 1);
  EXPECT_EQ(writer.file(), "");
}

TEST_F(Histories, APointerIsWrittenAsARunStartsAndOtherLinesAreCounted) {
  HistoryWriter::Options options = OptionsFor("pointed");
  options.labels = {{"team", "a"}};
  options.pointer_file =
      Put("pointers", "junk\n\n{\"schema_version\":\"2.0\",\"history_file\":\"a\"}");
  const Data run = HistoryWriter(options).Begin(Codex());
  const Data listed = ListPointers(options.pointer_file).OrAbort().data;
  EXPECT_EQ(listed["skipped"], 2);
  EXPECT_EQ(listed["pointers"].at(0)["history_id"], run["history_id"]);
  EXPECT_EQ(listed["pointers"].at(0)["labels"], options.labels);
  EXPECT_TRUE(ListPointers("missing").OrAbort().data["pointers"].empty());
}

TEST_F(Histories, AScopeHoldsOneProjectsSessions) {
  for (const char* path :
       {"app/b.jsonl", "app/a.jsonl", "app/notes.txt", "app2/c.jsonl", "d.jsonl"})
    Put(store + "/" + path, "");
  EXPECT_EQ((HistoryScope{store, "app"}.Files()), (Strings{"app/a.jsonl", "app/b.jsonl"}));
  EXPECT_EQ(HistoryScope{store}.Files().size(), 3U);
}

TEST_F(Histories, SessionsAreListedNewestFirstAndFoundByNameOrId) {
  PutSession("app/a.jsonl", "twice", 2021);
  PutSession("app/b.jsonl", "once", 2023);
  PutSession("app/c.jsonl", "twice", 2022);
  const std::string elsewhere = PutSession("other/d.jsonl", "far", 2024);
  const HistoryScope app{store, "app"};
  EXPECT_EQ(ColumnOf(ListHistory(app, "").OrAbort().data, "id"), (Strings{"b", "c", "a"}));
  EXPECT_EQ(ColumnOf(ListHistory(app, "twice").OrAbort().data, "id"), (Strings{"c", "a"}));
  const auto shown = [&](const std::string& wanted, bool all) {
    return ColumnOf(ShowHistory(app, wanted, all).OrAbort().data, "prompt");
  };
  EXPECT_EQ(shown("", true), Strings{"app/b.jsonl"});
  EXPECT_EQ(shown("a", false), Strings{"app/a.jsonl"});
  EXPECT_EQ(shown("twice", false), Strings{"app/c.jsonl"});
  EXPECT_EQ(shown("twice", true), (Strings{"app/c.jsonl", "app/a.jsonl"}));
  EXPECT_EQ(shown(elsewhere, false), Strings{"other/d.jsonl"});
  EXPECT_FALSE(ShowHistory(app, "far", false).OrAbort().ok);
}

TEST_F(Histories, TheIndexGetsWhatItLacksOnceAndInTheOrderOfTime) {
  PutSession("app/a.jsonl", "later", 2022);
  PutSession("app/b.jsonl", "earlier", 2021);
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(MessageOf(CompleteIndex(store)), "ok");
    EXPECT_EQ(IndexedPaths(), (Strings{"app/b.jsonl", "app/a.jsonl"}));
  }
  EXPECT_TRUE(Mentions(MessageOf(CompleteIndex(home + "/missing")), "cannot write to"));
}

TEST_F(Histories, ClearingTakesAProjectsFilesAndItsEntriesInTheIndex) {
  PutSession("app/a.jsonl", "here", 2021);
  PutSession("other/b.jsonl", "there", 2022);
  EXPECT_EQ(MessageOf(CompleteIndex(store)), "ok");
  EXPECT_EQ(ClearHistory({store, "app"}, /*deletes=*/false).OrAbort().data["would_remove"], 1);
  EXPECT_EQ(HistoryScope{store}.Files().size(), 2U);
  EXPECT_EQ(ClearHistory({store, "app"}, /*deletes=*/true).OrAbort().data["removed"], 1);
  EXPECT_FALSE(std::filesystem::exists(store + "/app"));
  EXPECT_EQ(IndexedPaths(), Strings{"other/b.jsonl"});
}

TEST_F(Histories, MigrationChangesNoRecordAndKeepsWhatItCannotRead) {
  const std::string file = Put(store + "/app/a.jsonl", std::string("{cut\n\n") + kOldHistoryLine);
  const std::string before = Dump(ShowHistory({store}, "old", false).OrAbort().data);
  const Data first = MigrateHistory(store).OrAbort().data["files"][0];
  EXPECT_EQ(first["records_migrated"], 1);
  EXPECT_EQ(first["skipped"], 1);
  EXPECT_TRUE(TextOf(file).starts_with("{cut\n{\"type\":\"event\""));
  EXPECT_TRUE(IsJson(ShowHistory({store}, "old", false).OrAbort().data, before));
  EXPECT_EQ(MigrateHistory(store).OrAbort().data["files"][0]["already_current"], 2);
}

TEST_F(Histories, ANamedSessionKeepsItsTokenAndItsFirstDate) {
  NamedSession session = OpenNamedSession(store, "/app", "My Work").OrAbort();
  EXPECT_EQ(session.file, store + "/app/my-work.json");
  EXPECT_EQ(session.token, "");
  session.harness = "codex";
  session.token = "abc";
  session.created = "2020-01-01T00:00:00Z";
  EXPECT_EQ(MessageOf(SaveNamedSession(session)), "ok");
  const NamedSession again = OpenNamedSession(store, "/app", "my-work").OrAbort();
  EXPECT_EQ((Strings{again.harness, again.token, again.created}),
            (Strings{"codex", "abc", session.created}));
  EXPECT_EQ(OpenNamedSession(store, "/other", "my-work").OrAbort().token, "");
}

TEST_F(Histories, ANamedSessionNeedsANameAndAWholeFile) {
  EXPECT_TRUE(Mentions(MessageOf(OpenNamedSession(store, "/app", "漢字")), "needs a letter"));
  EXPECT_EQ(MessageOf(OpenNamedSession(store, "/app", "Session")), "ok");
  for (const char* text : {"{", "[]", R"({"harness": "codex", "token": 1})"}) {
    const std::string file = Put(store + "/app/a.json", text);
    EXPECT_TRUE(Mentions(MessageOf(OpenNamedSession(store, "/app", "a")), file));
  }
}

TEST_F(Histories, LongNamesGetSocketsThatFitAndDiffer) {
  const std::string deep = "/" + std::string(60, 'd');
  const std::string start(46, 'n');
  const std::string first = OpenNamedSession(deep, "/app", start + "1").OrAbort().socket;
  EXPECT_LT(first.size(), 108U);
  EXPECT_NE(OpenNamedSession(deep, "/app", start + "2").OrAbort().socket, first);
  EXPECT_EQ(OpenNamedSession(deep, "/app", "a").OrAbort().socket, deep + "/control/a.sock");
}

}  // namespace
}  // namespace hookgate
