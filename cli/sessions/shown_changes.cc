#include "cli/sessions/shown_changes.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/secrets.h"

namespace hookgate {
namespace {

bool IsSavedText(CheckpointView& view, const SavedItem& item) {
  return IsAbsent(item) ||
         (!IsFolderMode(item.mode) && IsStillKept(view.store(), item) && item.size <= kLargestText);
}

void AddLines(CheckpointView& view, const PathChange& change, const SecretTest* is_secret,
              ShownFile& file) {
  if (!IsSavedText(view, change.before) || !IsSavedText(view, change.after)) return;
  const std::string before = view.TextOf(change.before);
  const std::string after = view.TextOf(change.after);
  file.lines = CompareTexts(before, after);
  if (!file.lines) return;
  file.lines->hunks.clear();
  if (is_secret == nullptr) return;
  if ((*is_secret)(change.path)) {
    file.remark = "its content is secret";
    return;
  }
  file.lines->hunks =
      CompareTexts(MaskSecrets(before), MaskSecrets(after)).value_or(TextDiff()).hunks;
}

std::string RemarkOnChange(const PathChange& change) {
  const auto& [path, before, after] = change;
  if (before.keeping == Keeping::kDisposable || after.keeping == Keeping::kDisposable)
    return "disposable";
  if (IsLeftOut(before.keeping)) return "not saved";
  const bool is_same_kind = (before.mode & ~kPermissionBits) == (after.mode & ~kPermissionBits);
  if (is_same_kind && before.mode != after.mode)
    return absl::StrFormat("mode %o to %o", before.mode & kPermissionBits,
                           after.mode & kPermissionBits);
  return IsLinkMode(after.mode) || (IsAbsent(after) && IsLinkMode(before.mode)) ? "symbolic link"
                                                                                : "";
}

std::string_view KindOfChange(const PathChange& change) {
  return IsAbsent(change.before) ? "added" : IsAbsent(change.after) ? "deleted" : "modified";
}

// By the path that came, the one with the same content that went.
std::map<std::string_view, std::string_view> FindRenames(CheckpointView& view,
                                                         const std::vector<PathChange>& changes) {
  const auto content = [](const SavedItem& item) { return std::pair(item.object, item.large); };
  std::multimap<std::pair<ObjectId, std::string>, std::string_view> gone;
  for (const auto& [path, before, after] : changes) {
    if (IsAbsent(after) && IsFileMode(before.mode) && !IsLeftOut(before.keeping))
      gone.emplace(content(before), path);
  }
  std::map<std::string_view, std::string_view> renames;
  for (const auto& [path, before, after] : changes) {
    const auto source =
        IsAbsent(before) && IsFileMode(after.mode) ? gone.find(content(after)) : gone.end();
    if (source != gone.end() && view.SizeOf(after) > 0)
      renames.emplace(path, gone.extract(source).mapped());
  }
  return renames;
}

}  // namespace

ShownChanges ShowChanges(CheckpointView& view, const Changes& changes,
                         const SecretTest* is_secret) {
  ShownChanges shown;
  const std::map<std::string_view, std::string_view> renames = FindRenames(view, changes.files);
  std::set<std::string_view> renamed;
  for (const auto& [to, from] : renames) renamed.insert(from);
  for (const PathChange& change : changes.files) {
    const SavedItem& item = IsAbsent(change.after) ? change.before : change.after;
    const bool is_plain_folder =
        IsFolderMode(item.mode) && (IsAbsent(change.before) || IsAbsent(change.after));
    if (renamed.contains(change.path) || (is_plain_folder && !view.List(item)->items.empty()))
      continue;
    ShownFile& file = shown.files.emplace_back(
        ShownFile{change.path, KindOfChange(change), IsFolderMode(item.mode)});
    file.remark = RemarkOnChange(change);
    if (const auto rename = renames.find(change.path); rename != renames.end()) {
      file.change = "renamed";
      file.old_path = rename->second;
    } else {
      AddLines(view, change, is_secret, file);
    }
  }
  for (const PathChange& repository : changes.repositories) {
    if (IsAbsent(repository.before) || IsAbsent(repository.after)) {
      shown.files.push_back({repository.path, KindOfChange(repository), /*is_folder=*/true});
    } else {
      std::ranges::move(ChangesOfRefs(view, repository), std::back_inserter(shown.refs));
    }
  }
  return shown;
}

std::string Describe(const RefChange& change) {
  const std::string before = DescribeRefValue(change.before);
  const std::string after = DescribeRefValue(change.after);
  return absl::StrCat(DescribeRef(change.name),
                      before.empty()  ? " made at " + after
                      : after.empty() ? " deleted, at " + before
                                      : absl::StrCat(" moved from ", before, " to ", after));
}

}  // namespace hookgate
