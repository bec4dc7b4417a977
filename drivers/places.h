// Where a harness looks for a project's hooks. docs/harnesses.md says what was seen.
#ifndef HOOKGATE_DRIVERS_PLACES_H_
#define HOOKGATE_DRIVERS_PLACES_H_

#include <string>
#include <vector>

#include "drivers/driver.h"

namespace hookgate {

// The folders that it searches when it is started in `machine.directory`, nearest first.
std::vector<std::string> SearchedFolders(const Driver& driver, const Machine& machine);

// The project files that it would load there, whether they exist or not. The strongest is first.
std::vector<std::string> LoadedFiles(const Driver& driver, const Machine& machine);

// The folder of this checkout that `wire` writes a project's entry in.
std::string WiredFolder(const Driver& driver, const Machine& machine);

// Of a list of paths from `folder`, the first that exists, else the last. Empty for an empty list.
std::string FirstExistingFile(const std::string& folder, std::string_view files);

// What stands for `path`, which is in this checkout, in the main one.
std::string InMainCheckout(const Machine& machine, const std::string& path);

}  // namespace hookgate

#endif  // HOOKGATE_DRIVERS_PLACES_H_
