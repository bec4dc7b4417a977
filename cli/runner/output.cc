#include "cli/runner/output.h"

#include <absl/time/clock.h>
#include <absl/time/time.h>

#include "base/text.h"

namespace hookgate {
namespace {

Data TimeOrNull(std::optional<int64_t> time) {
  constexpr int64_t kLatest = INT64_MAX / 1'000'000;  // What readers with nanoseconds can hold.
  if (!time || *time >= kLatest) return {};
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromUnixMillis(*time), absl::UTCTimeZone());
}

}  // namespace

bool OutputReader::ReadValue(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) return false;
  Arena arena;
  const Result<const Json*> json = ParseEventJson(Pad(text, arena), arena);
  if (!json) return false;
  const OutputRecord value{**json, arena, absl::ToUnixMillis(absl::Now())};
  for (const OutputRecord& record : value.json.is_array() ? value.Items("") : std::vector{value}) {
    ++records_;
    if (dialogue_ != nullptr) {
      dialogue_->Hear(record, transcript_);
      continue;
    }
    ReadCommonFields(record, transcript_);
    if (headless_.output.read != nullptr) headless_.output.read(record, transcript_);
  }
  return true;
}

void OutputReader::Read(std::string_view out) {
  for (size_t end = out.find('\n', searched_); end != kNotFound; end = out.find('\n', consumed_)) {
    ReadValue(SkipByteOrderMarks(out.substr(consumed_, end - consumed_)));
    consumed_ = end + 1;
  }
  searched_ = out.size();
}

void OutputReader::Finish(std::string_view out) {
  Read(out);
  ReadValue(SkipByteOrderMarks(out.substr(consumed_)));
  if (records_ > 0) return;
  // One value over several lines, perhaps after a notice.
  out = Trim(SkipByteOrderMarks(out));
  if (!ReadValue(out)) ReadValue(out.substr(out.find("\n{") + 1));
}

std::vector<Data> OutputReader::TakeNewEvents(bool all) {
  std::vector<Data> events;
  is_taken_.resize(transcript_.events.size());
  for (size_t i = 0; i < is_taken_.size(); ++i) {
    if (is_taken_[i] || (transcript_.events[i].may_change && !all)) continue;
    is_taken_[i] = true;
    events.push_back(EventData(i));
  }
  return events;
}

Sourced OutputReader::AnswerIn(std::string_view out) const {
  const Sourced& keyed = transcript_.keyed;
  if (format_ == OutputFormat::kText) return {std::string(Trim(out)), "raw"};
  if (format_ == OutputFormat::kJson)
    return records_ == 1 && !keyed.text.empty() ? Sourced{keyed.text, "json:" + keyed.source}
                                                : transcript_.spoken;
  if (!transcript_.result.empty()) return {transcript_.result, "stream-json:result"};
  if (!transcript_.spoken.text.empty()) return transcript_.spoken;
  return {keyed.text, "stream-json:" + keyed.source};
}

Data OutputReader::EventData(size_t index, const Data& unfinished) const {
  const ToolEvent& event = transcript_.events[index];
  const Data statuses[] = {unfinished, "completed", "failed"};
  Data data = {{"kind", event.is_result ? "tool_result" : "tool_call"},
               {"name", TextOrNull(event.name)},
               {"input", ParseData(event.input).Or({})},
               {"output", OrNull(event.output)},
               {"index", index},
               {"tool_call_id", TextOrNull(event.id)},
               {"started_at", TimeOrNull(event.started)},
               {"finished_at", TimeOrNull(event.finished)},
               {"duration_ms",
                event.started && event.finished ? Data(*event.finished - *event.started) : Data()},
               {"status", event.is_result ? Data() : statuses[static_cast<size_t>(event.status)]}};
  if (!event.is_result && !event.has_stated_times) data["timing_source"] = "stdout_observed";
  return data;
}

}  // namespace hookgate
