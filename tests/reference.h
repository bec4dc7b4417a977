// Judging without an image, a prefilter or a memo: each rule in turn, and each pattern by RE2.
#ifndef HOOKGATE_TESTS_REFERENCE_H_
#define HOOKGATE_TESTS_REFERENCE_H_

#include <functional>
#include <string>
#include <vector>

#include "harness_shapes/made_up_call.h"
#include "harness_shapes/read_call.h"
#include "rules/judge.h"
#include "rules/match.h"

namespace hookgate {

// A call in the project /home/user/app.
struct SampleCall {
  SampleCall(const Shape& shape, std::string_view event)
      : call(ReadCall(shape, Pad(event, arena), arena)) {}
  explicit SampleCall(std::string_view subject, Kind kind = Kind::kShell)
      : call(MakeUpCall(*AllShapes().front(), kind, subject, kProject, arena)
                 .value_or(ToolCall{.shape = AllShapes().front()})) {}

  static constexpr std::string_view kProject = "/home/user/app";

  Arena arena;
  ToolCall call;
  const Facts facts{call, {{"/home/user"}, kProject}, arena};
};

// For each unit that some rule matches, the index of the first.
inline std::vector<int32_t> ReferenceHits(const Ruleset& ruleset, const Facts& facts,
                                          bool by_units) {
  const Unit whole;
  Searchers searchers;
  std::vector<int32_t> hits;
  for (const Unit& unit : by_units ? facts.units() : std::span(&whole, 1)) {
    for (const Rule& rule : ruleset.rules) {
      Matcher matcher(facts, facts.project(), std::ref(searchers));
      matcher.MoveTo(unit);
      if (matcher.Find(rule) == nullptr) continue;
      hits.push_back(rule.index);
      break;
    }
  }
  return hits;
}

inline std::vector<int32_t> ImageHits(Image& image, const Facts& facts) {
  std::vector<int32_t> hits;
  for (const Hit& hit : MatchRules(image, facts, facts.project()).hits)
    hits.push_back(hit.rule->index);
  return hits;
}

}  // namespace hookgate

#endif  // HOOKGATE_TESTS_REFERENCE_H_
