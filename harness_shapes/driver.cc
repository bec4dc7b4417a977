#include "harness_shapes/driver.h"

#include <algorithm>
#include "base/path.h"
#include "base/text.h"
#include "harness_shapes/driver_parts.h"

namespace hookgate {
namespace {

constexpr const Driver* kDrivers[] = {&kClaudeCodeDriver, &kCodexDriver,  &kOpenCodeDriver,
                                      &kGooseDriver,      &kQwenDriver,   &kCrushDriver,
                                      &kCopilotDriver,    &kCursorDriver, &kGeminiDriver};

}  // namespace

std::string_view Machine::Variable(std::string_view name) const {
  const auto found = variables.find(name);
  return found == variables.end() ? std::string_view() : found->second;
}

std::string HookCommand::Spell() const {
  std::string line;
  for (const Argument& word : argv) Append(line, {line.empty() ? "" : " ", ShellWord(word.text)});
  return line;
}

std::span<const Driver* const> AllDrivers() { return kDrivers; }

const Driver& DriverOf(const Shape& shape) {
  return **std::find_if(std::begin(kDrivers), std::end(kDrivers),
                        [&](const Driver* driver) { return &driver->shape == &shape; });
}

std::vector<std::string_view> EventsOf(const Driver& driver, std::string_view hook) {
  std::vector<std::string_view> events = {driver.event};
  for (std::string_view rest = hook == "mock" ? driver.result_events : ""; !rest.empty();)
    events.push_back(TakeUntil(rest, ' '));
  return events;
}

std::string ItemOf(const Driver& driver, const HookCommand& command) {
  const std::string entry = driver.entry(command);
  return driver.layout == Driver::Layout::kNested ? Concat({R"({"hooks":[)", entry, "]}"}) : entry;
}

std::string UserFolderOf(const Driver& driver, const Machine& machine) {
  for (std::string_view folders = driver.user_folders;;) {
    std::string_view folder = TakeUntil(folders, ' ');
    const std::string_view start = TakeUntil(folder, '/');
    const std::string_view base = start == "~" ? machine.home : machine.Variable(start.substr(1));
    if (!base.empty() || folders.empty())
      return AbsolutePath(AbsolutePath(machine.project, base), folder);
  }
}

std::string UserFileOf(const Driver& driver, const Machine& machine) {
  if (driver.user_file.starts_with("~/"))
    return AbsolutePath(machine.home, driver.user_file.substr(2));
  return AbsolutePath(UserFolderOf(driver, machine), driver.user_file);
}

}  // namespace hookgate
