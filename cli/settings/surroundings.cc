#include "cli/settings/surroundings.h"

#include "os/edit/edit.h"

namespace hookgate {

Inspection Surroundings::Of(const Driver& driver, const Machine& machine) {
  const auto read = [](const std::string& path) { return ReadIfPossible(path).value_or(""); };
  return {.machine = machine,
          .user_folder = UserFolderOf(driver, machine),
          .is_user = true,
          .read = read,
          .read_json = [this, read](const std::string& path) {
            return parsed_.emplace_back(JsonText::Parse(read(path)).Or({})).root();
          }};
}

std::string FindPluginFile(const Driver& driver, const Machine& machine) {
  return driver.doctor.find_plugin == nullptr
             ? ""
             : driver.doctor.find_plugin(Surroundings().Of(driver, machine));
}

}  // namespace hookgate
