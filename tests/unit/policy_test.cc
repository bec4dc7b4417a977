#include <gtest/gtest.h>

#include <random>
#include "base/text.h"
#include "cli/policy/hiding.h"
#include "cli/policy/layers.h"
#include "cli/policy/survey.h"
#include "harness_shapes/made_up_call.h"
#include "harness_shapes/read_call.h"
#include "tests/unit/support.h"

namespace hookgate {
namespace {

class Verdicts : public InFolder {
 protected:
  Layer LayerOf(std::string_view name, std::string_view action, Authority authority) const {
    const std::string rule =
        R"({"id": "the-rule", "match": {"run": {"program": "ls"}}, "action": )" +
        std::string(action) + "}";
    return {{Write(name, R"({"rules": [)" + rule + "]}")}, authority};
  }

  Outcome JudgeLs(const std::vector<Layer>& layers) {
    Arena arena;
    const ToolCall call =
        MakeUpCall(*AllShapes().front(), Kind::kShell, "ls", "/app", arena).value();
    return JudgeCall(Facts(call, {{"/home/user"}, "/app"}, arena), layers, images_.source());
  }

 private:
  KeptImages images_;
};

TEST_F(Verdicts, NameTheFileAndRuleOfTheStrictestLayer) {
  const Layer asks = LayerOf("asks", R"({"ask": {"message": ""}})", Authority::kProject);
  const Outcome outcome =
      JudgeLs({LayerOf("allows", R"({"allow": {}})", Authority::kUser), asks,
               LayerOf("later", R"({"ask": {"message": ""}})", Authority::kProject)});
  EXPECT_EQ(outcome.answer.action, Action::Type::kAsk);
  EXPECT_EQ(outcome.file, asks.file.path);
  EXPECT_EQ(outcome.answer.rule_id, "the-rule");
}

TEST_F(Verdicts, HeedNoLayerAfterADenial) {
  const Layer denies = LayerOf("denies", R"({"deny": {"message": ""}})", Authority::kUser);
  const Layer broken = LayerOf("broken", "{", Authority::kProject);
  EXPECT_FALSE(JudgeLs({denies, broken, denies}).fault);
  EXPECT_TRUE(JudgeLs({broken, denies}).fault);
}

TEST(Hiding, NeedsTheEarlierRuleToCoverTheLater) {
  Arena arena;
  const Ruleset ruleset = LoadRuleset(R"({"rules": [
      {"match": {"run": {"program": "git", "subcommand": "stash"}}, "action": {"allow": {}}},
      {"match": {"run": {"program": "git", "subcommand": "stash drop"}}, "action": {"allow": {}}}]})",
                                      ImpliedPacks::kNone, arena)
                              .OrAbort();
  EXPECT_TRUE(Hides(ruleset.rules[0], ruleset.rules[1]));
  EXPECT_FALSE(Hides(ruleset.rules[1], ruleset.rules[0]));
}

TEST(Hiding, TheIndexFindsWhatTryingEveryPairDoes) {
  const char* const tests[] = {R"("kind":"shell")",
                               R"("tool":"Bash")",
                               R"("tool":"bash")",
                               R"("event_contains":"ab")",
                               R"("event_contains":"cabd")",
                               R"("event_regex":"ab")",
                               R"("run":{"program":["git","hg"]})",
                               R"("run":{"program":"hg"})",
                               R"("run":{"subcommand":"stash"})",
                               R"("run":{"program":"git","subcommand":"stash drop"})",
                               R"("input":{"a":{"equals":"cab"}})",
                               R"("input":{"a":{"contains":"ab"}})",
                               R"("input":{"b":{"contains":"ab"}})"};
  std::mt19937 random(22);
  size_t hidden = 0;
  for (int round = 0; round < 100; ++round) {
    std::string text = R"({"rules":[)";
    for (int i = 0; i < 5; ++i)
      Append(text, {i == 0 ? "" : ",", R"({"action":{"deny":{"message":""}},"match":{)",
                    tests[random() % std::size(tests)],
                    random() % 2 == 0 ? "" : R"(,"harness":"codex")", "}}"});
    Arena arena;
    const std::vector<Rule> rules =
        LoadRuleset(text + "]}", ImpliedPacks::kNone, arena).OrAbort().rules;
    const std::vector<const Rule*> hiders = FindHiders(rules);
    for (size_t i = 0; i < rules.size(); ++i) {
      const Rule* first = std::find_if(
          rules.data(), &rules[i], [&](const Rule& earlier) { return Hides(earlier, rules[i]); });
      EXPECT_EQ(hiders[i], first == &rules[i] ? nullptr : first) << text;
      hidden += hiders[i] == nullptr ? 0 : 1;
    }
  }
  EXPECT_GT(hidden, 50);
}

using Surveys = InFolder;

TEST_F(Surveys, PassOverOthersCode) {
  Write("node_modules/a/Dockerfile", "");
  Write("db/schema.sql", "");
  const std::vector<Recommendation> packs = Survey(scratch.Path("."));
  EXPECT_EQ(packs.front().reason, "db/schema.sql belongs to a database");
  EXPECT_EQ(std::ranges::count(packs, "containers", &Recommendation::pack), 0);
}

}  // namespace
}  // namespace hookgate
