// Keeps the store small. All of this needs its lock.
#ifndef HOOKGATE_CLI_STORE_UPKEEP_H_
#define HOOKGATE_CLI_STORE_UPKEEP_H_

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/store/census.h"
#include "cli/store/store.h"
#include "rules/ruleset.h"

namespace hookgate {

// After a save. It mostly finds nothing to do, and then costs nothing.
Status KeepUp(Store& store, const CheckpointLimits& limits);

// Frees what no checkpoint needs, one pack at a time, and first what can go without being copied.
// A pack stays as it is if the disk has no room for its copy. Gives the bytes that are left so.
Result<uint64_t> Compact(Store& store);

struct Eviction {
  std::vector<uint64_t> checkpoints;
  std::vector<std::string> large;
};

// What must go to get within the limits. Only a project that takes more than an equal share loses
// anything: its large files first, and then its checkpoints, each oldest first. The newest
// checkpoint stays whole.
Eviction ChooseEviction(const std::vector<Holding>& holdings, const CheckpointLimits& limits);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_UPKEEP_H_
