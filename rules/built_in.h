// The built-in packs, compiled when hookgate is built (rules/packer/compile_packs.cc). The image of
// a rules file only links to the rules that it uses, and a file that only names packs needs no
// image.
#ifndef HOOKGATE_RULES_BUILT_IN_H_
#define HOOKGATE_RULES_BUILT_IN_H_

#include <cstdint>
#include <span>
#include <string_view>
#include "rules/ruleset.h"

namespace hookgate {

struct BuiltInRule {
  std::string_view id;
  uint32_t offset;  // In the image.
  Action::Type action;
  uint64_t subjects;  // Bit i: it is triggered by subject i of the image's root.
};

// A pack that holds another has a part for each.
struct BuiltInPart {
  // Each call asks this of most parts.
  [[gnu::always_inline]] bool IsOf(std::string_view name) const {
    return pack.size() == name.size() && pack[0] == name[0] && pack == name;
  }

  std::string_view pack;
  RuleRange rules;

  // What an Image needs of those rules, so that it need not go through them.
  uint32_t first_offset = 0;
  uint32_t last_offset = 0;
  uint64_t subjects = 0;
  bool approves = false;
  bool saves = false;  // Then all of them do.
};

struct BuiltIns {
  std::string_view image{};
  std::span<const BuiltInRule> rules{};  // Each once.
  std::span<const BuiltInPart> parts{};  // Sorted by pack.
};

// Empty in the program that makes it.
const BuiltIns& TheBuiltIns();

}  // namespace hookgate

#endif  // HOOKGATE_RULES_BUILT_IN_H_
