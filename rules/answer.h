// From what the rules decided to what this harness is told.
#ifndef HOOKGATE_RULES_ANSWER_H_
#define HOOKGATE_RULES_ANSWER_H_

#include <string>
#include <string_view>

#include "harness_shapes/shape.h"
#include "rules/judge.h"

namespace hookgate {

// On whose behalf a decision is carried out.
enum class Authority : uint8_t {
  kTest,     // `mock`: a call that is wholly replaced approves itself.
  kUser,     // `gate`: the harness's permission check stays in force.
  kProject,  // A file that came with a repository may not change a call at all.
};

struct Answer {
  Action::Type action = Action::Type::kAllow;  // What is really done. A pass has no verdict.
  Verdict verdict{};
  int32_t rule_index = Rule::kFromPack;  // Negative unless one of a file's own rules decided.
  std::string rule_id{};
  bool has_rule = false;
};

// What the harness cannot do becomes a deny that says so.
Answer AnswerFor(const Decision& decision, Anatomy& anatomy, Authority authority);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_ANSWER_H_
