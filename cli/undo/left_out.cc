#include "cli/undo/left_out.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <span>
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
  std::vector<std::string> lines;
  std::vector<std::string> others;  // Unchanged, or disposable.
  for (const SavedItem* item : items) {
    const std::string_view state = StateOfLeftOut(*item);
    const bool is_lost = state == "gone" || state == "changed";
    const bool is_disposable = item->keeping == Keeping::kDisposable;
    report.ok = report.ok && (!is_lost || is_disposable);
    report.data["left_out"].push_back(
        {{"path", item->path}, {"reason", NameOf(item->keeping)}, {"state", state}});
    const std::string path = ShownPath(here, item->path, item->mode);
    if (state == "same" || (is_disposable && !is_lost)) {
      others.push_back(path);
      continue;
    }
    lines.push_back(absl::StrCat(path, ", as ", ReasonFor(item->keeping), ". ",
                                 is_lost ? absl::StrCat("It has ", state, " since.")
                                         : "What has become of its files is not known."));
  }
  const size_t lines_shown = std::min(lines.size(), kMostLeftOutShown);
  const size_t others_shown = std::min(others.size(), kMostLeftOutShown / 4);
  for (const std::string& line : std::span(lines).first(lines_shown))
    report.Line({"  not saved  ", line});
  if (others_shown > 0)
    report.Line({"  not saved  ", absl::StrJoin(std::span(others).first(others_shown), ", "),
                 " (disposable, or unchanged since)"});
  if (const size_t rest = items.size() - lines_shown - others_shown; rest > 0)
    report.Line({"  not saved  ", Count(rest, "further path"), "; --format json lists each"});
}

}  // namespace hookgate
