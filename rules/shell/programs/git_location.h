#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_GIT_LOCATION_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_GIT_LOCATION_H_

#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// What points git at other files than those of its directory, by an option or by a variable that
// the call sets. Each is null if the call does not give it.
struct GitLocation {
  const Word* git_folder = nullptr;
  const Word* checkout = nullptr;
  const Word* index = nullptr;
};

GitLocation GitLocationOf(const Command& command);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_GIT_LOCATION_H_
