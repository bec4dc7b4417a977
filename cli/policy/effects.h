// What a unit does, in words and as data, for `explain`.
#ifndef HOOKGATE_CLI_POLICY_EFFECTS_H_
#define HOOKGATE_CLI_POLICY_EFFECTS_H_

#include "cli/core/report.h"
#include "rules/facts.h"

namespace hookgate {

// Adds the lines of a command, and gives its data.
Data DescribeCommand(const shell::Command& command, Report& report);

// Adds the line of a file or URL, and its keys to the unit's `data`.
void DescribeTarget(const shell::Target& target, const Places& places, Data& data, Report& report);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_EFFECTS_H_
