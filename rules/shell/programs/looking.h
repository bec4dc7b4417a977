// Whether a command only looks. Rules guess at what the parser does not know; here it is a doubt.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_LOOKING_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_LOOKING_H_

#include <vector>

#include "base/result.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// Its program only looks, and each of its words is known and harmless. The error names the first
// that is not. Its redirects are not examined.
Status CheckOnlyLooks(const Command& command);
// The same for a program that only reads from a service.
Status CheckOnlyReadsService(const Command& command);

// Whether a flag has a row that says kHarmless, and is written as that row expects.
bool IsHarmless(const Flag& flag);

// The words that a command which only looks may take for files.
std::vector<Word> FilesLookedAt(const Command& command);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_LOOKING_H_
