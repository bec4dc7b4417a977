#include <unistd.h>
#include <deque>
#include <thread>
#include "base/text.h"
#include "cli/spy/listing.h"
#include "cli/spy/selector.h"
#include "cli/spy/spy.h"
#include "hook/system.h"

namespace hookgate {

Result<Report> SpyList(const SpyOptions& options) {
  const auto selector = Selector::Make(options.match, options.run);
  if (!selector) return selector.error();
  const auto log = LogReader::Open(options.log);
  if (!log) return log.error();
  Listing listing(options.format == "json");
  while (const Record* record = (*log)->Next()) {
    if ((*selector)->Takes(*record)) listing.Add(*record, record->action);
  }
  Report report;
  ReportTorn(**log, report);
  return listing.Finish(report);
}

Result<Report> SpyTail(const SpyOptions& options) {
  const auto selector = Selector::Make(options.match, options.run);
  if (!selector) return selector.error();
  auto log = LogReader::Open(options.log);
  uint64_t torn = 0;
  for (bool is_backlog = true; log; is_backlog = false) {
    std::deque<std::string> lines;
    while (const Record* record = (*log)->Next(/*may_grow=*/true)) {
      if (!(*selector)->Takes(*record)) continue;
      Report entry{.data = {{"schema_version", kSchemaVersion}}};
      if (options.format == "json") entry.data.update(record->ToData());
      if (options.format != "json") entry.Line({TimelineEntry(*record, record->action)});
      lines.push_back(entry.text.empty() ? Dump(entry.data) + "\n" : entry.text);
      if (!is_backlog) break;
      if (lines.size() > options.last) lines.pop_front();
    }
    for (const std::string& line : lines) {
      if (!WriteAll(STDOUT_FILENO, line))
        return Error{"cannot write to stdout: " + SystemError().message};
    }
    if (std::exchange(torn, (*log)->torn()) < (*log)->torn())
      WriteAll(STDERR_FILENO, Printable("warning: " + (*log)->DescribeTorn() + "\n"));
    if (!lines.empty()) continue;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    if ((*log)->IsStale()) log = LogReader::Open(options.log);  // A new run has begun.
  }
  return log.error();
}

}  // namespace hookgate
