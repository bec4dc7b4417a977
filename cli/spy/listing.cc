#include "cli/spy/listing.h"

#include <unistd.h>
#include "base/text.h"
#include "hook/system.h"

namespace hookgate {

std::string TimelineEntry(const Record& record, std::string_view action) {
  constexpr size_t kLongest = 300;
  const auto pad = [](std::string text, size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
  };
  const std::string summary = record.Summary();
  const std::string rule = !record.rule_id.empty() ? std::string(record.rule_id)
                           : record.rule           ? "rule " + std::to_string(*record.rule)
                                                   : "";
  return Concat({pad(std::to_string(record.line_number), 4), " ",
                 record.time.size() > 23 ? Concat({record.time.substr(11, 12), " "}) : "",
                 pad(std::string(record.harness), 11), " ", pad(std::string(action), 8), " ",
                 summary.substr(0, kLongest), summary.size() > kLongest ? "…" : "",
                 rule.empty() ? "" : "  [" + rule + "]"});
}

Listing::Listing(bool as_json) : as_json_(as_json) {
  if (as_json)
    pending_.text = Concat(
        {R"({"schema_version":)", std::to_string(kSchemaVersion), R"(,"ok":true,"calls":[)"});
}

void Listing::Add(const Record& record, std::string_view action, const Data& more) {
  if (as_json_) {
    Data data = record.ToData();
    data.update(more);
    Append(pending_.text, {size_ == 0 ? "\n" : ",\n", Dump(data)});
  } else {
    pending_.Line({TimelineEntry(record, action)});
  }
  ++size_;
  if (pending_.text.size() < size_t{32} << 10) return;
  if (!WriteAll(STDOUT_FILENO, std::exchange(pending_.text, "")))
    throw std::runtime_error("cannot write to stdout: " + SystemError().message);
}

Report Listing::Finish(Report report) {
  report.text =
      pending_.text + (as_json_ ? "\n]," + Dump(report.data).substr(1) + "\n" : report.text);
  report.is_formatted = true;
  return report;
}

}  // namespace hookgate
