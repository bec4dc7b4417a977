#include "cli/undo/comparison.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>

#include <filesystem>

#include "base/path.h"
#include "base/text.h"
#include "cli/core/progress.h"
#include "cli/edit/diff.h"
#include "os/edit/edit.h"

namespace hookgate {
namespace {

using State = Difference::State;

// The time of a diff may grow with the square of this.
constexpr uint64_t kLargestDiffed = 128 << 10;

class Obstacles {
 public:
  // What keeps this from being or becoming a real folder, else empty.
  std::string Of(std::string_view folder) {
    if (folder == "/") return "";
    if (const auto found = known_.find(folder); found != known_.end()) return found->second;
    std::string obstacle = Of(ParentPath(folder));
    const std::optional<FileInfo> info =
        obstacle.empty() ? TryInfoOf(std::string(folder), Links::kDoNotFollow) : std::nullopt;
    if (info && info->type != FileType::kFolder)
      obstacle = absl::StrCat(folder, info->type == FileType::kLink ? " is now a symbolic link"
                                                                    : " is no longer a folder");
    return known_[folder] = obstacle;
  }

  void Clear(const std::string& folder) { known_[folder] = ""; }

 private:
  absl::flat_hash_map<std::string, std::string> known_;
};

// True if only the content can tell, or is needed for a diff.
bool CompareEntry(Difference& difference, bool wants_diffs, Obstacles& obstacles) {
  const SavedItem& item = *difference.item;
  difference.obstacle = obstacles.Of(ParentPath(difference.path));
  const std::optional<FileInfo> info =
      difference.obstacle.empty() ? TryInfoOf(difference.path, Links::kDoNotFollow) : std::nullopt;
  const bool exists = info.has_value();
  const uint32_t mode = exists ? ModeOf(*info) : 0;
  if (exists && IsFolderMode(item.mode) && IsFileMode(mode)) obstacles.Clear(difference.path);
  if (exists && IsFolderMode(item.mode))
    difference.obstacle = obstacles.Of(difference.path);
  else if (exists && !IsFileMode(mode) && !IsLinkMode(mode))
    difference.obstacle =
        IsFolderMode(mode) ? "a folder is in its place" : "a special file is in its place";
  difference.state = !difference.obstacle.empty() ? State::kBlocked
                     : exists                     ? State::kSame
                                                  : State::kMissing;
  if (difference.state != State::kSame) return false;
  const uint64_t size = info->size;
  const bool is_same_mode = IsLinkMode(item.mode) ? IsLinkMode(mode) : mode == item.mode;
  if (!is_same_mode || (!IsFolderMode(item.mode) && size != item.size))
    difference.state = State::kChanged;
  return !IsFolderMode(item.mode) && (difference.state == State::kSame ||
                                      (wants_diffs && IsFileMode(item.mode) && IsFileMode(mode) &&
                                       std::max(size, item.size) <= kLargestDiffed));
}

std::optional<std::string> PresentContent(const Difference& difference) {
  std::error_code error;
  if (IsLinkMode(difference.item->mode))
    return std::filesystem::read_symlink(difference.path, error);
  Result<std::string> bytes = ReadUpTo(difference.path, kLongestOutput);
  return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

bool IsShortText(const std::string& bytes) {
  return bytes.size() <= kLargestDiffed && bytes.find('\0') == kNotFound;
}

}  // namespace

Status Compare(const Store& store, bool wants_diffs, std::vector<Difference>& differences) {
  Obstacles obstacles;
  std::vector<Difference*> open;
  std::vector<const SavedItem*> items;
  for (Difference& difference : differences) {
    if (!CompareEntry(difference, wants_diffs, obstacles)) continue;
    open.push_back(&difference);
    items.push_back(difference.item);
  }
  Progress progress("Comparing", items.size());
  return ForEachContent(store, items, [&](size_t index, const std::string& saved) {
    progress.Step();
    Difference& difference = *open[index];
    const std::optional<std::string> present = PresentContent(difference);
    if (present == saved) return;
    difference.state = State::kChanged;
    if (wants_diffs && present && IsShortText(*present) && IsShortText(saved))
      difference.diff = UnifiedDiff({difference.path, present, saved});
  });
}

}  // namespace hookgate
