#include <unistd.h>
#include <fstream>
#include <map>
#include <set>
#include "base/text.h"
#include "cli/spy/log_reader.h"
#include "cli/spy/spy.h"
#include "hook/system.h"

namespace hookgate {
namespace {

// A stub adds the line break again.
std::string WithoutLastBreak(std::string text) {
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

Data StubOf(const Data& result) {
  Data stub = {{"output", WithoutLastBreak(result.value("output", ""))}};
  if (const std::string error = result.value("stderr", ""); !error.empty())
    stub["stderr"] = WithoutLastBreak(error);
  if (const int exit_code = result.value("exit_code", 0); exit_code != 0)
    stub["exit_code"] = exit_code;
  return {{"stub", stub}};
}

// The last step of a sequence repeats anyway.
Data ActionOf(Data steps) {
  while (steps.size() > 1 && steps.back() == steps[steps.size() - 2]) steps.erase(steps.size() - 1);
  return steps.size() == 1 ? steps[0] : Data{{"sequence", steps}};
}

}  // namespace

Result<Report> SpyToRules(const SpyOptions& options) {
  const auto log = LogReader::Open(options.log);
  if (!log) return log.error();
  // The result of a faked call is that of the fake, under another command.
  std::set<std::string, std::less<>> really_run;
  while (const Record* record = (*log)->Next()) {
    if (record->command && IsOneOf(record->action, "allow replace"))
      really_run.emplace(*record->command);
  }

  const std::string path = options.log + ".results";
  std::ifstream results(path);
  if (!results)
    return Error{Concat({"cannot read ", path, ": ", SystemError().message,
                         ". Results are recorded only where `mock` gets "
                         "the events after a tool call too, as with `hookgate wire --mock`."})};
  std::vector<std::string> commands;
  std::map<std::string, Data> steps;
  size_t others = 0;
  size_t line_number = 0;
  for (std::string line; ++line_number, std::getline(results, line);) {
    if (Trim(line).empty()) continue;
    const Data result = Data::parse(line, nullptr, /*allow_exceptions=*/false);
    if (!result.is_object())
      return Error{Concat({path, " has a torn line at line ", std::to_string(line_number),
                           "; remove it, or record again"})};
    const Data command = result.value(Data::json_pointer("/call/command"), Data());
    others += command.is_string() ? 0 : 1;
    if (!command.is_string() || !really_run.contains(command.get<std::string>())) continue;
    if (!steps.contains(command)) commands.push_back(command);
    steps[command].push_back(StubOf(result));
  }

  Data rules = Data::array();
  for (const std::string& command : commands) {
    rules.push_back(
        {{"match", {{"kind", "shell"}, {"input", {{"command", {{"equals", command}}}}}}},
         {"action", ActionOf(steps[command])}});
  }
  if (others > 0)
    WriteAll(STDERR_FILENO,
             "hookgate: left out " + Count(others, "result") + " of tools other than a shell\n");
  if ((*log)->torn() > 0)
    WriteAll(STDERR_FILENO, Printable("hookgate: warning: " + (*log)->DescribeTorn() + "\n"));
  return Report{.text = Dump({{"rules", rules}}, 2) + "\n", .is_formatted = true};
}

}  // namespace hookgate
