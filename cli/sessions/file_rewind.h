// The files of a rewind.
#ifndef HOOKGATE_CLI_SESSIONS_FILE_REWIND_H_
#define HOOKGATE_CLI_SESSIONS_FILE_REWIND_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/sessions/changes.h"
#include "cli/sessions/rewind_item.h"

namespace hookgate {

struct FileMove {
  RewindItem item;
  SavedItem from;
  SavedItem to;
  std::optional<std::string> merged{};  // The content of `to`, if no checkpoint has it.
};

// Sorted by path. `changes` are the session's, in their order, and `now` is a checkpoint.
std::vector<FileMove> PlanFileMoves(CheckpointView& view, const std::vector<PathChange>& changes,
                                    uint64_t now);

// Null if there is none.
FileMove* FindMove(std::vector<FileMove>& moves, std::string_view path);

// Once it is settled which files move: a folder stays while it holds something, and nothing comes
// back into what is no folder.
void FitFolders(CheckpointView& view, uint64_t now, std::vector<FileMove>& moves);

// The files that are to be replaced or removed.
std::vector<std::string> PathsAtStake(const std::vector<FileMove>& moves);

// `saved` is a checkpoint that was just made. A file that it does not hold as the plan expects is
// left alone. If `is_resumed`, some of the moves may be done already.
void MoveFiles(CheckpointView& view, uint64_t saved, bool is_resumed, std::vector<FileMove>& moves);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_FILE_REWIND_H_
