// What stands between a rule that approves and an approval. A wrong one is the worst fault, so each
// error here is a doubt, which leaves the call to the harness.

#ifndef HOOKGATE_RULES_APPROVAL_H_
#define HOOKGATE_RULES_APPROVAL_H_

#include "base/result.h"
#include "rules/facts.h"
#include "rules/judge.h"

namespace hookgate {

// Whether a rule approves each of `units`, which are those that were matched.
Status CheckEachApproved(const RuleHits& found, std::span<const Unit> units);

// Whether the words are all that there is to the call.
Status CheckWhollyKnown(const RuleHits& found, const Facts& facts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_APPROVAL_H_
