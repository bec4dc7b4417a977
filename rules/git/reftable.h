// Refs that are kept in a stack of tables, as `git init --ref-format=reftable` has them.
#ifndef HOOKGATE_RULES_GIT_REFTABLE_H_
#define HOOKGATE_RULES_GIT_REFTABLE_H_

#include <string>

#include "base/disk.h"
#include "base/result.h"

namespace hookgate::git {

// The ref that HEAD points to, by the tables in `folder`. Empty if HEAD holds a commit.
Result<std::string> ReadHeadOfReftable(const std::string& folder, const Disk& disk);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_REFTABLE_H_
