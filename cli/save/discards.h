// What a git command could discard, by the state of its checkout. The checkout is saved whole in
// any case. This only tells whether a denial is needed, and whether something left out is in
// danger, so it errs towards more.
#ifndef HOOKGATE_CLI_SAVE_DISCARDS_H_
#define HOOKGATE_CLI_SAVE_DISCARDS_H_

#include <string>
#include <vector>

#include "cli/save/disposables.h"
#include "cli/save/plan.h"
#include "rules/facts.h"

namespace hookgate {

// Files and folders whose content no commit holds.
std::vector<std::string> FindWorkAtStake(const Discard& discard, const Facts& facts,
                                         Disposables& disposables);

// Whether it surely discards nothing: no such work, and no commit that only its branch holds.
bool IsClean(const Discard& discard, const Facts& facts, Disposables& disposables);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_DISCARDS_H_
