#ifndef HOOKGATE_RULES_IMAGE_TRIGGERS_H_
#define HOOKGATE_RULES_IMAGE_TRIGGERS_H_

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "rules/image/keys.h"
#include "rules/ruleset.h"

namespace hookgate {

struct Trigger {
  enum class Type : uint8_t { kExact, kGram, kSieve };

  Type type = Type::kExact;
  uint64_t subject = 0;
  Key key = 0;  // Unless it is a sieve.
  size_t gram_size_index = 0;
  std::string_view regex{};  // For a sieve.
};

// For each rule, the triggers that are least likely to fire in vain, of which one must fire for it
// to match. Nothing for a rule that has none. `has_table` says whether a regex has a DFA.
std::vector<std::optional<std::vector<Trigger>>> ChooseTriggers(
    std::span<const Rule> rules, const std::function<bool(std::string_view)>& has_table);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_IMAGE_TRIGGERS_H_
