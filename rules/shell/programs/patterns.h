// The small languages of sed, awk and the like, where they can do nothing but print.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_PATTERNS_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_PATTERNS_H_

#include <string_view>

#include "rules/shell/programs/program.h"

namespace hookgate::shell {

// Whether `text` surely opens no file, runs no program, and neither reads nor sets a variable of
// the environment.
bool OnlyPrints(Pattern language, std::string_view text);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_PATTERNS_H_
