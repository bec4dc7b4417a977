#ifndef HOOKGATE_CLI_FLAGS_FILTER_FLAGS_H_
#define HOOKGATE_CLI_FLAGS_FILTER_FLAGS_H_

#include "cli/flags/verbs.h"
#include "cli/logs/filter.h"

namespace hookgate {

// --since, --harness and --project, and if `has_rules`, --rule.
void AddFilterFlags(CLI::App& verb, Filter& filter, bool has_rules = true);

CLI::Option* AddSince(CLI::App& verb, std::optional<absl::Time>& since);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_FLAGS_FILTER_FLAGS_H_
