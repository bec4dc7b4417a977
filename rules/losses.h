// What a unit would destroy, as far as that can be told without running git.

#ifndef HOOKGATE_RULES_LOSSES_H_
#define HOOKGATE_RULES_LOSSES_H_

#include "rules/facts.h"

namespace hookgate {

// It is a git command that may discard work.
bool DiscardsInGit(const Unit& unit);

// It deletes or overwrites its file, or is a git command that discards work.
bool Destroys(const Unit& unit);

// It is known to change nothing.
// `only_looks` keeps what is found out about the command, for its other units.
bool IsReadOnly(const Unit& unit, const ToolCall& call, std::optional<bool>& only_looks);

// Whether a checkpoint can hold all that it destroys. `by_command` says that the worry is about its
// command, and not only about its file.
bool CanBeSavedWhole(const Unit& unit, bool by_command);

// False where a checkpoint would surely be empty, which spares a hook the start of another program.
bool MayLoseWork(const Unit& unit, const Places& places);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_LOSSES_H_
