// The text that a unit writes, as far as the call itself holds it.
#ifndef HOOKGATE_RULES_CONTENT_H_
#define HOOKGATE_RULES_CONTENT_H_

#include "rules/question.h"

namespace hookgate {

// Of an edit or a patch, only what it adds.
void FindContent(const Question& question, TextList& texts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_CONTENT_H_
