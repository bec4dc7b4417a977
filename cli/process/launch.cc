#include "cli/process/launch.h"

#include <algorithm>
#include "base/text.h"
#include "cli/edit/files.h"
#include "cli/report.h"

namespace hookgate {
namespace {

// Objects are merged, and lists joined.
void MergeInto(Data& base, const Data& more) {
  if (base.is_object() && more.is_object()) {
    for (const auto& [key, value] : more.items()) MergeInto(base[key], value);
  } else if (base.is_array() && more.is_array()) {
    base.insert(base.end(), more.begin(), more.end());
  } else {
    base = more;
  }
}

void ApplySettings(const Launch::Settings& settings, Variables& variables) {
  std::string& value = variables[settings.variable];
  std::string present = value;
  if (!settings.file.empty()) {
    const Result<Edit> file = OpenEdit(value.empty() ? settings.default_file : value);
    if (!file) throw std::runtime_error(file.error().message);
    present = file->before.value_or("");
  }
  Data merged = Trim(present).empty() ? Data::object()
                                      : Data::parse(present, nullptr, /*allow_exceptions=*/false,
                                                    /*ignore_comments=*/true);
  if (!merged.is_object())
    throw std::runtime_error("the settings of " + settings.variable + " are not a JSON object");
  MergeInto(merged, Data::parse(settings.json));
  if (!settings.file.empty()) WriteFile(settings.file, Dump(merged));
  value = settings.file.empty() ? Dump(merged) : settings.file;
}

}  // namespace

std::vector<std::string> ArgumentsOf(const Launch& launch) {
  std::vector<std::string> arguments = launch.argv;
  arguments.insert(arguments.end(), launch.switches.begin(), launch.switches.end());
  return arguments;
}

Process WithLaunch(Process process, const Launch& launch) {
  std::ranges::copy(ArgumentsOf(launch), std::back_inserter(process.argv));
  process.input = launch.input;
  process.variables["PWD"] = process.directory;  // OpenCode believes it over the real one.
  for (const auto& [name, value] : launch.variables) process.variables[name] = value;
  for (const Launch::Settings& settings : launch.settings)
    ApplySettings(settings, process.variables);
  for (const auto& [path, content] : launch.files) WriteFile(path, content);
  for (const auto& [name, content] : launch.home_files) {
    const auto path = std::filesystem::path(process.variables.at("HOME")) / name;
    if (!exists(path)) WriteFile(path, content);
  }
  return process;
}

Variables EmptyEnvironment(const Scratch& scratch) {
  return {{"PATH", std::string(Variable("PATH"))},
          {"HOME", scratch.MakeFolder("home")},
          {"TMPDIR", scratch.MakeFolder("tmp")}};
}

Ended RunHarness(const std::string& program, const Launch& launch, const std::string& directory,
                 const Scratch& scratch, std::chrono::seconds timeout, std::string_view until) {
  Process process = WithLaunch({{program}, directory, EmptyEnvironment(scratch), timeout}, launch);
  process.keeps_input_open = !until.empty();
  return Run(process, [until](std::string_view out) {
    return until.empty() || out.find('\n', out.find(until)) == kNotFound;
  });
}

}  // namespace hookgate
