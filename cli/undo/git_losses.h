// The work that a git command would discard, as its repository tells.

#ifndef HOOKGATE_CLI_UNDO_GIT_LOSSES_H_
#define HOOKGATE_CLI_UNDO_GIT_LOSSES_H_

#include "base/result.h"
#include "cli/undo/losses.h"
#include "cli/undo/tracked.h"
#include "rules/facts.h"

namespace hookgate {

// Whether git, and not the words alone, decides what it destroys.
bool NeedsRepository(const shell::Command& command);

Status AddGitLosses(const shell::Command& command, const Facts& facts, TrackedFiles& tracked,
                    Losses& losses);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_GIT_LOSSES_H_
