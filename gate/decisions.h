// Bare `gate`'s record of what it stops, and the way past a denial. hook/state.h names the files.
#ifndef HOOKGATE_GATE_DECISIONS_H_
#define HOOKGATE_GATE_DECISIONS_H_

#include <string>
#include <string_view>

#include "hook/outcome.h"
#include "rules/facts.h"

namespace hookgate {

// The same for the same command, or the same arguments of another tool, in one directory and one
// conversation.
std::string DigestOf(const Facts& facts);

// True for one caller, if a person has granted this call.
bool UseGrant(std::string_view digest);

// Says which rule it is, and how a person lets the call through if `digest` is not empty.
void SignDenial(Outcome& outcome, std::string_view digest);

// Logs whatever is not a plain pass. With a `digest`, that is a denial which can be lifted or one
// which has been. A failure only loses the record.
Status LogDecisions(const Facts& facts, const Outcome& outcome, std::string_view digest);

// Whether the log's record of the call would show all its commands and files. A person must not be
// asked to grant more than they see.
bool CanBeShownWhole(const Facts& facts);

}  // namespace hookgate

#endif  // HOOKGATE_GATE_DECISIONS_H_
