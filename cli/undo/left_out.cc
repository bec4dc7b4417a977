#include "cli/undo/left_out.h"

#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "os/environment.h"

namespace hookgate {
namespace {

constexpr size_t kMostLeftOutShown = 20;

// Of a folder that is still there, nothing more is known.
std::string_view StateOfLeftOut(const SavedItem& item) {
  const Result<std::optional<FileInfo>> seen = InfoIfPresent(item.path);
  const std::optional<FileInfo> info = TryInfoOf(item.path, Links::kDoNotFollow);
  if (!info) return seen ? "gone" : "unknown";
  if (IsFolderMode(item.mode)) return info->type == FileType::kFolder ? "unknown" : "changed";
  return info->size == item.size && info->modified == item.modified ? "same" : "changed";
}

}  // namespace

std::string ShownPath(const std::string& here, const std::string& path, uint32_t mode) {
  const std::string_view within = PathWithin(here, path).value_or("");
  return absl::StrCat(within.empty() ? path : within.substr(1), IsFolderMode(mode) ? "/" : "");
}

void ReportLeftOut(const std::vector<const SavedItem*>& items, Report& report) {
  const std::string here = WorkingDirectory();
  size_t shown = 0;
  size_t unshown = 0;
  for (const SavedItem* item : items) {
    const std::string_view state = StateOfLeftOut(*item);
    const bool is_lost = state == "gone" || state == "changed";
    const bool is_disposable = item->keeping == Keeping::kDisposable;
    report.ok = report.ok && (!is_lost || is_disposable);
    report.data["left_out"].push_back(
        {{"path", item->path}, {"reason", NameOf(item->keeping)}, {"state", state}});
    if (state == "same" || (is_disposable && !is_lost) || ++shown > kMostLeftOutShown) {
      ++unshown;
      continue;
    }
    report.Line({"  not saved  ", ShownPath(here, item->path, item->mode), ", as ",
                 ReasonFor(item->keeping), ". ",
                 is_lost ? absl::StrCat("It has ", state, " since.")
                         : "What has become of its files is not known."});
  }
  if (unshown > 0)
    report.Line({"  not saved  ", Count(unshown, shown > 0 ? "further path" : "path"),
                 shown > kMostLeftOutShown ? "" : ", unchanged or disposable",
                 "; --format json lists each"});
}

}  // namespace hookgate
