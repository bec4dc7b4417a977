#include <gtest/gtest.h>

#include "base/text.h"
#include "os/real_disk.h"
#include "rules/git/config.h"
#include "rules/git/remotes.h"
#include "tests/unit/support.h"

namespace hookgate::git {
namespace {

// As "key=value;key=value;", or "refused".
std::string Parsed(std::string_view text) {
  const std::optional<std::vector<Setting>> settings = ParseSettings(text);
  if (!settings) return "refused";
  std::string out;
  for (const Setting& setting : *settings) Append(out, {setting.key, "=", setting.value, ";"});
  return out;
}

TEST(GitSettings, AreReadAsGitReadsThem) {
  EXPECT_EQ(Parsed("\uFEFF# a\r\n[Core]\r\n\tBare\r\n  Pager =  less  -R ; b\r\n"),
            "core.bare=true;core.pager=less  -R;");
  EXPECT_EQ(Parsed(R"([remote "A\"b.c"] url="a #b "c\t)"), "remote.A\"b.c.url=a #b c\t;");
  EXPECT_EQ(Parsed("[Remote.Old]\nurl=a\\\n b\nfetch="), "remote.old.url=a b;remote.old.fetch=;");
  for (const char* text :
       {"[a", "[a \"b]\nc", "[]", "[a]\nb c", "[a]\nb=\"c\nd", "[a]\nb=\\x", "[a]\n=b"})
    EXPECT_EQ(Parsed(text), "refused") << text;
}

TEST(GitSettings, KeepTheCaseOfASubsectionAlone) {
  EXPECT_EQ(MakeSetting("URL.https://A.b/.InsteadOf", "").key, "url.https://A.b/.insteadof");
  EXPECT_EQ(MakeSetting("Core.Pager", "").key, "core.pager");
}

class GitFiles : public InFolder {
 protected:
  // Whether an `includeIf` with this condition holds in work/app, on the branch topic/a.
  bool Includes(std::string_view condition) const {
    Write("work/app/.git/HEAD", "ref: refs/heads/topic/a\n");
    Write("more", "[a]\nb=c");
    Write(".gitconfig", Concat({"[includeIf \"", condition, "\"]\npath=more"}));
    const std::string home = kRealDisk.Resolve(scratch.Path("."));
    const Environment environment{
        home, [](const char* name) {
          return std::string_view(name == std::string_view("GIT_CONFIG_NOSYSTEM") ? "1" : "");
        }};
    const Repository repository =
        FindRepository(home + "/work/app/src", kRealDisk).value_or(Repository());
    return ReadConfig(repository, environment, kRealDisk).OrAbort().Last("a.b").has_value();
  }
};

TEST_F(GitFiles, AreIncludedByTheirConditions) {
  for (const char* condition :
       {"gitdir:~/work/", "gitdir:./work/*/.git", "gitdir:app/.git", "gitdir:~/**/app/",
        "gitdir/i:~/WORK/", "onbranch:topic/", "onbranch:*/a"})
    EXPECT_TRUE(Includes(condition)) << condition;
  for (const char* condition :
       {"gitdir:~/work", "gitdir:~/*/.git", "gitdir:~/WORK/", "gitdir:~/work/app/.git/",
        "onbranch:*", "onbranch:topic", "hasconfig:remote.*.url:**"})
    EXPECT_FALSE(Includes(condition)) << condition;
}

TEST(GitRemotes, PushToEveryUrlAndFetchFromTheFirst) {
  const Config config{ParseSettings("[remote \"only\"]\nurl=a:1\nurl=b:2\n[remotes]\nall=only c:3")
                          .value_or(std::vector<Setting>())};
  EXPECT_EQ(DefaultRemote(config, "main", Direction::kPush), "only");
  EXPECT_EQ(UrlsOf(config, "only", Direction::kPush), (std::vector<std::string>{"a:1", "b:2"}));
  EXPECT_EQ(UrlsOf(config, "all", Direction::kFetch),
            (std::vector<std::string>{"a:1", "c:3", "all"}));
}

}  // namespace
}  // namespace hookgate::git
