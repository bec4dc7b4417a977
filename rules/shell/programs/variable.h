#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_VARIABLE_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_VARIABLE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "rules/shell/programs/word.h"

namespace hookgate::shell {

// One entry of a list in an arena, newest first. Entries never change, so that a pointer to one is
// a snapshot of all variables.
struct Variable {
  enum class Origin : uint8_t {
    kEnvironment,
    kAssignment,
    kDefault,
    kLoop,
    kInput,
    kArgument,
    kUnset,
    kSourced
  };

  std::string_view name{};  // `@` holds the arguments. Empty if all earlier ones are forgotten.
  std::span<const Word> value{};  // An array has any number of words.
  bool is_known = true;           // Else nothing is known of its value.
  Origin origin = Origin::kAssignment;
  bool is_exported = false;
  bool is_local = false;
  bool is_checked = false;  // If it is not known, it is at least not empty.
  bool is_dropped = false;  // It is not known only because evaluation has bounds.
  std::span<const std::string_view> writers{};  // The programs whose output it holds.
  uint32_t number = 0;                          // How many entries there are up to this one.
  const Variable* other = nullptr;              // Another value that it may have, after a branch.
  const Variable* earlier = nullptr;
};

// The name of an entry that starts a new shell, to which only exported values are known.
inline constexpr std::string_view kNewShell = "(";

// Null if the call has not set it, or did so too long ago.
const Variable* FindVariable(const Variable* newest, std::string_view name);
// For one that FindVariable does not find: whether that search has met a bound.
bool IsOutOfReach(const Variable* newest, std::string_view name);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_VARIABLE_H_
