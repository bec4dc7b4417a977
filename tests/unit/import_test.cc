#include <gtest/gtest.h>
#include <re2/re2.h>

#include "cli/import/formats.h"
#include "cli/import/import.h"
#include "cli/import/permission.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

// Those of `subjects` that the regex at this JSON pointer of the match finds.
Strings FoundBy(const Permission& permission, const char* pointer, const Strings& subjects) {
  const RE2 regex(permission.match.at(Data::json_pointer(pointer)).get<std::string>());
  Strings found;
  for (const std::string& subject : subjects) {
    if (RE2::PartialMatch(subject, regex)) found.push_back(subject);
  }
  return found;
}

Strings LinesCovered(const Permission& permission, const Strings& lines) {
  return FoundBy(permission, "/run/line/regex", lines);
}

Strings EntriesOf(const Permissions& permissions) {
  Strings entries;
  for (const Permission& permission : permissions) entries.push_back(permission.entry);
  return entries;
}

// Why it is left out.
std::string WhyDropped(const Permission& permission) {
  return permission.match.is_null() ? permission.caveat : "it is kept";
}

Permission Listed(const char* harness, const char* list, const char* entry) {
  const Data settings = {{"permissions", {{list, Data::array({entry})}}}};
  return ReadPermissionLists(settings, harness, ".").OrAbort().at(0);
}

TEST(ImportPatterns, OnlyWildcardsAreSpecial) {
  const std::string odd = R"(a.b+(c)|[d]{1}^$\*?)";
  EXPECT_TRUE(RE2::FullMatch(odd, LiteralRegex(odd)));
  EXPECT_EQ(WildcardRegex("a.*?", /*has_marks=*/true), R"(a\..*.)");
  EXPECT_EQ(WildcardRegex("a.*?", /*has_marks=*/false), R"(a\..*\?)");
}

TEST(ImportPatterns, ALastStarAlsoStandsForNoArguments) {
  const Strings lines = {"git", "git log", "gitk", "sudo git log"};
  EXPECT_EQ(LinesCovered(ForCommand({}, "git *"), lines), (Strings{"git", "git log"}));
  EXPECT_EQ(LinesCovered(ForCommand({}, " git "), lines), Strings{"git"});
  EXPECT_EQ(WhyDropped(ForCommand({}, " ")), "it names no command");
}

TEST(ImportPatterns, ShellSyntaxIsNeverApprovedButIsStillStopped) {
  for (const char* pattern : {"./x.sh", "a | b", "A=1 make", "cat ~/a", "echo $HOME", "echo 'a'"})
    EXPECT_TRUE(Mentions(WhyDropped(ForCommand({"", Stance::kApprove}, pattern)), "plain words"));
  const Permission stop = ForCommand({}, "/bin/rm *");
  EXPECT_EQ(FoundBy(stop, "/0/run/line/regex", {"rm a", "rmdir a"}), Strings{"rm a"});
  EXPECT_EQ(FoundBy(stop, "/1/input/command/regex", {"ls; /bin/rm a", "ls /bin/rm"}),
            Strings{"ls; /bin/rm a"});
}

TEST(ImportPatterns, AnApprovedDomainIsNarrowAndAStoppedOneWide) {
  const Strings urls = {"https://a.example/x", "HTTP://A.EXAMPLE:80",   "https://me@a.example./",
                        "ftp://a.example",     "https://w.a.example/",  "https://a.example.test/",
                        "https://aXexample/",  "https://a.example@test"};
  EXPECT_EQ(FoundBy(ForDomain({"", Stance::kApprove}, "a.example", false), "/url/regex", urls),
            Strings(urls.begin(), urls.begin() + 2));
  EXPECT_EQ(FoundBy(ForDomain({}, "a.example", false), "/url/regex", urls),
            Strings(urls.begin(), urls.begin() + 4));
  EXPECT_EQ(FoundBy(ForDomain({}, "a.example", true), "/url/regex", urls),
            Strings(urls.begin(), urls.begin() + 5));
  EXPECT_EQ(FoundBy(ForDomain({}, "*.a.example", false), "/url/regex", urls), Strings{urls[4]});
}

TEST(ImportPatterns, ApprovedFilesStayInTheProjectAndOutOfTheShell) {
  const Permission approval = ForFiles({"", Stance::kApprove}, "write", "", true);
  EXPECT_TRUE(IsJson(approval.match, R"({"kind": "write", "in_project": true})"));
  EXPECT_TRUE(IsJson(approval.unless, R"({"kind": "shell"})"));
  const Permission stop = ForFiles({}, "read", "/etc/*", true);
  EXPECT_TRUE(IsJson(stop.match["path"], R"({"glob": "/etc/*", "regex": "^/etc/"})"));
  EXPECT_TRUE(stop.unless.is_null());
}

TEST(ImportLists, StopsComeFirstAndSettingsAreNamed) {
  const Data settings = Data::parse(R"({
      "permissions": {"allow": ["A"], "defaultMode": "plan", "ask": ["B"], "deny": ["C"]},
      "tools": {"allowed": ["D"], "exclude": ["E"], "core": []}})");
  EXPECT_EQ(EntriesOf(ReadPermissionLists(settings, "qwen", ".").OrAbort()),
            (Strings{"tools.core", "C", "E", "B", "A", "D", "permissions.defaultMode"}));
}

TEST(ImportLists, EachHarnessReadsACommandInItsOwnWay) {
  const Strings lines = {"make", "make all", "make clean"};
  EXPECT_EQ(LinesCovered(Listed("claude-code", "allow", "Bash(make)"), lines), Strings{"make"});
  EXPECT_EQ(LinesCovered(Listed("claude-code", "allow", "Bash(make:*)"), lines), lines);
  EXPECT_EQ(LinesCovered(Listed("qwen", "allow", "Bash(make)"), lines), lines);
  EXPECT_EQ(LinesCovered(Listed("cursor", "allow", "Shell(make:cl*)"), lines),
            Strings{"make clean"});
  EXPECT_EQ(Listed("claude-code", "deny", "Bash").match["run"]["line"]["glob"], "*");
}

TEST(ImportLists, EachHarnessReadsAPathInItsOwnWay) {
  EXPECT_EQ(Listed("claude-code", "deny", "Read(/src/**)").match["path"]["glob"], "./src/**");
  EXPECT_EQ(Listed("claude-code", "deny", "Read(//etc/**)").match["path"]["glob"], "/etc/**");
  EXPECT_EQ(Listed("cursor", "deny", "Read(/etc/**)").match["path"]["glob"], "/etc/**");
  EXPECT_EQ(Listed("qwen", "allow", "Read(a.txt)").match["path"]["glob"], "./a.txt");
}

TEST(ImportLists, OneFileToolIsNotApprovedForAllOfItsKind) {
  EXPECT_TRUE(IsJson(Listed("claude-code", "allow", "Write").match, R"({"tool": "Write"})"));
  EXPECT_TRUE(Mentions(WhyDropped(Listed("claude-code", "allow", "Write(a)")), "more tools"));
  EXPECT_TRUE(Mentions(Listed("claude-code", "deny", "Write(a)").caveat, "may stop more"));
}

TEST(ImportLists, AServerStandsForItsTools) {
  const Strings tools = {"mcp__docs__find", "mcp__docs2__find", "mcp__docs__drop"};
  EXPECT_EQ(FoundBy(Listed("claude-code", "allow", "mcp__docs"), "/tool_regex", tools),
            (Strings{tools[0], tools[2]}));
  EXPECT_EQ(FoundBy(Listed("cursor", "deny", "Mcp(docs:find)"), "/tool_regex", tools),
            (Strings{tools[0], tools[1]}));
  EXPECT_TRUE(Mentions(WhyDropped(Listed("cursor", "allow", "Mcp(docs:find)")), "the server"));
}

TEST(ImportLists, WhatCannotBeCarriedSaysWhy) {
  EXPECT_EQ(WhyDropped(Listed("claude-code", "deny", "Bash(rm")), "its parenthesis is not closed");
  EXPECT_EQ(WhyDropped(Listed("claude-code", "deny", "WebFetch(a)")), "it lacks `domain:`");
  EXPECT_TRUE(Mentions(WhyDropped(Listed("claude-code", "deny", "Agent(Plan)")), "specifier"));
}

TEST(ImportCodex, ReadsChoicesQuotesAndComments) {
  const Permissions rules = ReadCodexRules(R"(
      # prefix_rule(["ignored"])
      prefix_rule(["git", ['log', """a.b"""]],)
      host_executable(name = "git")
      prefix_rule(pattern = ["rm"], decision = "forbidden", justification = "Say \"no\".")
  )")
                                .OrAbort();
  ASSERT_EQ(EntriesOf(rules),
            (Strings{R"(["rm"])", R"(["git",["log","a.b"]])", "host_executable on line 4"}));
  EXPECT_EQ(rules[0].message, "Say \"no\".");
  EXPECT_EQ(LinesCovered(rules[1], {"git log -1", "git a.b", "git aXb", "git logs"}),
            (Strings{"git log -1", "git a.b"}));
}

TEST(ImportCodex, AProgramsFolderWidensOnlyAStop) {
  const Permissions rules =
      ReadCodexRules(R"(prefix_rule(["/bin/ls"]) prefix_rule(["/bin/rm"], decision="prompt"))")
          .OrAbort();
  EXPECT_EQ(LinesCovered(rules.at(0), {"rm a"}), Strings{"rm a"});
  EXPECT_TRUE(Mentions(WhyDropped(rules.at(1)), "a program's folder"));
}

TEST(ImportCodex, NamesTheLineOfWhatItCannotRead) {
  for (const char* text : {"\nx = 1", "\nprefix_rule([X])", "\nprefix_rule([\"a\\",
                           "\nprefix_rule([[[[\"a\"]]]])", "\nprefix_rule([\"a\"] [\"b\"])"})
    EXPECT_TRUE(Mentions(MessageOf(ReadCodexRules(text)), "line 2: only calls"));
  EXPECT_EQ(MessageOf(ReadCodexRules("prefix_rule([])")), "line 1: its pattern is empty");
  EXPECT_TRUE(Mentions(MessageOf(ReadCodexRules("prefix_rule(['a'], decision='no')")), "none of"));
}

Permission GeminiRule(const std::string& decision, const std::string& keys) {
  return ReadGeminiPolicy("[[rule]]\ndecision = '" + decision + "'\n" + keys).OrAbort().at(0);
}

TEST(ImportGemini, GoesByPriorityAndThenByStrictness) {
  const Result<Permissions> rules = ReadGeminiPolicy(R"(
      rule = [{toolName = ["a", "b"], decision = "allow"}, {toolName = "c", decision = "deny"},
              {toolName = "d", decision = "allow", priority = 5}]
      safety_checker = [])");
  EXPECT_EQ(EntriesOf(*rules), (Strings{"safety_checker", "d", "c", "a", "b"}));
}

TEST(ImportGemini, ReadsRegexesPrefixesAndServers) {
  EXPECT_EQ(LinesCovered(GeminiRule("deny", "commandRegex = 'a|b'"), {"b c", "c b"}),
            Strings{"b c"});
  EXPECT_EQ(LinesCovered(GeminiRule("allow", "commandPrefix = 'ls *'"), {"ls *", "ls a"}),
            Strings{"ls *"});
  EXPECT_EQ(GeminiRule("deny", "mcpName = 'db'").match["tool_regex"], "^mcp_db_.*$");
  EXPECT_TRUE(Mentions(WhyDropped(GeminiRule("deny", "commandRegex = 'a$'")), "the JSON"));
  EXPECT_EQ(WhyDropped(GeminiRule("deny", "")), "it names no tool");
}

TEST(ImportGemini, AConditionEndsAnApprovalAndNeverAStop) {
  const std::string keys = "toolName = 'a'\nmodes = ['plan']";
  EXPECT_EQ(WhyDropped(GeminiRule("allow", keys)), "a hook cannot test `modes`");
  EXPECT_TRUE(IsJson(GeminiRule("ask_user", keys).match, R"({"tool": "a"})"));
  EXPECT_EQ(WhyDropped(GeminiRule("allow", "toolName = 'a'\nmodes = []")), "it is kept");
}

TEST(ImportGemini, RefusesWhatIsNoPolicy) {
  EXPECT_TRUE(Mentions(MessageOf(ReadGeminiPolicy("\n[[rule")), "line 2"));
  EXPECT_EQ(MessageOf(ReadGeminiPolicy("rule = [1]")), "it has no [[rule]]");
}

Permission OpenCodeEntry(const char* tool, const char* pattern, const char* word) {
  return ReadOpenCodePermission({{"permission", {{tool, {{pattern, word}}}}}}).OrAbort().at(0);
}

TEST(ImportOpenCode, TheLastEntryComesFirstInEachOfItsForms) {
  const Data settings = Data::parse(R"({"tools": {"write": false}, "permission": "ask", "agent": {},
      "permissions": [{"action": "shell", "resource": "ls", "effect": "allow"}]})");
  EXPECT_EQ(EntriesOf(ReadOpenCodePermission(settings).OrAbort()),
            (Strings{"shell: ls", "*: *", "edit: *", "agent"}));
  EXPECT_TRUE(Mentions(MessageOf(ReadOpenCodePermission({{"permission", "maybe"}})), "`maybe`"));
}

TEST(ImportOpenCode, AStarCrossesFolders) {
  EXPECT_EQ(OpenCodeEntry("edit", "src/*.c", "deny").match["path"]["glob"], "./src/**/*.c");
  EXPECT_EQ(FoundBy(OpenCodeEntry("read", "~/a*/key", "deny"), "/path/regex",
                    {"/home/u/a/b/key", "/home/u/b/key"}),
            Strings{"/home/u/a/b/key"});
  EXPECT_TRUE(Mentions(OpenCodeEntry("read", "a*/key", "allow").caveat, "approves less"));
}

TEST(ImportOpenCode, WhatNoRuleCanSeeIsDropped) {
  for (const char* tool : {"external_directory", "doom_loop", "grep", "webfetch"})
    EXPECT_EQ(WhyDropped(OpenCodeEntry(tool, "a", "deny")), "no rule can match what it names");
  EXPECT_EQ(OpenCodeEntry("webfetch", "*", "deny").match["kind"], "fetch");
}

TEST(ImportSafetyNet, FlagsAndOperandsAreAlternatives) {
  const Result<Permissions> rules = ReadSafetyNetRules(Data::parse(R"({"rules": [
      {"name": "a", "command": "git", "match": {"command_path": ["remote", "add"],
                                                "any_args": ["-f", "-"], "exclude_args": ["-n"]}},
      {"name": "b", "command": "npm", "subcommand": "publish", "block_args": ["publish"]}]})"));
  EXPECT_TRUE(IsJson(rules->at(0).match, R"([
      {"run": {"program": "git", "subcommand": "remote add", "flags": ["-f"]}},
      {"run": {"program": "git", "subcommand": "remote add", "operand": {"equals": ["-"]}}}])"));
  EXPECT_TRUE(IsJson(rules->at(0).unless[0]["run"]["flags"], R"(["-n"])"));
  EXPECT_TRUE(
      IsJson(rules->at(1).match, R"({"run": {"program": "npm", "subcommand": "publish"}})"));
  EXPECT_TRUE(Mentions(MessageOf(ReadSafetyNetRules(Data::parse(R"({"rules": ["team"]})"))),
                       "import team/rulebook.json"));
}

class ImportFiles : public InHome {
 protected:
  Result<Report> Imported(const std::string& name, std::string_view text) const {
    return ImportPermissions(Put(name, text), "");
  }
};

TEST_F(ImportFiles, ThePathAndTheContentTellTheFormat) {
  struct Sample {
    const char* name;
    const char* text;
    const char* format;
  };
  for (const auto& [name, text, format] : std::initializer_list<Sample>{
           {"a.json", R"({"permissions": {}})", "claude-code"},
           {".qwen/a.json", R"({"permissions": {}})", "qwen"},
           {"cli.json", R"({"permissions": {}})", "cursor"},
           {"a.json", R"-({"permissions": {"deny": ["Shell(rm)"]}})-", "cursor"},
           {"opencode.json", "{}", "opencode"},
           {"a.json", R"({"rules": []})", "cc-safety-net"},
           {"a", "prefix_rule(['a'])", "codex"},
           {"a", "[[rule]]\ndecision = 'deny'", "gemini"}})
    EXPECT_EQ(Imported(name, text).OrAbort().data["format"], format) << name << text;
  EXPECT_EQ(ImportPermissions(Put("a.json", "{}"), "qwen").OrAbort().data["format"], "qwen");
}

TEST_F(ImportFiles, TheTextIsTheRulesFileLessWhatAnEarlierRuleHides) {
  const Result<Report> report = Imported(
      "a.json",
      R"-({"permissions": {"deny": ["Task", "Bash(a,])",], /* , ] */ "allow": ["Task"]}})-");
  EXPECT_TRUE(IsJson(report->data["file"], report->text));
  const Data& rules = report->data["file"]["rules"];
  ASSERT_EQ(rules.size(), 2U);
  EXPECT_TRUE(IsJson(rules[0]["match"], R"({"tool": "Task"})"));
  EXPECT_TRUE(Mentions(Dump(rules[1]["action"].at("deny")), "`Bash(a,])`"));
}

TEST_F(ImportFiles, ALostStopTakesTheApprovalsThatMightReachItsCalls) {
  const Result<Report> report = Imported("a.json", R"-({"permissions": {
      "deny": ["Grep(secret)"], "allow": ["Read(a)", "Bash(ls)", "Edit(a)"]}})-");
  EXPECT_EQ(ColumnOf(report->data["inexact"], "entry"),
            (Strings{"Grep(secret)", "Read(a)", "Bash(ls)"}));
  ASSERT_EQ(report->data["file"]["rules"].size(), 1U);
  EXPECT_EQ(report->data["file"]["rules"][0]["match"]["kind"], "write");
}

TEST_F(ImportFiles, AnInvalidRuleIsLeftOutAndNamed) {
  const Result<Report> report = Imported("a.toml", "[[rule]]\ndecision='deny'\ncommandRegex='('");
  EXPECT_TRUE(report->data["file"]["rules"].empty());
  EXPECT_TRUE(Mentions(Dump(report->data["inexact"]), "it makes no valid rule"));
}

TEST_F(ImportFiles, InTheUsersOwnFileAPathStartsAtItsFolder) {
  EXPECT_TRUE(
      Mentions(Imported("../.claude/settings.json", R"-({"permissions": {"deny": ["Read(/a)"]}})-")
                   .OrAbort()
                   .text,
               R"("glob":"~/.claude/a")"));
}

TEST_F(ImportFiles, BadInputIsAnErrorThatNamesTheFile) {
  for (const char* text : {"", "[]", R"({"permissions": {"deny": [1]}})", R"({"rules": [{}]})",
                           R"({"permission": {"bash": 1}})"})
    EXPECT_TRUE(Mentions(MessageOf(Imported("a.json", text)), "cannot import " + project));
  EXPECT_TRUE(Mentions(MessageOf(ImportPermissions("missing", "")), "missing"));
  EXPECT_TRUE(Mentions(MessageOf(Imported("a.json", std::string("\xff\xfe{\0}\0", 6))), "UTF-16"));
  const Data many = {{"permissions", {{"deny", Strings(5001, "A")}}}};
  EXPECT_TRUE(Mentions(MessageOf(Imported("a.json", Dump(many))), "5,000 entries"));
}

}  // namespace
}  // namespace hookgate
