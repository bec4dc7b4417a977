// The machines that a unit talks to.
#ifndef HOOKGATE_RULES_REMOTES_H_
#define HOOKGATE_RULES_REMOTES_H_

#include "rules/question.h"

namespace hookgate {

// In lower case, without a user, a port or a final dot.
void FindHosts(const Question& question, TextList& texts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_REMOTES_H_
