#include "cli/history/format.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/time/clock.h>
#include <random>
#include "base/digest.h"
#include "base/text.h"
#include "cli/core/line_reader.h"

namespace hookgate {
namespace {

constexpr std::chrono::seconds kPatience(30);

Error CannotWriteTo(const std::string& path, const Error& cause) {
  return {absl::StrCat("cannot write to ", path, ": ", cause.message)};
}

std::string AsUuid(std::string digits, char version) {
  digits.resize(32);
  digits[12] = version;
  digits[16] = "89ab"[HexValue(digits[16]) % 4];
  for (const size_t at : {20, 16, 12, 8}) digits.insert(at, "-");
  return digits;
}

bool HasTexts(const Data& line, std::initializer_list<const char*> keys) {
  return std::ranges::all_of(keys,
                             [&](const char* key) { return line.value(key, Data()).is_string(); });
}

}  // namespace

Result<File> LockHistory(const std::string& store) {
  Result<File> lock = OpenToAppend((store + "/.index.lock").c_str());
  if (!lock) return CannotWriteTo(store, lock.error());
  if (!TryLock(*lock, kPatience)) return Error{"another program keeps " + store + " locked"};
  return lock;
}

Status AppendJsonLines(const std::string& path, const std::vector<Data>& lines) {
  std::string text;
  for (const Data& line : lines) text += Dump(line) + "\n";
  const Result<File> file = OpenToAppend(path.c_str());
  Status status = file ? TryLock(*file, kPatience) : file.error();
  if (status) status = AppendLines(*file, InfoOf(*file).Or({}).size, text);
  return status ? status : CannotWriteTo(path, status.error());
}

Status ReadJsonLines(const std::string& path,
                     const std::function<void(std::string_view text, Data line)>& take) {
  if (!Exists(path)) return {};
  Result<LineReader> reader = LineReader::Open(path);
  if (!reader) return Error{path + ": " + reader.error().message};
  while (const std::optional<std::string_view> text = reader->Next()) {
    if (Trim(*text).empty()) continue;
    Data line = ParseData(*text).Or({});
    take(*text, line.is_object() ? std::move(line) : Data());
  }
  if (!reader->status()) return Error{path + ": " + reader->status().error().message};
  return {};
}

std::vector<Data> CurrentLines(Data line, std::string_view place) {
  if (!line.is_object()) return {};
  const Data type = line.value("type", Data());
  if (type == "event" && HasTexts(line, {"run_id", "harness"}) &&
      line.value("event", Data()).is_object())
    return {line};
  if (!HasTexts(line, {"name", "timestamp", "harness", "status"})) return {};
  if (type == "run" && HasTexts(line, {"history_id"})) return {line};
  if (!type.is_null()) return {};
  if (!HasTexts(line, {"history_id"})) line["history_id"] = AsUuid(Sha256(place), '5');
  line.emplace("harness_id", line.value("harness", ""));
  line.emplace("finished_at", nullptr);
  line["schema_version"] = kNewestHistory;
  std::vector<Data> lines;
  for (Data event : line.value("events", Data())) {
    if (!event.is_object()) return {};
    for (const char* key : {"tool_call_id", "started_at", "finished_at", "duration_ms", "status"})
      event.emplace(key, nullptr);
    lines.push_back({{"type", "event"},
                     {"schema_version", kNewestHistory},
                     {"run_id", line["history_id"]},
                     {"harness", line["harness"]},
                     {"harness_id", line["harness_id"]},
                     {"event", event}});
  }
  line.erase("events");
  lines.push_back({{"type", "run"}});
  lines.back().update(line);
  return lines;
}

std::string NewRunId() {
  std::random_device random;
  return AsUuid(absl::StrFormat("%012x%08x%08x%08x", absl::ToUnixMillis(absl::Now()), random(),
                                random(), random()),
                '7');
}

Data WithoutType(Data line) {
  line.erase("type");
  return line;
}

}  // namespace hookgate
