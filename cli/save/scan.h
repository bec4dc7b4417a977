// Finds what is on disk. It opens no file, and follows no symbolic link.
#ifndef HOOKGATE_CLI_SAVE_SCAN_H_
#define HOOKGATE_CLI_SAVE_SCAN_H_

#include <chrono>
#include <string>
#include <vector>

#include "cli/save/disposables.h"
#include "cli/save/snapshot.h"

namespace hookgate {

using Deadline = std::chrono::steady_clock::time_point;

struct ScanLimits {
  size_t entries = 0;  // Git's history may have as many again.
  Deadline deadline = Deadline::max();
};

// Of the tree at `earlier.root`. A folder that has not changed since is not listed again. Past a
// limit it leaves out whole folders: those that git ignores first, and then the deepest.
Snapshot ScanTree(Snapshot earlier, const ScanLimits& limits, Disposables& disposables);

struct PathToScan {
  std::string path;
  bool takes_disposable = false;
};

// Of files, and of folders with all that is in them.
Snapshot ScanPaths(std::vector<PathToScan> paths, const ScanLimits& limits,
                   Disposables& disposables);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_SCAN_H_
