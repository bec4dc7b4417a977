// From a plan to the snapshots of one checkpoint.
#ifndef HOOKGATE_CLI_SAVE_GATHER_H_
#define HOOKGATE_CLI_SAVE_GATHER_H_

#include <vector>

#include "cli/save/plan.h"
#include "cli/save/scan.h"
#include "cli/store/store.h"

namespace hookgate {

// One for each tree, and then one for the named paths that no tree holds. Each entry has its fate.
// What a symbolic link in a project leads to counts as mentioned, and is added to the plan. The
// store, if there is one, has the notes of earlier scans.
std::vector<Snapshot> Gather(SavePlan& plan, const Store* store, const ScanLimits& limits,
                             Disposables& disposables);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_GATHER_H_
