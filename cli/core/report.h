#ifndef HOOKGATE_CLI_CORE_REPORT_H_
#define HOOKGATE_CLI_CORE_REPORT_H_

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace hookgate {

using Data = nlohmann::ordered_json;

constexpr int kSchemaVersion = 1;

// JSON that cannot steer a terminal. With no `indent`, on one line.
std::string Dump(const Data& data, int indent = -1);

// What a verb found, for people and for programs. An Error in its place exits 2.
struct Report {
  std::string text{};
  Data data = Data::object();
  bool ok = true;             // Else a check has failed, which exits 1.
  bool is_formatted = false;  // `text` is the output, whatever the format.
  bool is_long = false;       // On a terminal, `text` goes through a pager.

  // Adds one line. Whatever the parts hold, it stays one line and cannot steer a terminal.
  void Line(std::initializer_list<std::string_view> parts);

  // Adds lines of a file. Of the control characters, tabs and line ends are kept.
  void Verbatim(std::string_view lines);

  // The same, trimmed and indented, to stand under a label.
  void Indented(std::string_view lines);
};

// On one line, and unable to steer a terminal.
std::string OneLine(std::string_view text);

// "1 rule", "2 rules"
std::string Count(size_t count, std::string_view noun);

// "1.5 MiB"
std::string Mebibytes(uint64_t bytes);

// Null for an empty text.
Data TextOrNull(std::string_view text);

template <typename T>
Data OrNull(const std::optional<T>& value) {
  return value ? Data(*value) : Data();
}

// As strictly as a rules file is read. Keys come sorted.
Result<Data> ParseData(std::string_view text);

// The last line that is not blank, cut to fit a message.
std::string_view LastLine(std::string_view text);

// One line on stderr.
void Warn(std::string_view message);

// For output that cannot wait for the report.
Status PrintNow(std::string_view text);

// Prints it, and returns the exit code.
int Print(const Result<Report>& report, bool as_json);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_REPORT_H_
