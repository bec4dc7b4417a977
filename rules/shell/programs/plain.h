// Shell text that every shell reads alike, and whose words are all in plain sight.

#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_

#include <string_view>

#include "base/arena.h"
#include "base/result.h"

namespace hookgate::shell {

// Simple commands in lists, pipelines, subshells, `if` and `for`. Its only expansions are `~`,
// braces, globs, `$(...)` and plain variables, each of which it sets in one place at most. It
// writes no file but /dev/null, and has no `cd` or assignment that may or may not run. The error
// says what else it has.
Status CheckPlain(std::string_view text, Arena& arena);

// One that steers no program to other code or other files.
bool IsHarmlessVariable(std::string_view name);
// One that no shell gives a meaning, and that is hardly ever exported.
bool IsScratchVariable(std::string_view name);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_
