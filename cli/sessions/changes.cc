#include "cli/sessions/changes.h"

#include <absl/strings/str_cat.h>

#include "base/text.h"

namespace hookgate {
namespace {

// Gives `use` each name at which the two folders are not plainly the same.
template <typename Use>
void ForEachDifference(CheckpointView& view, const PathChange& folder, const Use& use) {
  const std::shared_ptr<const SavedFolder> before = view.List(folder.before);
  const std::shared_ptr<const SavedFolder> after = view.List(folder.after);
  const auto give = [&](const std::string& name, const SavedItem& from, const SavedItem& to) {
    use(name, PathChange{absl::StrCat(folder.path, "/", name), view.Within(from, ""),
                         view.Within(to, "")});
  };
  auto old = before->items.begin();
  for (const SavedItem& item : after->items) {
    for (; old != before->items.end() && old->path < item.path; ++old) give(old->path, *old, {});
    if (old == before->items.end() || old->path != item.path) {
      give(item.path, {}, item);
      continue;
    }
    if (item.keeping != Keeping::kInGit || item.object != old->object || item.mode != old->mode)
      give(item.path, *old, item);
    ++old;
  }
  for (; old != before->items.end(); ++old) give(old->path, *old, {});
}

// That of a linked worktree has the rest in another.
bool IsSavedGitFolder(CheckpointView& view, const SavedItem& item) {
  if (!IsFolderMode(item.mode)) return false;
  const std::shared_ptr<const SavedFolder> folder = view.List(item);
  const auto has = [&](std::string_view name) { return folder->Find(name) != nullptr; };
  return has("HEAD") && ((has("objects") && has("refs")) || has("commondir"));
}

void CompareVersions(CheckpointView& view, const PathChange& change, bool knows_git,
                     Changes& changes) {
  const auto& [path, before, after] = change;
  const bool is_unseen = IsUnseen(before) || IsUnseen(after);
  if (is_unseen && !IsAbsent(before) && !IsAbsent(after)) return;
  if (IsFolderMode(before.mode) && IsFolderMode(after.mode) && before.object == after.object)
    return;
  const bool is_git =
      knows_git && (IsSavedGitFolder(view, before) || IsSavedGitFolder(view, after));
  if (is_git) {
    changes.repositories.push_back(change);
  } else if (!view.IsSameVersion(before, after)) {
    changes.files.push_back(change);
  }
  if (!IsFolderMode(before.mode) && !IsFolderMode(after.mode)) return;
  ForEachDifference(view, change, [&](std::string_view name, const PathChange& inner) {
    if (!is_git || HoldsGitFolders(name)) CompareVersions(view, inner, knows_git, changes);
  });
}

}  // namespace

void AddChanges(CheckpointView& view, const PathChange& change, Changes& changes) {
  CompareVersions(view, change, /*knows_git=*/true, changes);
}

std::vector<PathChange> ChangesInGitFolder(CheckpointView& view, const PathChange& folder,
                                           bool (*takes)(std::string_view name)) {
  Changes changes;
  ForEachDifference(view, folder, [&](std::string_view name, const PathChange& inner) {
    if (takes(name)) CompareVersions(view, inner, /*knows_git=*/false, changes);
  });
  return std::move(changes.files);
}

bool HoldsGitFolders(std::string_view name) { return IsOneOf(name, "modules worktrees"); }

}  // namespace hookgate
