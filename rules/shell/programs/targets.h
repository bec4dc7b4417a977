#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_TARGETS_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_TARGETS_H_

#include "base/arena.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// What is done to a file.
struct Use {
  Kind kind = Kind::kRead;
  Effect effect = Effect::kNone;
  bool may_be_tree = false;
  bool is_recursive = false;
};

// Adds the files and URLs that a command's arguments name.
void AddArgumentTargets(Command& command, Arena& arena);

// Adds a file, unless it is a stream such as /dev/null. `directory` is what it is relative to.
void AddTarget(const Use& use, Word file, const Directory& directory, Command& command,
               Arena& arena);

// Absolute and normal, for a file.
std::string PathOf(const Target& target);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_TARGETS_H_
