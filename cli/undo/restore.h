// `hookgate undo ID`.

#ifndef HOOKGATE_CLI_UNDO_RESTORE_H_
#define HOOKGATE_CLI_UNDO_RESTORE_H_

#include <string>
#include <vector>

#include "base/result.h"
#include "cli/core/report.h"
#include "cli/store/store.h"
#include "cli/undo/comparison.h"
#include "rules/ruleset.h"

namespace hookgate {

struct RestoreOptions {
  std::vector<std::string> paths{};  // With none, all.
  std::string to{};
  bool apply = false;
  SecretTest is_secret = [](const std::string& /*path*/) { return false; };
};

// Its command has secrets masked.
Data DescribeCheckpoint(const Summary& summary);

// The end of a message about an unknown id: "; the nearest are 3, 4, 6". Empty if there are no
// `ids`.
std::string NameNearest(uint64_t id, std::vector<uint64_t> ids);

// What cannot come back fails the report, and does not hold up the rest.
Result<Report> Restore(const Store& store, const Summary& summary, const RestoreOptions& options,
                       const CheckpointLimits& limits);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_RESTORE_H_
