#include "rules/pack_list.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "rules/packs.h"

namespace hookgate {
namespace {

TEST(PackList, IsReadOnlyWhereTheLoaderAgrees) {
  const std::vector<std::string> starts = {R"({"packs": ["git", "default", "cloud"], "rules": []})",
                                           "{\r\n\t\"rules\": [ ]\r\n}\r\n", R"({"packs":[]})",
                                           R"({"rules":[],"packs":["undo"]})"};
  const std::vector<std::string> parts = {"",
                                          " ",
                                          ",",
                                          "\"",
                                          "[",
                                          "]",
                                          "{",
                                          "}",
                                          ":",
                                          "\\",
                                          "\f",
                                          "x",
                                          R"("git",)",
                                          R"("packs":[],)",
                                          R"("rules":[],)",
                                          std::string(1, '\0')};
  std::mt19937 random(27);
  int read = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = starts[random() % starts.size()];
    for (size_t edits = random() % 3; edits > 0; --edits)
      text.replace(random() % (text.size() + 1), random() % 2, parts[random() % parts.size()]);
    const ImpliedPacks implied = random() % 2 == 0 ? ImpliedPacks::kNone : ImpliedPacks::kDefault;
    const std::optional<std::vector<std::string_view>> packs = ReadPackList(text, implied);
    if (!packs) continue;
    ++read;
    Arena arena;
    const Result<Ruleset> ruleset = LoadRuleset(text, implied, arena, {}, {PlaceholdersOfPack});
    ASSERT_TRUE(ruleset) << text;
    std::vector<std::string_view> once;
    for (const std::string_view pack : *packs) {
      if (std::ranges::count(once, pack) == 0) once.push_back(pack);
    }
    ASSERT_EQ(once, ruleset->packs) << text;
  }
  EXPECT_GT(read, 5000);
}

}  // namespace
}  // namespace hookgate
