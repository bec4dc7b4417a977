#ifndef HOOKGATE_CLI_TEST_TEST_H_
#define HOOKGATE_CLI_TEST_TEST_H_

#include <string>
#include <vector>

#include "cli/report.h"

namespace hookgate {

// Runs every rule's examples, and looks for rules that an earlier one hides.
Result<Report> TestRules(const std::vector<std::string>& paths);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_TEST_TEST_H_
