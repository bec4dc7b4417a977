#include "cli/machine.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include "base/path.h"
#include "base/text.h"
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
  const fs::path self = fs::read_symlink("/proc/self/exe");
  if (const fs::path beside = self.parent_path() / hook; IsExecutable(beside)) return {beside};
  return {self, hook};
}

Result<std::string> ReadTextOrStdin(const std::string& path) {
  Result<std::string> text =
      path == "-" ? ReadUsersFile(File(dup(STDIN_FILENO))) : ReadUsersFile(path);
  const std::string name = path == "-" ? "stdin" : path;
  if (!text) return Error{name + ": " + text.error().message};
  if (text->find('\0') != kNotFound)
    return Error{name + " holds NUL bytes, as UTF-16 does; save it as UTF-8"};
  return std::string(SkipByteOrderMarks(*text));
}

std::string AbsoluteOrEmpty(std::string_view path) {
  return path.empty() ? "" : AbsolutePath(WorkingDirectory(), path);
}

}  // namespace hookgate
