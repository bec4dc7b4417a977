// The git repository that a unit works in.
#ifndef HOOKGATE_RULES_REPOSITORY_H_
#define HOOKGATE_RULES_REPOSITORY_H_

#include <optional>
#include <string>

#include "rules/git/repository.h"
#include "rules/question.h"

namespace hookgate {

// That of a command, or of a tool's file. Nothing outside a repository, or if it is not known
// which.
std::optional<git::Repository> RepositoryOf(const Unit& unit, const Facts& facts);

// The last few commands that the call runs before the unit's.
std::span<const shell::Command> CommandsBefore(const Unit& unit, const Facts& facts);

// The branch that is checked out in that repository, after any switch earlier in the call. Its text
// is empty for a detached head.
Text BranchOf(const Unit& unit, const git::Repository& repository, const Facts& facts);

// The same as the texts of the key `branch`: none outside a repository, and none for a detached
// head.
void FindBranch(const Question& question, TextList& texts);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_REPOSITORY_H_
