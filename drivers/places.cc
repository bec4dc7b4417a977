#include "drivers/places.h"

#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "os/file.h"

namespace hookgate {

std::vector<std::string> SearchedFolders(const Driver& driver, const Machine& machine) {
  using enum HookFiles::Search;
  if (driver.files.search == kWorkspace) return {machine.project};
  if (driver.files.search == kDirectory ||
      (machine.checkout.empty() && !driver.files.searches_without_git))
    return {machine.directory};
  if (driver.files.search == kCheckout) return {machine.checkout};
  std::vector<std::string> folders = {machine.directory};
  while (folders.back() != machine.checkout && folders.back() != "/") {
    std::string parent(ParentPath(folders.back()));
    folders.push_back(std::move(parent));
  }
  return folders;
}

std::vector<std::string> LoadedFiles(const Driver& driver, const Machine& machine) {
  std::vector<std::string> files;
  for (const std::string& folder : {machine.main_checkout, machine.directory}) {
    if (!driver.files.personal_file.empty() && !folder.empty())
      files.push_back(AbsolutePath(folder, driver.files.personal_file));
  }
  for (const std::string& folder : SearchedFolders(driver, machine)) {
    for (const std::string_view name : WordsIn(driver.files.project_files)) {
      const std::string path = AbsolutePath(folder, name);
      if (!driver.files.prefers_main_checkout) {
        files.push_back(path);
      } else if (Exists(std::string(ParentPath(path)))) {
        files.push_back(InMainCheckout(machine, path));
      }
    }
  }
  return files;
}

std::string WiredFolder(const Driver& driver, const Machine& machine) {
  return driver.files.search == HookFiles::Search::kCheckout && !machine.checkout.empty()
             ? machine.checkout
             : machine.project;
}

std::string FirstExistingFile(const std::string& folder, std::string_view files) {
  std::string path;
  for (const std::string_view file : WordsIn(files)) {
    path = AbsolutePath(folder, file);
    if (Exists(path)) break;
  }
  return path;
}

std::string InMainCheckout(const Machine& machine, const std::string& path) {
  if (machine.checkout == machine.main_checkout) return path;
  const auto rest = PathWithin(machine.checkout, path);
  return rest ? absl::StrCat(machine.main_checkout, *rest) : path;
}

}  // namespace hookgate
