#include "cli/history/queries.h"

#include <algorithm>
#include <set>
#include "cli/core/line_reader.h"
#include "cli/history/format.h"
#include "cli/history/upkeep.h"
#include "os/process/process.h"
#include "os/streams.h"

namespace hookgate {
namespace {

// Follows an index, also when it is made later or replaced.
class IndexTail {
 public:
  explicit IndexTail(std::string path) : path_(std::move(path)) {}

  // Null for now. Else `key` of it is an object, and `session_path` a text.
  Data Next(const char* key) {
    if (!reader_ || reader_->IsStale()) {
      Result<LineReader> opened = LineReader::Open(path_);
      if (!opened) return {};
      reader_.emplace(std::move(*opened));
    }
    while (const std::optional<std::string_view> text = reader_->Next(/*may_grow=*/true)) {
      Data entry = ParseData(*text).Or({});
      if (entry.is_object() && entry[key].is_object() && entry["session_path"].is_string())
        return entry;
    }
    return {};
  }

 private:
  std::string path_;
  std::optional<LineReader> reader_;
};

class HistoryWatcher {
 public:
  HistoryWatcher(const HistoryScope& scope, const WatchOptions& options)
      : scope_(scope),
        options_(options),
        runs_(scope.store + kRunIndex),
        events_(scope.store + kEventIndex) {}

  Status SkipToCursor() {
    if (options_.after.empty()) return {};
    for (Data entry; !(entry = runs_.Next("record")).is_null();) {
      ended_.insert(entry["record"]["history_id"]);
      if (entry["record"]["history_id"] == options_.after) return {};
    }
    return Error{"the record `" + options_.after + "` was not found"};
  }

  Status PrintNews() {
    for (Data entry; !(entry = runs_.Next("record")).is_null();) {
      Data& record = entry["record"];
      if (ended_.contains(record["history_id"])) continue;
      if (IsWanted(entry["session_path"], record.value("labels", Data()), record))
        RETURN_IF_ERROR(PrintRun(entry["session_path"], record));
      ended_.insert(record["history_id"]);
    }
    for (Data entry; options_.events && !(entry = events_.Next("line")).is_null();) {
      if (IsWanted(entry["session_path"], entry["labels"], entry["line"]))
        RETURN_IF_ERROR(PrintEvent(entry["line"]));
    }
    return {};
  }

 private:
  bool IsWanted(const std::string& path, const Data& labels, const Data& line) const {
    for (const auto& [key, value] : options_.labels.items()) {
      if (!labels.contains(key) || labels[key] != value) return false;
    }
    return scope_.Holds(path) &&
           (options_.variant.empty() || line.value("variant", Data()) == options_.variant);
  }

  Status PrintRun(const std::string& path, Data record) {
    if (options_.events) {
      for (const Data& line : ReadPastSession(scope_.store, path).Or({}).events) {
        if (line["run_id"] == record["history_id"]) RETURN_IF_ERROR(PrintEvent(line));
      }
    }
    record["events"] = nullptr;
    return PrintNow(Dump({{"type", "record"}, {"record", record}}) + "\n");
  }

  Status PrintEvent(Data line) {
    if (!line["event"].is_object() || ended_.contains(line["run_id"]) ||
        !shown_.emplace(line["run_id"], line["event"].value("index", Data())).second)
      return {};
    return PrintNow(Dump({{"type", "event"}, {"line", line}}) + "\n");
  }

  const HistoryScope& scope_;
  const WatchOptions& options_;
  IndexTail runs_;
  IndexTail events_;
  std::set<Data> ended_;
  std::set<std::pair<Data, Data>> shown_;  // Events, by run and index.
};

}  // namespace

Result<Report> WatchHistory(const HistoryScope& scope, const WatchOptions& options) {
  CatchInterruptions();
  if (Exists(scope.store)) RETURN_IF_ERROR(CompleteIndex(scope.store));
  HistoryWatcher watcher(scope, options);
  RETURN_IF_ERROR(watcher.SkipToCursor());
  while (!IsInterrupted() && watcher.PrintNews() &&
         !StdoutClosesWithin(std::chrono::milliseconds(100))) {
  }
  return Report{.is_formatted = true};
}

}  // namespace hookgate
