// The files that a recursive search would read, and never fewer.

#ifndef HOOKGATE_RULES_SEARCHED_H_
#define HOOKGATE_RULES_SEARCHED_H_

#include <cstddef>
#include <string>
#include <vector>

#include "base/disk.h"
#include "base/result.h"
#include "rules/shell/programs/command.h"

namespace hookgate {

// Each entry that is looked at takes one of `entries_left`. `root` is the project's. Folders of
// dependencies and the history are passed over.
Status AddSearchedFiles(const shell::Command& command, const std::string& folder,
                        std::string_view root, const Disk& disk, size_t& entries_left,
                        std::vector<std::string>& files);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SEARCHED_H_
