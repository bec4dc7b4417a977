// What a rewind takes back whole or not at all: a database with its log, and a checkout with its
// git folder.
#ifndef HOOKGATE_CLI_SESSIONS_WHOLES_H_
#define HOOKGATE_CLI_SESSIONS_WHOLES_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cli/sessions/activity.h"
#include "cli/sessions/file_rewind.h"
#include "cli/sessions/git_rewind.h"
#include "cli/store/view.h"

namespace hookgate {

// The files of a SQLite database must all end as they were before the same call.
void KeepDatabasesWhole(CheckpointView& view, std::span<const SessionCall> calls, uint64_t now,
                        std::vector<FileMove>& moves);

// A clone, worktree or submodule that the session made stays if someone else has used it. `others`
// are the files that have changed since, but not by the session.
void KeepCheckoutsWhole(const std::vector<std::string>& others,
                        std::vector<GitRewind>& repositories, std::vector<FileMove>& moves);

// A branch stays where it is while a worktree that stays has it checked out.
void KeepBranchesInUse(CheckpointView& view, uint64_t now, std::vector<GitRewind>& repositories);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_WHOLES_H_
