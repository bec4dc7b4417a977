#include "cli/checks/places.h"

#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "cli/checks/registration.h"
#include "cli/core/machine.h"
#include "cli/settings/plan.h"
#include "os/real_disk.h"
#include "rules/git/repository.h"

namespace hookgate {

bool CheckMissedEntry(const Driver& driver, const Machine& machine, Findings& findings) {
  const std::string id(driver.shape.id);
  const std::string around(
      machine.checkout.empty()
          ? ""
          : git::FindCheckout(ParentPath(machine.checkout), kRealDisk).value_or(""));
  const std::pair<std::string, std::string_view> places[] = {
      {machine.project, "in this folder"},
      {machine.checkout, "in this folder"},
      {machine.main_checkout, "in this linked worktree"},
      {around, "in this inner repository"}};
  for (const auto& [folder, here] : places) {
    if (folder.empty()) continue;
    for (const std::string& file : FilesOf(driver, {.project = folder}, /*is_user=*/false)) {
      const std::string text = ReadIfPossible(file).value_or("");
      if (FindEntries({driver}, text).Or({}).empty()) continue;
      findings.push_back(
          {Finding::Level::kBlock, id, "registration",
           absl::StrCat("not wired here, so nothing guards its calls: started ",
                        machine.checkout == machine.main_checkout ? here : places[2].second, ", ",
                        id, " does not load ", file),
           "Wire it here, or with --user for every directory.",
           "hookgate wire " + id + " --apply"});
      return true;
    }
  }
  return false;
}

std::vector<std::string> FindUnguardedWorktrees(const Driver& driver, const Machine& machine) {
  const std::optional<git::Repository> repository =
      git::FindRepository(machine.directory, kRealDisk);
  if (!repository) return {};
  std::vector<std::string> worktrees = LinkedWorktreesOf(*repository, kRealDisk);
  worktrees.push_back(machine.main_checkout);
  std::erase_if(worktrees, [&](const std::string& worktree) {
    Findings ignored;
    const std::string project =
        absl::StrCat(worktree, PathWithin(machine.checkout, machine.project).value_or(""));
    return worktree == machine.checkout ||
           !FindRegistrations(driver, MachineAt(project), ignored).empty();
  });
  return worktrees;
}

}  // namespace hookgate
