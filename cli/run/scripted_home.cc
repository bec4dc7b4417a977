#include "cli/run/scripted_home.h"

#include <unistd.h>
#include "base/path.h"
#include "base/text.h"
#include "cli/machine.h"
#include "cli/process/launch.h"
#include "cli/wire/entries.h"
#include "cli/wire/plan.h"
#include "hook/places.h"

namespace hookgate {

Variables ScriptedEnvironment(const Driver& driver, const Scratch& scratch) {
  Variables variables = EmptyEnvironment(scratch);
  const Machine real = ThisMachine();
  if (real.home.empty()) return variables;
  if (const std::string rules = UserFolder("XDG_CONFIG_HOME", ".config");
      std::filesystem::exists(rules))
    std::filesystem::copy(rules, scratch.MakeFolder("home/.config/hookgate"),
                          std::filesystem::copy_options::recursive);
  const Content settings = OpenEdit(UserFileOf(driver, real))->before;
  const std::vector<Entry> entries =
      settings ? *FindEntries({driver}, *settings) : std::vector<Entry>();
  if (entries.empty()) return variables;

  // The entry may share its file with settings that the scripted model needs.
  Launch launch;
  driver.headless.add_model("", "", launch);
  for (const auto& [name, content] : launch.home_files) scratch.Write("home/" + name, content);
  Wiring wiring{.scope = Wiring::Scope::kUser, .command = entries[0].command};
  for (HookCommand::Argument& word : wiring.command.argv) {
    if (word.text.starts_with("~/")) word.text.replace(0, 1, real.home);
  }
  const Result<std::vector<Edit>> edits =
      PlanWiring(driver, {variables["HOME"], real.project}, wiring);
  if (const std::optional<Error> error = edits ? ApplyEdits(*edits) : edits.error())
    throw std::runtime_error(error->message);
  return variables;
}

std::vector<std::string> FindAbsentLitter(const Driver& driver, const std::string& directory) {
  std::vector<std::string> paths;
  for (std::string_view folder = directory; folder != "/"; folder = ParentPath(folder)) {
    for (std::string_view names = driver.headless.litter; !names.empty();) {
      const std::string path = AbsolutePath(folder, TakeUntil(names, ' '));
      if (access(path.c_str(), F_OK) != 0) paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace hookgate
