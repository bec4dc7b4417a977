#ifndef HOOKGATE_RULES_TEXTS_H_
#define HOOKGATE_RULES_TEXTS_H_

#include <map>
#include <span>

#include "rules/question.h"
#include "rules/ruleset.h"

namespace hookgate {

// The texts of each subject, for one unit at a time. Both the prefilter and the tests take theirs
// from here, so they cannot see different things.
class Texts {
 public:
  Texts(const Facts& facts, const Project& project) : question_{facts, project} {}

  // What is the same for the next unit, or for its command, is not worked out again.
  void MoveTo(const Unit& unit);

  const Unit& unit() const { return question_.unit; }

  // For a path, its spellings, the absolute one first. Subcommands and flags have none.
  std::span<const Text> Of(Subject subject, std::string_view argument = {});

 private:
  Question question_;
  uint64_t current_ = 0;  // A bit for each subject whose list is that of this unit.
  TextList lists_[kSubjectCount];
  std::map<std::string_view, TextList> arguments_;  // Of the tool.
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_TEXTS_H_
