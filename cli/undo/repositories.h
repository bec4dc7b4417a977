// A checkpoint holds git's folder as plain files. Where the repository has gone, they come back as
// such. Where it is still there, to put them back would undo every commit since, so only what has
// been lost is taken from them.
#ifndef HOOKGATE_CLI_UNDO_REPOSITORIES_H_
#define HOOKGATE_CLI_UNDO_REPOSITORIES_H_

#include <string>
#include <vector>

#include "cli/core/report.h"
#include "cli/store/reader.h"

namespace hookgate {

// One that the checkpoint holds, and that is still there.
struct LiveRepository {
  std::string folder;
  std::vector<const SavedItem*> state{};            // Its refs, its index and the like.
  std::vector<const SavedItem*> missing_history{};  // Files of objects, as after `git gc`.
};

// Sorted.
std::vector<std::string> FindGitFolders(const SavedItems& items);

// Takes out of `files` what must not come back as a file. Settings and hooks stay there, and so
// does what a damaged repository lacks.
std::vector<LiveRepository> SetAsideLiveRepositories(const Store& store, const SavedItems& items,
                                                     std::vector<const SavedItem*>& files);

// Of its lost refs, and of staged versions that are in no file or commit. Returns how many come
// back.
size_t RestoreRepository(const Store& store, const SavedItems& items,
                         const LiveRepository& repository, bool apply, Report& report);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_REPOSITORIES_H_
