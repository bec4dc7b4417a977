#include "cli/logs/decisions.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <map>

#include "base/text.h"
#include "cli/core/line_reader.h"
#include "hook/state.h"
#include "os/file.h"

namespace hookgate {
namespace {

// The older file of a log, then the present one, across any rotation.
class DecisionReader {
 public:
  explicit DecisionReader(std::string_view name) : path_(StatePath(name)) {}

  // Shows `use` each record that it has not yet shown.
  Status ReadOn(bool may_grow, const std::function<void(Data&)>& use) {
    if (path_.empty()) return Error{"HOME is not set"};
    if (!present_) {
      // In this order, a rotation between the two loses nothing.
      RETURN_IF_ERROR(Open(path_, present_));
      std::optional<LineReader> older;
      if (!std::exchange(has_begun_, true)) RETURN_IF_ERROR(Open(path_ + ".1", older));
      if (older && !(present_ && present_->IsStale())) RETURN_IF_ERROR(Drain(*older, false, use));
    }
    if (!present_) return {};
    const bool is_stale = present_->IsStale();
    RETURN_IF_ERROR(Drain(*present_, may_grow && !is_stale, use));
    if (!is_stale) return {};
    present_.reset();
    return ReadOn(may_grow, use);
  }

  const std::string& path() const { return path_; }
  uint64_t torn() const { return torn_; }

 private:
  static Status Open(const std::string& path, std::optional<LineReader>& lines) {
    if (!Exists(path)) return {};
    Result<LineReader> opened = LineReader::Open(path);
    if (!opened) return Error{absl::StrCat("cannot read ", path, ": ", opened.error().message)};
    lines = std::move(*opened);
    return {};
  }

  Status Drain(LineReader& lines, bool may_grow, const std::function<void(Data&)>& use) {
    while (const std::optional<std::string_view> line = lines.Next(may_grow)) {
      Data record = Data::parse(*line, nullptr, /*allow_exceptions=*/false);
      if (FieldOf(record, "action").empty()) {
        torn_ += Trim(*line).empty() ? 0 : 1;
      } else if (record["version"] > kDecisionsVersion) {
        return Error{lines.path() + " was written by a newer hookgate; upgrade this one"};
      } else {
        use(record);
      }
    }
    if (lines.status()) return {};
    return Error{absl::StrCat("cannot read ", lines.path(), ": ", lines.status().error().message)};
  }

  std::string path_;
  std::optional<LineReader> present_;
  bool has_begun_ = false;
  uint64_t torn_ = 0;
};

std::optional<int64_t> IndexOfRule(const Data& record) {
  const auto index = record.find("rule");
  return index != record.end() && index->is_number_integer() ? std::optional(index->get<int64_t>())
                                                             : std::nullopt;
}

bool IsTaken(const Data& record, const Filter& filter) {
  return filter.TakesTime(FieldOf(record, "time")) &&
         filter.TakesHarness(FieldOf(record, "harness")) &&
         filter.TakesProject(FieldOf(record, "project")) &&
         filter.TakesRule(FieldOf(record, "rule_id"), IndexOfRule(record));
}

std::string ActionOfDecision(const Data& record) {
  return (record.value("observed", Data()) == true ? "would " : "") + FieldOf(record, "action");
}

void AddDecisionLine(const Data& record, Report& report) {
  const std::string code = FieldOf(record, "code");
  report.Line({absl::StrFormat("%sZ  %-11s %-10s ", FieldOf(record, "time").substr(0, 19),
                               FieldOf(record, "harness"), ActionOfDecision(record)),
               Excerpt(FieldOf(record, "command"), 200), "  [", RuleOfDecision(record),
               code.empty() ? "" : ", code ", code, "]"});
}

}  // namespace

std::string FieldOf(const Data& record, const char* key) {
  const auto field = record.find(key);
  return field != record.end() && field->is_string() ? field->get<std::string>() : "";
}

std::string RuleOfDecision(const Data& record) {
  if (std::string id = FieldOf(record, "rule_id"); !id.empty()) return id;
  const std::string file = FieldOf(record, "file");
  const std::optional<int64_t> index = IndexOfRule(record);
  return file.empty() ? "no rule"
         : index      ? absl::StrCat("rule ", *index, " of ", file)
                      : "the default of " + file;
}

Result<Report> ListDecisions(const Filter& filter, bool is_summary) {
  DecisionReader reader(kDecisionLog);
  Report report{.data = {{"path", reader.path()}, {"records", Data::array()}}};
  std::map<std::pair<std::string, std::string>, Data> by_rule;
  RETURN_IF_ERROR(reader.ReadOn(/*may_grow=*/false, [&](Data& record) {
    if (!IsTaken(record, filter)) return;
    Data& row = by_rule[{RuleOfDecision(record), ActionOfDecision(record)}];
    const uint64_t count = row.is_null() ? 1 : row["count"].get<uint64_t>() + 1;
    for (const char* key : {"rule_id", "rule", "file", "action", "observed"})
      row[key] = record[key];
    row.update({{"count", count}, {"last", record["time"]}});
    if (is_summary) return;
    AddDecisionLine(record, report);
    report.data["records"].push_back(std::move(record));
  }));
  std::vector<Data> rows;
  rows.reserve(by_rule.size());
  for (auto& [key, row] : by_rule) rows.push_back(std::move(row));
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Data& a, const Data& b) { return a["count"] > b["count"]; });
  if (!report.text.empty()) report.Line({});
  for (const Data& row : rows)
    report.Line(
        {absl::StrFormat("%6d  %-10s ", row["count"].get<uint64_t>(), ActionOfDecision(row)),
         RuleOfDecision(row)});
  if (rows.empty())
    report.Line({"No such call is logged in ", reader.path(), ". A pass is never logged."});
  if (reader.torn() > 0)
    report.Line({"warning: ", reader.path(), " has ", Count(reader.torn(), "torn line")});
  report.data.update({{"rules", rows}, {"torn_lines", reader.torn()}});
  return report;
}

Error FollowDecisions(const Filter& filter, bool as_json) {
  constexpr size_t kBacklog = 10;
  DecisionReader reader(kDecisionLog);
  for (bool is_backlog = true;; is_backlog = false) {
    std::deque<std::string> lines;
    RETURN_IF_ERROR(reader.ReadOn(/*may_grow=*/true, [&](Data& record) {
      if (!IsTaken(record, filter)) return;
      Report entry{.data = {{"schema_version", kSchemaVersion}}};
      AddDecisionLine(record, entry);
      entry.data.update(record);
      lines.push_back(as_json ? Dump(entry.data) + "\n" : entry.text);
      if (is_backlog && !filter.since && lines.size() > kBacklog) lines.pop_front();
    }));
    for (const std::string& line : lines) RETURN_IF_ERROR(PrintNow(line));
    absl::SleepFor(absl::Milliseconds(100));
  }
}

// `status` has no time for a tree of Data for each.
std::vector<Decision> ReadDecisions() {
  std::vector<Decision> decisions;
  for (const std::string_view name : {kDecisionLog, kRecentDenials}) {
    for (const char* ending : {".1", ""}) {
      Result<LineReader> lines = LineReader::Open(StatePath(name) + ending);
      while (const std::optional<std::string_view> line = lines ? lines->Next() : std::nullopt) {
        Arena arena;
        const Json* json = ParseEventJson(Pad(*line, arena), arena).Or(nullptr);
        const Json* observed = json == nullptr ? nullptr : json->Find("observed");
        if (observed == nullptr || observed->token == "true") continue;
        const auto text = [&](std::string_view key) {
          return std::string(json->TextOf(key, arena));
        };
        decisions.push_back({text("time"), text("harness"), text("session"), text("project"),
                             text("command"), text("action"), text("rule_id"),
                             std::strtoull(text("checkpoint").c_str(), nullptr, 10)});
      }
    }
  }
  std::ranges::stable_sort(decisions, {}, &Decision::time);
  return decisions;
}

Result<Data> FindDenial(std::string_view code) {
  Data found;
  for (const std::string_view name : {kDecisionLog, kRecentDenials}) {
    RETURN_IF_ERROR(DecisionReader(name).ReadOn(/*may_grow=*/false, [&](Data& record) {
      if (FieldOf(record, "code") == code && FieldOf(record, "action") == "deny" &&
          FieldOf(record, "time") >= FieldOf(found, "time"))
        found = record;
    }));
  }
  const std::string digest = FieldOf(found, "digest");
  if (!digest.starts_with(code) ||
      !std::ranges::all_of(digest, [](char c) { return HexValue(c) >= 0; }))
    return Error{absl::StrCat("no denial has the code ", code, "; `hookgate log` lists them")};
  return found;
}

}  // namespace hookgate
