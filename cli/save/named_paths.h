// The files on disk that a call's own words delete or overwrite.
#ifndef HOOKGATE_CLI_SAVE_NAMED_PATHS_H_
#define HOOKGATE_CLI_SAVE_NAMED_PATHS_H_

#include "cli/save/disposables.h"
#include "cli/save/plan.h"
#include "hook/saving.h"
#include "rules/facts.h"

namespace hookgate {

// What is disposable is passed over, unless a rule gives way for it. A path that cannot be told
// makes the plan want the projects whole.
void AddNamedPaths(const SaveRequest& request, const Facts& facts, Disposables& disposables,
                   SavePlan& plan);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_NAMED_PATHS_H_
