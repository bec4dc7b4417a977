#include <gtest/gtest.h>

#include "cli/sync/sync.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

class SyncedFiles : public InHome {
 protected:
  Result<Report> Synced(std::string_view toml, const SyncOptions& options) const {
    return SyncHarnesses(options, LoadConfig({.file = Put("../sync.toml", toml)}, "").OrAbort());
  }

  // The entry of the report for that harness.
  Data SyncedOne(const std::string& harness, std::string_view toml) const {
    return Synced(toml, {.harnesses = {harness}}).OrAbort().data["results"][0];
  }

  static constexpr char kLists[] = "allowed_tools = ['a']\ndenied_tools = ['d']\n";
  static constexpr char kHook[] =
      "[[hooks]]\ncommand = 'check {harness}'\nmatcher = 'Bash'\ntimeout = 5\n";
};

TEST_F(SyncedFiles, ListsGoWhereEachHarnessKeepsThem) {
  Synced(kLists, {.harnesses = {"claude-code", "crush", "gemini"}}).OrAbort();
  EXPECT_TRUE(IsJson(JsonOf(".claude/settings.json"),
                     R"({"permissions": {"allow": ["a"], "deny": ["d"]}})"));
  EXPECT_TRUE(
      IsJson(JsonOf("crush.json"),
             R"({"permissions": {"allowed_tools": ["a"]}, "options": {"disabled_tools": ["d"]}})"));
  EXPECT_TRUE(IsJson(JsonOf(".gemini/settings.json"),
                     R"({"tools": {"allowed": ["a"], "exclude": ["d"]}})"));
}

TEST_F(SyncedFiles, AListWithNoPlaceIsReported) {
  const Data result = SyncedOne("codex", kLists);
  EXPECT_EQ(result["status"], "skipped");
  EXPECT_TRUE(IsJson(result["unmapped"], R"(["allowed_tools", "denied_tools"])"));
  EXPECT_TRUE(std::filesystem::is_empty(project));
}

TEST_F(SyncedFiles, CursorGetsBothListsOrNone) {
  EXPECT_EQ(SyncedOne("cursor", "")["status"], "skipped");
  SyncedOne("cursor", "denied_tools = ['d']");
  EXPECT_TRUE(
      IsJson(JsonOf(".cursor/cli.json"), R"({"permissions": {"allow": [], "deny": ["d"]}})"));
}

TEST_F(SyncedFiles, AHarnesssOwnListReplacesTheOneAtTheTop) {
  SyncedOne("qwen:v", std::string(kLists) + R"(
      [harness.qwen]
      settings = {theme = "dark", permissions = "not a table"}
      variant.v.allowed_tools = ["own"])");
  EXPECT_TRUE(IsJson(JsonOf(".qwen/settings.json"),
                     R"({"theme": "dark", "permissions": {"allow": ["own"], "deny": ["d"]}})"));
}

TEST_F(SyncedFiles, TheUsersEntriesStayAndASecondRunChangesNothing) {
  Put(".crush.json", "{\n\t\"theirs\":  1,\n\t\"permissions\": {\"allowed_tools\": [\"t\"]}\n}\n");
  EXPECT_EQ(SyncedOne("crush", kLists)["status"], "updated");
  const std::string text = TextOf(".crush.json");
  EXPECT_TRUE(Mentions(text, "{\n\t\"theirs\":  1,\n"));
  EXPECT_TRUE(IsJson(JsonOf(".crush.json")["permissions"], R"({"allowed_tools": ["t", "a"]})"));
  EXPECT_EQ(SyncedOne("crush", kLists)["status"], "unchanged");
  EXPECT_EQ(TextOf(".crush.json"), text);
  EXPECT_FALSE(std::filesystem::exists("crush.json"));
}

TEST_F(SyncedFiles, AHookHasEachHarnesssFormAndUnitOfTime) {
  Synced(kHook, {.harnesses = {"claude-code", "gemini", "copilot"}}).OrAbort();
  EXPECT_TRUE(IsJson(JsonOf(".claude/settings.json")["hooks"]["PreToolUse"], R"([{"matcher": "Bash",
      "hooks": [{"type": "command", "command": "check claude-code", "timeout": 5}]}])"));
  EXPECT_EQ(JsonOf(".gemini/settings.json")["hooks"]["BeforeTool"][0]["hooks"][0]["timeout"], 5000);
  EXPECT_TRUE(IsJson(JsonOf(".github/hooks/oneharness.json"), R"({"version": 1, "hooks": {
      "preToolUse": [{"type": "command", "bash": "check copilot", "powershell": "check copilot"}]}})"));
}

TEST_F(SyncedFiles, CursorGetsAHookForEachOfItsEvents) {
  SyncedOne("cursor", kHook);
  const Data hooks = JsonOf(".cursor/hooks.json")["hooks"];
  EXPECT_EQ(hooks.size(), 4U);
  for (const Data& entries : hooks)
    EXPECT_EQ(ColumnOf(entries, "command"), Strings{"check cursor"});
}

TEST_F(SyncedFiles, AHookIsOnlyForTheHarnessesThatItNames) {
  const std::string toml = std::string(kHook) + "harnesses = ['codex']";
  EXPECT_EQ(SyncedOne("codex", toml)["hooks"].size(), 1U);
  EXPECT_EQ(SyncedOne("qwen", toml)["hooks"].size(), 0U);
}

TEST_F(SyncedFiles, APluginHoldsOneHook) {
  const Data result = SyncedOne("opencode", "hooks = [{command = 'first'}, {command = 'second'}]");
  const Strings files = ColumnOf(result["hooks"], "file");
  ASSERT_EQ(files, (Strings{project + "/.opencode/plugin/oneharness.js",
                            project + "/.opencode/plugin/oneharness-2.js"}));
  EXPECT_TRUE(Mentions(TextOf(files[0]), "\"first\""));
  EXPECT_TRUE(Mentions(TextOf(files[1]), "\"second\""));
}

TEST_F(SyncedFiles, AManifestIsWrittenOnlyIfThereIsNone) {
  const std::string toml = std::string(kHook) + "plugin_name = 'ours'";
  SyncedOne("goose", toml);
  EXPECT_EQ(JsonOf(".agents/plugins/ours/plugin.json")["name"], "ours");
  const std::string manifest = Put(".agents/plugins/ours/plugin.json", R"({"name": "edited"})");
  SyncedOne("goose", toml);
  EXPECT_EQ(TextOf(manifest), R"({"name": "edited"})");
}

TEST_F(SyncedFiles, ACheckWritesNothingAndFailsWhileAFileWouldChange) {
  const SyncOptions check{.harnesses = {"qwen"}, .checks = true};
  EXPECT_FALSE(Synced(kLists, check).OrAbort().ok);
  EXPECT_TRUE(std::filesystem::is_empty(project));
  SyncedOne("qwen", kLists);
  EXPECT_TRUE(Synced(kLists, check).OrAbort().ok);
}

TEST_F(SyncedFiles, OneFileThatCannotBeEditedStopsAll) {
  const std::string broken = Put(".qwen/settings.json", "{");
  EXPECT_TRUE(Mentions(MessageOf(Synced(kLists, {.harnesses = {"claude-code", "qwen"}})),
                       "cannot edit " + broken));
  EXPECT_FALSE(std::filesystem::exists(".claude"));
  EXPECT_EQ(TextOf(broken), "{");
}

TEST_F(SyncedFiles, AFileThatTheHarnessWouldNotLoadIsRefused) {
  Put(".claude/settings.json", "// A comment\n{}");
  EXPECT_TRUE(Mentions(MessageOf(Synced(kLists, {.harnesses = {"claude-code"}})),
                       "claude-code would not load"));
}

TEST_F(SyncedFiles, GlobalWritesOnlyHooksAndOnlyInTheHome) {
  const SyncOptions global{.harnesses = {"claude-code"}, .is_global = true};
  EXPECT_TRUE(Mentions(MessageOf(Synced(kLists, global)), "--global writes only hooks"));
  Synced(kHook, global).OrAbort();
  EXPECT_TRUE(Mentions(TextOf(home + "/.claude/settings.json"), "check claude-code"));
  EXPECT_TRUE(std::filesystem::is_empty(project));
  SetVariable("HOME", "");
  EXPECT_EQ(MessageOf(Synced(kHook, global)), "--global needs HOME");
}

TEST_F(SyncedFiles, TheFlagsThenTheConfigurationChooseTheHarnesses) {
  const auto chosen = [&](const char* toml, const Strings& flags) {
    return ColumnOf(Synced(toml, {.harnesses = flags}).OrAbort().data["results"], "harness");
  };
  EXPECT_EQ(chosen("harnesses = ['codex']", {"goose"}), Strings{"goose"});
  EXPECT_EQ(chosen("harnesses = ['codex']", {}), Strings{"codex"});
  EXPECT_EQ(std::ranges::count(chosen("", {}), "gemini"), 0);
  EXPECT_EQ(std::ranges::count(chosen("[harness.gemini]", {}), "gemini"), 1);
  EXPECT_TRUE(Mentions(MessageOf(Synced("", {.harnesses = {"nobody"}})), "unknown harness"));
  EXPECT_TRUE(Mentions(MessageOf(Synced("", {.harnesses = {"codex:v"}})), "unknown variant"));
}

}  // namespace
}  // namespace hookgate
