// A program that hookgate does not know may change the folder that it runs in, and what it is
// given. Outside the project, those are saved too, though never at the price of a question.
#ifndef HOOKGATE_CLI_SAVE_MENTIONS_H_
#define HOOKGATE_CLI_SAVE_MENTIONS_H_

#include <string>

#include "cli/save/disposables.h"
#include "cli/save/plan.h"
#include "rules/facts.h"

namespace hookgate {

void AddMentionsOfCall(const Facts& facts, Disposables& disposables, SavePlan& plan);

// Only among a person's own things: in their home or in a repository, and not among their keys or
// their tools' hidden folders.
void AddMention(const std::string& path, Disposables& disposables, SavePlan& plan);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_MENTIONS_H_
