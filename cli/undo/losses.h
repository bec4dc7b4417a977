// What a checkpoint should hold, before the disk is searched.

#ifndef HOOKGATE_CLI_UNDO_LOSSES_H_
#define HOOKGATE_CLI_UNDO_LOSSES_H_

#include <map>
#include <string>
#include <vector>

#include "cli/core/git.h"
#include "cli/undo/format.h"

namespace hookgate {

// A file, a link, or a folder with all that is in it.
struct DoomedPath {
  std::string path;           // No symbolic link leads to it.
  bool takes_output = false;  // Build output below it too, even if git tracks none of it.
  bool takes_own_git = true;  // The `.git` directly in it.
  bool is_optional = false;   // The call only moves it, so it is left out if the limits say so.
};

struct DoomedRefs {
  Git git;
  SavedRefs saved;
};

struct Losses {
  std::vector<DoomedPath> paths{};
  bool has_tree = false;
  std::map<std::string, std::string> staged{};  // Contents, by path.
  std::vector<DoomedRefs> repositories{};
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_LOSSES_H_
