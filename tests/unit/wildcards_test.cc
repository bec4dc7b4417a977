#include <fnmatch.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {
namespace {

std::string RandomText(std::span<const std::string_view> pieces, size_t most,
                       std::mt19937& random) {
  std::string text;
  for (size_t count = random() % (most + 1); count > 0; --count)
    text += pieces[random() % pieces.size()];
  return text;
}

bool FitsByLibrary(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

// No piece leaves a set open, as C libraries differ over some that are.
TEST(Wildcards, MatchAsFnmatchDoes) {
  constexpr std::string_view kPatterns[] = {"*",
                                            "*",
                                            "?",
                                            "a",
                                            "b",
                                            ".",
                                            "/",
                                            "]",
                                            "-",
                                            "\xc3",
                                            "\\*",
                                            "\\[",
                                            "\\\\",
                                            "\\a",
                                            "[ab]",
                                            "[!a]",
                                            "[^a-c]",
                                            "[]a]",
                                            "[!]]",
                                            "[a-]",
                                            "[-a]",
                                            "[]-b]",
                                            "[c-a]",
                                            "[*?[]",
                                            "[\\]]",
                                            "[a\\-c]",
                                            "[\xa0-\xc5]",
                                            "[[:digit:]b]",
                                            "[![:alpha:].]",
                                            "[[.a.]-c]",
                                            "[[=b=]]"};
  constexpr std::string_view kNames[] = {"a", "a", "b", "c", "1",  ".",   "/",
                                         "]", "[", "-", "*", "\\", "\xc3"};
  std::mt19937 random(1);
  int matches = 0;
  for (int i = 0; i < 100'000; ++i) {
    const std::string pattern = RandomText(kPatterns, 5, random);
    const std::string name = RandomText(kNames, 5, random);
    ASSERT_EQ(FitsPattern(pattern, name), FitsByLibrary(pattern, name)) << pattern << " " << name;
    matches += FitsPattern(pattern, name) ? 1 : 0;
  }
  EXPECT_GT(matches, 3000);
}

TEST(Wildcards, KnowEachClassAsFnmatchDoes) {
  for (const std::string_view name :
       SplitAtSpaces("alnum alpha blank cntrl digit graph lower print punct space upper xdigit")) {
    const std::string pattern = Concat({"[[:", name, ":]]"});
    for (int byte = 1; byte < 256; ++byte) {
      const std::string text(1, static_cast<char>(byte));
      EXPECT_EQ(FitsPattern(pattern, text), FitsByLibrary(pattern, text)) << name << " " << byte;
    }
  }
}

TEST(Wildcards, TakeWhatIsUnfinishedAsText) {
  for (const char* pattern : {"[", "[]", "[!]", "[a-", "a[b", "a\\"})
    EXPECT_TRUE(FitsPattern(pattern, pattern)) << pattern;
  EXPECT_TRUE(FitsPattern("[a*", "[abc"));
  EXPECT_FALSE(FitsPattern("[a", "a"));
}

TEST(Wildcards, DoNotTryEveryWayToShareANameAmongStars) {
  EXPECT_FALSE(
      FitsPattern(ReplaceAll(std::string(200, 'a'), "a", "*a") + "b", std::string(4000, 'a')));
}

TEST(Contains, AgreesWithFindInLongRepetitiveTexts) {
  constexpr std::string_view kPieces[] = {"a", "a", "a", "ab", "\xc3"};
  std::mt19937 random(1);
  for (int i = 0; i < 300; ++i) {
    const std::string text = RandomText(kPieces, 20'000, random);
    const std::string needle = RandomText(kPieces, 24, random);
    ASSERT_EQ(Contains(text, needle), text.find(needle) != kNotFound) << needle;
  }
}

}  // namespace

}  // namespace hookgate
