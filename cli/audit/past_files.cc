#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "base/path.h"
#include "cli/audit/past_calls.h"
#include "cli/core/inputs.h"
#include "os/file.h"
#include "os/folder.h"

namespace hookgate {
namespace {

bool MayHoldCalls(std::string_view name) {
  return name.ends_with(".jsonl") || name.ends_with(".jsonl.zst") || name.ends_with(".db") ||
         (name.starts_with("session-") && name.ends_with(".json"));
}

// Links to folders are not followed.
void AddCandidates(const std::string& folder, std::vector<std::string>& paths,
                   std::vector<Unread>& unread) {
  if (const Status listable = CheckAccess(folder, Access::kList); !listable)
    return unread.push_back({folder, listable.error().message});
  for (const FolderEntry& entry : ListFolder(folder)) {
    if (entry.is_folder && entry.name != ".git" && entry.name != "node_modules")
      AddCandidates(AbsolutePath(folder, entry.name), paths, unread);
    if (!entry.is_folder && MayHoldCalls(entry.name))
      paths.push_back(AbsolutePath(folder, entry.name));
  }
}

}  // namespace

Result<std::vector<PastFile>> FindPastFiles(const std::vector<std::string>& paths,
                                            std::vector<Unread>& unread) {
  std::vector<PastFile> files;
  std::set<std::pair<uint64_t, uint64_t>> seen;
  for (const std::string& given : paths) {
    const std::string root = AbsoluteOrEmpty(given);
    const Result<FileInfo> top = InfoOf(root);
    if (!top) return Error{absl::StrCat("cannot read ", given, ": ", top.error().message)};
    std::vector<std::string> found;
    top->type == FileType::kFolder ? AddCandidates(root, found, unread) : found.push_back(root);
    std::sort(found.begin(), found.end());
    for (const std::string& path : found) {
      if (const Result<FileInfo> info = InfoOf(path); !info) {
        unread.push_back({path, info.error().message});
      } else if ((info->type == FileType::kRegular || path == root) &&
                 seen.emplace(info->device, info->inode).second) {
        files.push_back({path, info->size,
                         absl::UnixEpoch() + absl::FromChrono(info->modified.time_since_epoch())});
      }
    }
  }
  return files;
}

}  // namespace hookgate
