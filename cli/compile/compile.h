#ifndef HOOKGATE_CLI_COMPILE_COMPILE_H_
#define HOOKGATE_CLI_COMPILE_COMPILE_H_

#include <string>
#include <vector>

#include "cli/report.h"

namespace hookgate {

// Validates the files and warms the cache, so that the next call does not read them.
Result<Report> Compile(const std::vector<std::string>& paths);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_COMPILE_COMPILE_H_
