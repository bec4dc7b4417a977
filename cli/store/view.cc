#include "cli/store/view.h"

#include <absl/strings/str_split.h>

namespace hookgate {

const std::vector<SavedItem>& CheckpointView::TopsOf(uint64_t id) {
  const auto [tops, is_new] = tops_.try_emplace(id);
  const auto commit = commits_.find(id);
  const Objects* objects = is_new && commit != commits_.end() ? OrNoted(store_.objects()) : nullptr;
  if (objects == nullptr) return tops->second;
  const Result<CommitParts> parts = objects->ReadCommit(commit->second);
  for (const TreeEntry& top : OrNoted(parts ? objects->ReadTree(parts->tree) : parts.error())) {
    if (top.name == "files" || top.name.starts_with("tree"))
      tops->second.push_back({.mode = kFolderMode, .object = top.object});
  }
  return tops->second;
}

// What one part has left out, or only passes through, another may hold.
SavedItem CheckpointView::At(uint64_t id, std::string_view path) {
  const auto worth = [](const SavedItem& item) {
    return IsAbsent(item)                               ? 0
           : item.mode == kFolderMode || item.mode == 0 ? 1
           : IsLeftOut(item.keeping)                    ? 2
                                                        : 3;
  };
  SavedItem best;
  for (const SavedItem& top : TopsOf(id)) {
    SavedItem item = Within(top, path);
    if (worth(item) > worth(best)) best = std::move(item);
  }
  return best;
}

SavedItem CheckpointView::Within(const SavedItem& folder, std::string_view path) {
  SavedItem item = folder;
  for (const std::string_view name : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    if (IsUnseen(item)) return {.keeping = item.keeping};
    const std::shared_ptr<const SavedFolder> listed = List(item);
    const SavedItem* inner = listed->Find(name);
    if (inner == nullptr) return {};
    item = *inner;
  }
  if (item.mode == kFolderMode) item.mode |= List(item)->mode;
  return item;
}

std::shared_ptr<const SavedFolder> CheckpointView::List(const SavedItem& folder) {
  constexpr size_t kMostItemsKept = 200'000;
  const bool is_saved = IsFolderMode(folder.mode) && folder.keeping == Keeping::kInGit;
  const ObjectId tree = is_saved ? folder.object : ObjectId();
  if (const auto known = folders_.find(tree); known != folders_.end()) return known->second;
  const Objects* objects = is_saved ? OrNoted(store_.objects()) : nullptr;
  auto listed = std::make_shared<const SavedFolder>(
      objects == nullptr ? SavedFolder() : OrNoted(ReadFolder(*objects, tree)));
  if (items_in_folders_ > kMostItemsKept) {
    folders_.clear();
    items_in_folders_ = 0;
  }
  items_in_folders_ += listed->items.size();
  return folders_[tree] = std::move(listed);
}

uint64_t CheckpointView::SizeOf(const SavedItem& file) {
  if (file.keeping != Keeping::kInGit || file.mode == 0 || IsFolderMode(file.mode))
    return file.size;
  const Objects* objects = OrNoted(store_.objects());
  return objects == nullptr ? 0 : OrNoted(objects->SizeOf(file.object));
}

std::string CheckpointView::TextOf(const SavedItem& file) {
  if (file.mode == 0 || IsFolderMode(file.mode) || !IsStillKept(store_, file)) return "";
  std::string text;
  const Status read = WithContent(store_, file, [&](std::string_view bytes) {
    text = bytes;
    return Status();
  });
  return OrNoted(read ? Result<std::string>(std::move(text)) : read.error());
}

bool CheckpointView::IsSameVersion(const SavedItem& earlier, const SavedItem& later) {
  if (IsUnseen(earlier) || IsUnseen(later))
    return earlier.mode == 0 && later.mode == 0
               ? true
               : IsFolderMode(earlier.mode) && IsFolderMode(later.mode);
  if (earlier.mode != later.mode && !(IsLinkMode(earlier.mode) && IsLinkMode(later.mode)))
    return false;
  return earlier.mode == 0 || IsFolderMode(earlier.mode) || HasSameContent(earlier, later);
}

bool CheckpointView::HasSameContent(const SavedItem& earlier, const SavedItem& later) {
  const bool was_in_git = earlier.keeping == Keeping::kInGit;
  const bool is_in_git = later.keeping == Keeping::kInGit;
  if (was_in_git && is_in_git) return earlier.object == later.object;
  if (SizeOf(earlier) != SizeOf(later)) return false;
  if (!was_in_git && !is_in_git && earlier.modified == later.modified) return true;
  // A file that found no room may find some later, and one that was saved loses it only by a
  // change.
  if (!IsStillKept(store_, earlier) || !IsStillKept(store_, later)) return is_in_git;
  if (IsLarge(earlier.keeping) && earlier.large == later.large) return true;
  return static_cast<bool>(WithContent(store_, earlier, [&](std::string_view first) {
    return WithContent(store_, later, [&](std::string_view second) {
      return first == second ? Status() : Error();
    });
  }));
}

}  // namespace hookgate
