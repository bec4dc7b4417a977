// Which secrets a unit would show to the model, or send away.
#ifndef HOOKGATE_RULES_EXPOSURE_H_
#define HOOKGATE_RULES_EXPOSURE_H_

#include <string_view>

#include "rules/question.h"

namespace hookgate {

inline constexpr std::string_view kSecretKindNames = "env key credentials other variable";

// For `secret`: the kind of the unit's file.
void FindSecretKind(const Question& question, TextList& texts);
// For `shows`.
void FindShownKinds(const Question& question, TextList& texts);
// For `run.printed`.
void FindIsPrinted(const Question& question, TextList& texts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_EXPOSURE_H_
