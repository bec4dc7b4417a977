#ifndef HOOKGATE_RULES_SHELL_TARGETS_H_
#define HOOKGATE_RULES_SHELL_TARGETS_H_

#include <span>

#include "rules/shell/commands.h"

namespace hookgate::shell {

// Adds the files and URLs that a command's arguments name.
void AddArgumentTargets(Command& command, Arena& arena);

// Adds the files of `redirects`, which the shell opens in `directory`.
void AddRedirectTargets(std::span<const Redirect> redirects, Directory directory, Command& command);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_TARGETS_H_
