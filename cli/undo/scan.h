// From losses to the entries that are on disk.

#ifndef HOOKGATE_CLI_UNDO_SCAN_H_
#define HOOKGATE_CLI_UNDO_SCAN_H_

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/undo/losses.h"
#include "cli/undo/tracked.h"

namespace hookgate {

// A file, a symbolic link or a folder.
struct DiskEntry {
  std::string path;
  uint32_t mode = 0;
  uint64_t size = 0;
  // It differs once the entry has changed. Where its times are too fresh to tell, it always does.
  uint64_t stamp = 0;
};

// Nothing for what is missing, and for a device, a socket or a pipe.
std::optional<DiskEntry> LookAt(const std::string& path);

class Scanner {
 public:
  Scanner(TrackedFiles& tracked, size_t most_entries);

  // Adds what it has not yet found. False past the limit.
  Result<bool> Add(const DoomedPath& doomed, std::vector<DiskEntry>& entries);

  // The same for a project: without its history, large ignored files and what cannot be read, and
  // if `is_lean` without ignored folders.
  Result<bool> AddTree(const std::string& root, bool is_lean, std::vector<DiskEntry>& entries);

 private:
  Result<bool> Walk(const DoomedPath& doomed, bool skips_unreadable,
                    std::vector<DiskEntry>& entries);

  TrackedFiles& tracked_;
  size_t room_;
  absl::flat_hash_set<std::string> skipped_;  // Folders.
  absl::flat_hash_set<std::string> found_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_SCAN_H_
