// Refs that are kept in a stack of tables, as `git init --ref-format=reftable` has them.
#ifndef HOOKGATE_RULES_GIT_REFTABLE_H_
#define HOOKGATE_RULES_GIT_REFTABLE_H_

#include <string>
#include <string_view>

#include "base/disk.h"
#include "base/result.h"

namespace hookgate::git {

// The ref that `name` points to, by the tables in `folder`. Empty if it holds an object, or is not
// there.
Result<std::string> ReadLinkInReftable(const std::string& folder, std::string_view name,
                                       const Disk& disk);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_REFTABLE_H_
