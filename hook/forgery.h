// Only a person may let a denied call through. This rule is in code, so that no file can turn it
// off.
#ifndef HOOKGATE_HOOK_FORGERY_H_
#define HOOKGATE_HOOK_FORGERY_H_

#include "rules/answer.h"
#include "rules/facts.h"

namespace hookgate {

// Whether the call would make a grant: by `hookgate allow`, or by writing its file.
bool ForgesGrant(const Facts& facts);

Answer RefusalOfForgery();

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_FORGERY_H_
