// The files that a call really reaches, by way of globs, symbolic links and whole folders.

#ifndef HOOKGATE_RULES_REACH_H_
#define HOOKGATE_RULES_REACH_H_

#include <vector>

#include "base/result.h"
#include "rules/facts.h"

namespace hookgate {

// A unit for each that the call's own units do not name. The error is a doubt.
Result<std::vector<Unit>> FindReachedUnits(const Facts& facts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_REACH_H_
