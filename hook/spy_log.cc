#include "hook/spy_log.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/json_writer.h"
#include "base/text.h"

namespace hookgate {
namespace {

void AppendDigits(std::string& out, int64_t value, size_t width, char after) {
  out.append(width, '0');
  for (size_t i = 1; i <= width; ++i, value /= 10)
    out[out.size() - i] = static_cast<char>('0' + value % 10);
  out += after;
}

// RFC 3339, in UTC.
void AppendTime(std::string& out, Time time) {
  using namespace std::chrono;
  const sys_days day = floor<days>(time);
  const year_month_day date(day);
  const int64_t ms = duration_cast<milliseconds>(time - day).count();
  AppendDigits(out, static_cast<int>(date.year()), 4, '-');
  AppendDigits(out, static_cast<unsigned>(date.month()), 2, '-');
  AppendDigits(out, static_cast<unsigned>(date.day()), 2, 'T');
  AppendDigits(out, ms / 3'600'000, 2, ':');
  AppendDigits(out, ms / 60'000 % 60, 2, ':');
  AppendDigits(out, ms / 1000 % 60, 2, '.');
  AppendDigits(out, ms % 1000, 3, 'Z');
}

void AppendTextOrNull(std::string& out, std::string_view before, std::string_view text) {
  out += before;
  if (text.empty()) {
    out += "null";
  } else {
    AppendJsonString(out, text);
  }
}

void AppendList(std::string& out, std::string_view before,
                std::span<const std::string_view> texts) {
  Append(out, {before, "["});
  for (const std::string_view& text : texts) {
    if (&text != texts.data()) out += ',';
    AppendJsonString(out, text);
  }
  out += ']';
}

}  // namespace

std::string SpyRecord(std::string_view harness, const ToolCall& call, const Outcome& outcome,
                      Time time, Arena& arena) {
  const Answer& answer = outcome.answer;
  std::string out;
  out.reserve(call.event_text.size() + call.command.size() + 320);
  Append(out, {R"({"harness":")", harness, R"(","event":)"});
  if (call.event == nullptr) {
    AppendJsonString(out, call.event_text);
  } else {
    AppendJson(out, *call.event, arena);
  }
  Append(out, {R"(,"action":")", outcome.fault ? "error" : NameOf(answer.action), R"(","rule":)",
               answer.rule_index < 0 ? "null" : std::to_string(answer.rule_index), R"(,"time":")"});
  AppendTime(out, time);
  AppendTextOrNull(out, R"(","rule_id":)", answer.rule_id);
  AppendTextOrNull(out, R"(,"call":{"tool":)", call.tool);
  AppendTextOrNull(out, R"(,"kind":)", NameOf(call.kind));
  AppendTextOrNull(out, R"(,"command":)", call.command);
  AppendList(out, R"(,"paths":)", call.paths);
  AppendList(out, R"(,"urls":)", call.urls);
  AppendTextOrNull(out, R"(,"cwd":)", call.event_directory);
  out += '}';
  if (outcome.fault) AppendTextOrNull(out, R"(,"error":)", outcome.fault->message);
  out += "}\n";
  return out;
}

std::optional<Error> AppendToLog(const char* path, std::string_view record) {
  constexpr int kFlags = O_APPEND | O_CREAT | O_NONBLOCK | O_NOCTTY;
  // To note the time of the read below would cost more than the append. Only the owner may skip it.
  File log(open(path, O_RDWR | O_NOATIME | kFlags, 0600));
  if (!log && errno == EPERM) log = File(open(path, O_RDWR | kFlags, 0600));
  if (!log && errno == EACCES) log = File(open(path, O_WRONLY | kFlags, 0600));
  if (!log) return SystemError();
  // Without the lock, the end of another writer's record could be missing as yet. A needless line
  // break is harmless, as readers skip blank lines.
  TryLock(log.get(), std::chrono::seconds(2));
  const off_t size = lseek(log.get(), 0, SEEK_END);
  char last = '\n';
  const bool is_torn = size > 0 && pread(log.get(), &last, 1, size - 1) == 1 && last != '\n';
  const std::string mended = is_torn ? Concat({"\n", record}) : "";
  // A pipe that nobody empties must not hold up the verdict.
  if (!WriteAll(log.get(), is_torn ? mended : record, std::chrono::seconds(1)))
    return SystemError();
  return {};
}

}  // namespace hookgate
