// The files that a unit deletes or overwrites.

#ifndef HOOKGATE_CLI_UNDO_FILE_LOSSES_H_
#define HOOKGATE_CLI_UNDO_FILE_LOSSES_H_

#include "base/result.h"
#include "cli/undo/losses.h"
#include "cli/undo/tracked.h"
#include "rules/facts.h"

namespace hookgate {

// A path that cannot be told makes it ask for the project's tree. For a unit that `is_promised`,
// nothing counts as disposable.
Status AddFileLosses(const Unit& unit, bool is_promised, const Facts& facts, TrackedFiles& tracked,
                     Losses& losses);

// With the symbolic links followed in all but its last name.
std::string PhysicalPath(const std::string& path);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_FILE_LOSSES_H_
