#ifndef HOOKGATE_RULES_GIT_INDEX_H_
#define HOOKGATE_RULES_GIT_INDEX_H_

#include <optional>
#include <string>
#include <vector>

#include "base/disk.h"
#include "base/result.h"
#include "rules/git/config.h"
#include "rules/git/repository.h"

namespace hookgate::git {

// Sorted, and relative to the checkout. Nothing if the index cannot be read.
std::optional<std::vector<std::string>> ReadTrackedPaths(const Repository& repository,
                                                         const Config& config, const Disk& disk);

// The submodules that the index lists and that are checked out. Git goes by the index, and so
// enters one that .gitmodules does not name too.
Result<std::vector<Repository>> ReadSubmodules(const Repository& repository, const Config& config,
                                               const Disk& disk);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_INDEX_H_
