#include "cli/logs/timeline.h"

#include <absl/time/clock.h>
#include <absl/time/time.h>

#include <deque>

#include "base/text.h"
#include "cli/logs/listing.h"
#include "cli/logs/selector.h"
#include "os/streams.h"

namespace hookgate {
namespace {

bool IsTaken(const Record& record, Selector& selector, const Filter& filter) {
  return filter.TakesTime(record.time) && filter.TakesHarness(record.harness) &&
         filter.TakesRule(record.rule_id, record.rule) &&
         (filter.project.empty() || filter.TakesProject(record.Project())) &&
         selector.Takes(record);
}

}  // namespace

Result<Report> ListCalls(const std::string& path, Selector& selector, const Filter& filter,
                         bool as_json) {
  const auto log = LogReader::Open(path);
  if (!log) return log.error();
  Listing listing(as_json);
  while (const Record* record = (*log)->Next()) {
    if (IsTaken(*record, selector, filter)) RETURN_IF_ERROR(listing.Add(*record, record->action));
  }
  Report report;
  RETURN_IF_ERROR(ReportEnd(**log, report));
  return listing.Finish(report);
}

Error FollowCalls(const std::string& path, Selector& selector, const Filter& filter, size_t last,
                  bool as_json) {
  auto log = LogReader::Open(path);
  uint64_t torn = 0;
  for (bool is_backlog = true; log; is_backlog = false) {
    std::deque<std::string> lines;
    while (const Record* record = (*log)->Next(/*may_grow=*/true)) {
      if (!IsTaken(*record, selector, filter)) continue;
      Report entry{.data = {{"schema_version", kSchemaVersion}}};
      if (as_json) entry.data.update(record->ToData());
      if (!as_json) entry.Line({TimelineEntry(*record, record->action)});
      lines.push_back(entry.text.empty() ? Dump(entry.data) + "\n" : entry.text);
      if (!is_backlog) break;
      if (lines.size() > last) lines.pop_front();
    }
    for (const std::string& line : lines) RETURN_IF_ERROR(PrintNow(line));
    RETURN_IF_ERROR((*log)->status());
    if (std::exchange(torn, (*log)->torn()) < (*log)->torn())
      WriteStderr(Printable("warning: " + (*log)->DescribeTorn() + "\n"));
    if (!lines.empty()) continue;
    absl::SleepFor(absl::Milliseconds(100));
    if ((*log)->IsStale()) log = LogReader::Open(path);  // A new run has begun.
  }
  return log.error();
}

}  // namespace hookgate
