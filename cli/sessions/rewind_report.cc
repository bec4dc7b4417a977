#include "cli/sessions/rewind_report.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/path.h"
#include "cli/core/utc.h"
#include "cli/undo/left_out.h"
#include "os/environment.h"

namespace hookgate {
namespace {

// By RewindItem::Action.
constexpr std::string_view kRewindActions[] = {"restore",  "remove",    "merge",  "stays",
                                               "conflict", "not saved", "blocked"};

std::string_view NameOf(const RewindItem& item) {
  return kRewindActions[static_cast<size_t>(item.action)];
}

std::string SubjectOf(const RewindItem& item, const std::string& here) {
  if (item.part.empty())
    return ShownPath(here, item.path, item.is_folder ? kFolderMode : kFileMode);
  const bool is_here = BaseName(item.path) == ".git" && PathWithin(ParentPath(item.path), here);
  return is_here ? item.part
                 : absl::StrCat(item.part, " of ", ShownPath(here, item.path, kFolderMode));
}

void AddSection(std::string_view heading, const std::vector<RewindItem>& items, size_t most,
                Report& report) {
  if (items.empty()) return;
  const std::string here = WorkingDirectory();
  report.Line({});
  report.Line({heading});
  // What concerns a repository comes last, and must not drown among the files.
  size_t files = 0;
  for (const RewindItem& item : items) {
    if (item.part.empty() && ++files > most) continue;
    report.Line({absl::StrFormat("  %-9s ", NameOf(item)), SubjectOf(item, here),
                 item.detail.empty() ? ""
                 : item.changes()    ? ", "
                                     : ": ",
                 item.detail});
  }
  if (files > most)
    report.Line({"  ... and ", std::to_string(files - most), " more; --format json lists each"});
}

std::string ConclusionOf(const RewindOutcome& outcome, size_t changes, bool is_whole) {
  if (changes == 0)
    return is_whole ? "There is nothing to take back." : "Nothing can be taken back.";
  if (!outcome.is_applied)
    return absl::StrCat("Nothing is changed yet. --apply takes back ", Count(changes, "change"),
                        is_whole ? "." : ", but not all.");
  return absl::StrCat("Took back ", Count(changes, "change"), is_whole ? "" : ", but not all",
                      ". `hookgate rewind ", outcome.own_session, " --apply` undoes this rewind.");
}

}  // namespace

Report ReportRewind(const RewindOutcome& outcome) {
  constexpr size_t kMostListed = 200;
  constexpr size_t kMostKeptListed = 20;
  const AgentSession& session = outcome.session;
  Report report{.data = {{"session", session.id},
                         {"harness", TextOrNull(session.harness)},
                         {"calls", outcome.calls.size()},
                         {"applied", outcome.is_applied},
                         {"rewind", TextOrNull(outcome.own_session)},
                         {"entries", Data::array()},
                         {"kept", outcome.others},
                         {"notes", outcome.doubts}}};
  std::vector<RewindItem> going, staying, failing;
  for (const RewindItem& item : outcome.items) {
    (item.changes() ? going : item.fails() ? failing : staying).push_back(item);
    report.data["entries"].push_back({{"action", NameOf(item)},
                                      {"path", item.path},
                                      {"part", TextOrNull(item.part)},
                                      {"detail", TextOrNull(item.detail)}});
  }
  for (const std::string& path : outcome.others)
    staying.push_back(
        {RewindItem::Action::kStays, path, false, "", "these calls did not change it"});
  report.ok = failing.empty() && std::ranges::none_of(outcome.calls, &SessionCall::is_lost) &&
              !(session.is_cut && outcome.calls.size() == session.calls.size());

  const bool is_part = outcome.calls.size() < session.calls.size();
  report.Line({"Session ", outcome.short_id, " (", KindOf(session),
               "): ", is_part ? absl::StrCat(outcome.calls.size(), " of ") : "",
               Count(session.calls.size(), "call"),
               outcome.calls.empty() ? "" : ", since " + InLocalTime(outcome.calls.front().time)});
  if (outcome.is_resumed) report.Line({"This goes on with a rewind that was interrupted."});
  AddSection(outcome.is_applied ? "Taken back:" : "To be taken back:", going, kMostListed, report);
  AddSection("Kept:", staying, kMostKeptListed, report);
  AddSection("Left alone, as it cannot be taken back:", failing, kMostListed, report);
  report.Line({});
  for (const std::string& doubt : outcome.doubts) report.Line({doubt});
  report.Line({ConclusionOf(outcome, going.size(), report.ok)});
  return report;
}

}  // namespace hookgate
