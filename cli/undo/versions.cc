#include "cli/undo/versions.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include <set>

#include "base/path.h"
#include "cli/core/inputs.h"
#include "cli/core/progress.h"
#include "cli/undo/comparison.h"
#include "os/real_disk.h"

namespace hookgate {
namespace {

void FindName(CheckpointView& view, const SavedItem& folder, const std::string& path,
              std::string_view name, std::set<std::pair<std::string, ObjectId>>& seen,
              std::set<std::string>& paths) {
  if (!seen.emplace(path, folder.object).second) return;
  const std::shared_ptr<const SavedFolder> listed = view.List(folder);
  for (const SavedItem& item : listed->items) {
    if (item.path == name) paths.insert(absl::StrCat(path, "/", item.path));
    if (IsFolderMode(item.mode) && item.path != ".git")
      FindName(view, item, absl::StrCat(path, "/", item.path), name, seen, paths);
  }
}

bool IsOnDisk(CheckpointView& view, SavedItem item, const std::string& path) {
  item.size = view.SizeOf(item);
  std::vector<Difference> differences = {{&item, path}};
  Compare(view.store(), differences);
  return !IsFolderMode(item.mode) && differences[0].state == Difference::State::kSame;
}

// Says whether any checkpoint has the path.
bool AddVersions(CheckpointView& view, const std::vector<Summary>& summaries,
                 const std::string& path, std::vector<FileVersion>& versions) {
  absl::flat_hash_set<std::string> seen;
  Progress progress("Searching", summaries.size());
  for (const Summary& summary : summaries) {
    progress.Step();
    const SavedItem item = view.At(summary.id, path);
    if (item.mode == 0 || !IsStillKept(view.store(), item) ||
        !seen.insert(absl::StrCat(item.mode, HexOf(item.object), item.large)).second)
      continue;
    if (!IsOnDisk(view, item, path))
      versions.push_back({&summary, path, view.SizeOf(item), IsFolderMode(item.mode)});
  }
  return !seen.empty();
}

}  // namespace

std::vector<FileVersion> FindVersions(CheckpointView& view, const std::vector<Summary>& summaries,
                                      const std::string& given, const std::string& project) {
  const std::string path = AbsolutePath("/", AbsoluteOrEmpty(given));
  std::vector<FileVersion> versions;
  if (AddVersions(view, summaries,
                  AbsolutePath(kRealDisk.Resolve(ParentPath(path)), BaseName(path)), versions) ||
      given.find('/') != kNotFound)
    return versions;
  std::set<std::pair<std::string, ObjectId>> seen;
  std::set<std::string> paths;
  for (const Summary& summary : summaries) {
    for (const SavedItem& top : view.TopsOf(summary.id))
      FindName(view, view.Within(top, project), project, given, seen, paths);
  }
  for (const std::string& found : paths) AddVersions(view, summaries, found, versions);
  return versions;
}

}  // namespace hookgate
