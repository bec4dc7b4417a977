// How two checkpoints differ.
#ifndef HOOKGATE_CLI_SESSIONS_CHANGES_H_
#define HOOKGATE_CLI_SESSIONS_CHANGES_H_

#include <string>
#include <vector>

#include "cli/store/view.h"

namespace hookgate {

struct PathChange {
  std::string path;
  SavedItem before;
  SavedItem after;
};

struct Changes {
  std::vector<PathChange> files{};  // With the folders that came, went or got other permissions.
  std::vector<PathChange> repositories{};  // Each git folder in which anything differs, as a whole.
};

// Of all that lies at or below `change.path`.
void AddChanges(CheckpointView& view, const PathChange& change, Changes& changes);

// The same for the members of a git folder that `takes` names. These are plain files here.
std::vector<PathChange> ChangesInGitFolder(CheckpointView& view, const PathChange& folder,
                                           bool (*takes)(std::string_view name));

// Whether that member of a git folder holds further git folders.
bool HoldsGitFolders(std::string_view name);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_CHANGES_H_
