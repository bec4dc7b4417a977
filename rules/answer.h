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
  kSystem,   // The same, but it only objects, and no grant or flag lifts what it says.
  kProject,  // A file that came with a repository may not change a call at all.
};

// How a decision is carried out.
struct AnswerOptions {
  Authority authority = Authority::kUser;
  bool stubs_as_deny = false;  // Where the harness cannot rewrite, a stub's text is the denial.

  // A fixture's absolute path, and its content.
  std::function<std::string(std::string_view)> locate = [](std::string_view path) {
    return std::string(path);
  };
  std::function<std::string(std::string_view)> read = locate;
  // The path of a file that holds a text, or empty.
  std::function<std::string(std::string_view)> keep{};
};

struct Answer {
  Action::Type action = Action::Type::kAllow;  // What is really done.
  Verdict verdict{};                           // For a `replace`, its reason is the new result.
  int32_t rule_index = Rule::kFromPack;        // Negative unless one of a file's own rules decided.
  std::string rule_id{};
  bool has_rule = false;

  // Whether the call is stopped or changed.
  bool has_verdict() const {
    return !IsAnyOf(action, Action::Type::kAllow, Action::Type::kWarn, Action::Type::kApprove,
                    Action::Type::kReplace);
  }
};

// What the harness cannot do becomes a deny that says so.
Answer AnswerFor(const RuleHits& found, const Facts& facts, const AnswerOptions& options);

// An `ask` that no rule has made.
Answer AnswerThatAsks(std::string_view question, const ToolCall& call);

// For a result event: a `replace`, or else a pass.
Answer AnswerForResult(const RuleHits& found, const ToolCall& call);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_ANSWER_H_
