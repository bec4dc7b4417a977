#include "cli/machine.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include "base/text.h"
#include "cli/platform.h"
#include "hook/places.h"
#include "hook/rules_file.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

bool Exists(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

bool IsExecutable(const fs::path& path) {
  return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
}

}  // namespace

std::string FindProjectRoot() {
  const fs::path here = fs::current_path();
  for (fs::path folder = here; folder != folder.root_path() && folder != Variable("HOME");
       folder = folder.parent_path()) {
    if (Exists(folder / ".git") || Exists(folder / kProjectFolder)) return folder;
  }
  return here;
}

Machine ThisMachine() {
  Machine machine{std::string(Variable("HOME")), FindProjectRoot(), {}};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string_view value = *entry;
    const std::string name(TakeUntil(value, '='));
    machine.variables[name] = value;
  }
  return machine;
}

std::string FindProgram(std::string_view name, std::string_view folders) {
  if (Contains(name, "/")) return IsExecutable(name) ? fs::absolute(name).string() : "";
  while (!folders.empty()) {
    const fs::path path = fs::path(TakeUntil(folders, ':')) / name;
    if (path.is_absolute() && IsExecutable(path)) return path;
  }
  return "";
}

std::string FindProgramOf(const Driver& driver, const Machine& machine) {
  std::string path;
  for (std::string_view names = driver.programs; !names.empty() && path.empty();)
    path = FindProgram(TakeUntil(names, ' '), machine.Variable("PATH"));
  return path;
}

bool IsDetected(const Driver& driver, const Machine& machine) {
  for (std::string_view signs = driver.signs; !signs.empty();) {
    if (Exists(fs::path(machine.project) / TakeUntil(signs, ' '))) return true;
  }
  return !FindProgramOf(driver, machine).empty() ||
         (!machine.home.empty() &&
          (Exists(UserFolderOf(driver, machine)) || Exists(UserFileOf(driver, machine))));
}

std::vector<const Driver*> ChooseDrivers(const std::vector<std::string>& ids) {
  std::vector<const Driver*> drivers;
  for (const Driver* driver : AllDrivers()) {
    if (ids.empty() || std::count(ids.begin(), ids.end(), driver->shape.id) > 0)
      drivers.push_back(driver);
  }
  return drivers;
}

std::vector<std::string> HookProgram(const std::string& hook) {
  const fs::path self = OwnExecutable();
  const fs::path beside = self.parent_path() / hook;
  // Fedora has a `mock` of its own, which asks for root when it is run.
  if (IsExecutable(beside) && Contains(*ReadUsersFile(beside), "hookgate " HOOKGATE_VERSION "\n"))
    return {beside};
  return {self, hook};
}

}  // namespace hookgate
