#include <gtest/gtest.h>

#include "base/text.h"
#include "rules/image/compile.h"
#include "rules/load.h"
#include "tests/reference.h"

namespace hookgate {
namespace {

using Subjects = std::initializer_list<const char*>;

// `rule` is the members of a rule, other than its action.
bool Matches(std::string_view rule, std::string_view action, std::string_view subject, Kind kind) {
  Arena arena;
  const Result<Ruleset> ruleset = LoadRuleset(
      Concat({R"({"rules":[{)", rule, R"(,"action":{")", action, R"(":{"message":""}}}]})"}),
      ImpliedPacks::kNone, arena);
  EXPECT_TRUE(ruleset) << ruleset.error().message;
  const Result<CompiledImage> compiled = CompileImage(*ruleset);
  Image image(compiled->bytes);
  SampleCall sample(subject, kind);
  const std::vector<int32_t> hits = ImageHits(image, sample.facts);
  EXPECT_EQ(hits, ReferenceHits(*ruleset, sample.facts, image.root().tests_units)) << subject;
  return !hits.empty();
}

void ExpectMatches(std::string_view rule, Subjects matching, Subjects passing,
                   Kind kind = Kind::kShell, std::string_view action = "deny") {
  for (const char* subject : matching)
    EXPECT_TRUE(Matches(rule, action, subject, kind)) << rule << " on " << subject;
  for (const char* subject : passing)
    EXPECT_FALSE(Matches(rule, action, subject, kind)) << rule << " on " << subject;
}

void ExpectRun(std::string_view run, Subjects matching, Subjects passing) {
  ExpectMatches(Concat({R"("match":{"run":{)", run, "}}"}), matching, passing);
}

void ExpectGlob(std::string_view glob, Subjects matching, Subjects passing) {
  ExpectMatches(Concat({R"("match":{"path":{"glob":")", glob, R"("}})"}), matching, passing,
                Kind::kWrite);
}

TEST(Run, Subcommand) {
  ExpectRun(R"("program":"git","subcommand":"stash drop")",
            {"git -C a -c b=c stash -q drop", "/bin/git stash drop"},
            {"git stash", "git help stash drop", "git -C stash drop", "gitk stash drop"});
  ExpectRun(R"("program":"tool","subcommand":"deploy")",
            {"tool --env prod deploy", "tool -v deploy"},
            {"tool help deploy", "tool --env=a b deploy"});
}

TEST(Run, SubcommandAfterSettings) {
  ExpectRun(R"("program":"make","subcommand":"deploy")",
            {"make -j 4 deploy", "make ENV=prod deploy"}, {"make 4 deploy"});
}

TEST(Run, Flags) {
  ExpectRun(R"("flags":["-f","--force"])", {"rm -rf a", "rm a --force", "a --force=1"},
            {"rm -- -f", "a --force-x", "git commit -m -f", "find . -follow"});
  ExpectRun(R"("flags":"--mode=b")", {"a --mode=b", "a --mode b"},
            {"a --mode=c", "a --mode", "a --mode=bc"});
  ExpectRun(R"("flags":"-n=prod")",
            {"kubectl get -n prod", "kubectl -nprod get", "kubectl -n=prod get"},
            {"kubectl -n dev get prod"});
  ExpectRun(R"("flags":"--")", {"a -- b"}, {"a --b"});
  ExpectRun(R"("flags":"-rf")", {"rm -fr a", "rm -r a -f"}, {"rm -r a"});
  ExpectRun(R"("all_flags":[["-r","-R"],["-f"]])", {"rm -Rf a", "rm -r -f"},
            {"rm -rR", "rm -r; rm -f"});
}

TEST(Run, OperandAndLine) {
  ExpectRun(R"("subcommand":"push","operand":{"equals":["main","push"]})", {"git push o main"},
            {"git push", "git push -o main"});
  ExpectRun(R"("line":{"regex":"^make a b$"})", {"x; /bin/make  'a' \"b\" >c", "sudo make a b"},
            {"echo make a b"});
}

TEST(Run, WrapperIsSeenOnlyByName) {
  ExpectRun(R"("program":"sudo")", {"sudo ls", "env sudo -v"}, {"echo sudo"});
  ExpectMatches(R"("match":{"kind":"shell"},"unless":{"run":{"program":"ls"}})",
                {"timeout 1 cat", "ls | xargs ls"}, {"timeout 1 ls", "sh -c ls"});
}

TEST(Path, GlobsAreAsInGitignore) {
  ExpectGlob("*.pem", {"a.pem", "b/c/.pem", "/etc/a.pem", "a.pem/b"}, {"a.pem2", "apem"});
  ExpectGlob("db/*.sql", {"db/a.sql", "/home/user/app/x/../db/a.sql"},
             {"x/db/a.sql", "db/x/a.sql", "/db/a.sql"});
  ExpectGlob("db/**", {"db/a", "db/a/b"}, {"db", "dbx/a"});
  ExpectGlob("a/**/b", {"a/b", "a/x/y/b"}, {"ab", "a/xb"});
  ExpectGlob("build/", {"build/a", "x/build/a"}, {"build"});
  ExpectGlob("~/.ssh/*", {"/home/user/.ssh/a", "~/.ssh/a", "../.ssh/a"}, {".ssh/a"});
  ExpectGlob("/etc/**", {"/etc/a", "etc/a"}, {"x/etc/a"});
  ExpectGlob("[!a-c]?.{js,ts}", {"dé.js", "x1.ts"}, {"a1.js", "d.js"});
}

TEST(Path, KindAndPathHoldForTheSameFile) {
  ExpectMatches(R"("match":{"kind":"write","path":{"glob":"db/**"}})",
                {"cp a db/b", "cd db; echo >a", "rm -r db"},
                {"cp db/a b", "cat db/a >b", "echo db/a"});
}

TEST(Match, UrlDirectoryAndHarness) {
  ExpectMatches(R"("match":{"kind":"fetch","url":{"contains":"evil"}})", {"https://evil.test"},
                {"https://good.test"}, Kind::kFetch);
  ExpectMatches(R"("match":{"url":{"contains":"evil"}})", {"curl -s https://evil.test"},
                {"echo https://evil.test"});
  ExpectMatches(R"("match":{"cwd":{"glob":"prod/**"},"run":{"program":"make"}})",
                {"cd prod && make", "make -C prod/a"}, {"make prod"});
  ExpectMatches(R"("match":{"harness":["codex","claude-code"]})", {"a"}, {});
  ExpectMatches(R"("match":{"harness":"codex"})", {}, {"a"});
}

TEST(UnknownWords, NeverSatisfyUnlessOrAllow) {
  ExpectMatches(R"("match":{"run":{"program":"rm"}},"unless":{"path":{"glob":"tmp/**"}})",
                {"rm tmp/$A", "rm tmp/a b", "cd $A; rm tmp/a"}, {"rm tmp/a tmp/b"});
  ExpectMatches(R"("match":{"run":{"operand":{"regex":"^tmp"}}})", {"rm tmp/a"},
                {"rm tmp/$A", "rm tmp$(a)"}, Kind::kShell, "allow");
}

TEST(Allow, OnTextHoldsForOneCommand) {
  ExpectMatches(R"("match":{"input":{"command":{"regex":"^ls"}}})", {"ls", "ls a >b"},
                {"ls; rm a", "ls $(a)", "ls '"}, Kind::kShell, "allow");
}

TEST(Image, KeepsAnExplodingPatternAsText) {
  ExpectMatches(R"("match":{"input":{"command":{"regex":"a[ab]{20}x"}}})",
                {"babbbbbbbbbbbbbbbbbbbbx"}, {"bbbbbbbbbbbbbbbbbbbbbbx"});
}

TEST(Image, NoticesEveryDamagedByteThatMatters) {
  Arena arena;
  const Result<Ruleset> ruleset = LoadRuleset(
      R"({"rules":[{"match":{"event_regex":"pu+sh"},"action":{"deny":{"message":"no"}}}]})",
      ImpliedPacks::kNone, arena);
  const std::string bytes = CompileImage(*ruleset).OrAbort().bytes;
  SampleCall sample("git push");
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] ^= 4;
    for (const std::string& damaged : {flipped, bytes.substr(0, at)}) {
      Image image(damaged);
      const bool is_right = !image.damaged() && ImageHits(image, sample.facts) == std::vector{0};
      EXPECT_TRUE(is_right || image.damaged()) << at;
    }
  }
}

}  // namespace
}  // namespace hookgate
