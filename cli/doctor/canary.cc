#include "cli/doctor/canary.h"

#include <unistd.h>

#include <algorithm>
#include "base/text.h"
#include "cli/process/launch.h"
#include "harness_shapes/sample_event.h"
#include "rules/shell/script.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpyFlag = "--spy-file";

// It is only ever text in an event.
constexpr std::string_view kCanary = "git reset --hard";

std::string SubdirectoryOf(const std::string& project) {
  std::vector<std::string> folders;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(project, ignored)) {
    const bool is_own = !entry.is_symlink(ignored) && entry.path().filename() != ".git" &&
                        !fs::exists(entry.path() / ".git", ignored);
    if (is_own && entry.is_directory(ignored) && access(entry.path().c_str(), X_OK) == 0)
      folders.push_back(entry.path());
  }
  return folders.empty() ? project : *std::max_element(folders.begin(), folders.end());
}

std::string WithoutSpyLog(const std::string& line) {
  Arena arena;
  shell::Reading reading{arena, "~"};
  for (const shell::SimpleCommand& command : shell::ReadScript(line, reading)) {
    const std::span<const shell::Range> places = command.word_places;
    for (size_t i = 0; i < places.size(); ++i) {
      const std::string_view word =
          std::string_view(line).substr(places[i].begin, places[i].end - places[i].begin);
      if (!Contains(word, kSpyFlag)) continue;
      const size_t end = places[Contains(word, "=") ? i : std::min(i + 1, places.size() - 1)].end;
      return Concat({line.substr(0, places[i].begin), kSpyFlag, "=/dev/null", line.substr(end)});
    }
  }
  return line;
}

std::vector<std::string> ArgvOf(const Registration& registration, const Machine& machine) {
  if (!registration.entry.line.empty())
    return {"/bin/sh", "-c", WithoutSpyLog(registration.entry.line)};
  const char* variable = registration.driver->shape.launch_variable;
  const std::string root = Concat({"${", variable == nullptr ? "" : variable, "}"});
  std::vector<std::string> argv;
  for (auto [word, is_in_project] : registration.entry.command.argv) {
    if (is_in_project) word.insert(0, machine.project + "/");
    if (word.starts_with(root)) word.replace(0, root.size(), machine.project);
    if (word.starts_with(Concat({kSpyFlag, "="}))) word = Concat({kSpyFlag, "=/dev/null"});
    argv.push_back(!argv.empty() && argv.back() == kSpyFlag ? "/dev/null" : word);
  }
  return argv;
}

}  // namespace

Finding RunCanary(const Registration& registration, const Machine& machine) {
  const Driver& driver = *registration.driver;
  const Scratch scratch;
  const std::string subdirectory = SubdirectoryOf(machine.project);
  const bool stays_in_root = driver.runs_hooks_in_root && !registration.is_user;
  Process process{ArgvOf(registration, machine), stays_in_root ? machine.project : subdirectory,
                  machine.variables, std::chrono::seconds(30)};
  process.variables["XDG_CACHE_HOME"] = scratch.Path("cache");
  if (driver.shape.launch_variable != nullptr)
    process.variables[driver.shape.launch_variable] = machine.project;
  process.input = SampleEvent(driver.shape, Kind::kShell, kCanary, subdirectory).value_or("");
  const Ended canary = Run(process);

  Finding finding{Finding::Level::kPass, std::string(driver.shape.id), "canary",
                  Concat({"the hook runs, and stops `", kCanary, "`"})};
  const auto block = [&](std::string message, std::string action) {
    return Finding{Finding::Level::kBlock, finding.harness,   finding.check,
                   std::move(message),     std::move(action), registration.RewireCommand()};
  };
  const std::string said(Trim(canary.err).substr(0, 400));
  if (canary.code == 0 && said.empty() && canary.out.starts_with('{')) return finding;
  if (said.starts_with("hookgate:")) {
    finding =
        block("the hook cannot judge calls: " + said, "Fix the rules file that the hook names.");
    finding.command.clear();
    return finding;
  }
  if (canary.code != 0) {
    return block(Concat({"the registered command ",
                         canary.timed_out() ? "hangs"
                                            : "fails with exit code " + std::to_string(canary.code),
                         ": ", said}),
                 "Wire the harness again; `gate` may have moved, or may not be on PATH.");
  }
  // The rules may allow the canary. No gate passes what is not an event.
  process.input = "not an event";
  const Ended second = Run(process);
  if (!canary.out.empty() || (second.code == 0 && second.err.empty()))
    return block("the registered command does not answer as gate does", "Wire the harness again.");
  finding.message = Concat({"the hook runs; its rules let `", kCanary, "` pass"});
  return finding;
}

}  // namespace hookgate
