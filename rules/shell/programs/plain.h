// Shell text that every shell reads alike, and whose words are all in plain sight.

#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_

#include <string_view>

#include "base/arena.h"
#include "base/result.h"

namespace hookgate::shell {

// Simple commands in lists, pipelines and subshells, with no expansion but `~`, braces and globs,
// no file but /dev/null written, and no `cd` that may or may not run. The error says what else it
// has.
Status CheckPlain(std::string_view text, Arena& arena);

// One that steers no program to other code or other files.
bool IsHarmlessVariable(std::string_view name);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_PLAIN_H_
