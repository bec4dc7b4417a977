#ifndef HOOKGATE_CLI_PACKS_PACKS_H_
#define HOOKGATE_CLI_PACKS_PACKS_H_

#include <string>
#include <vector>

#include "cli/report.h"

namespace hookgate {

// Lists the built-in packs, or the rules of those in `names`.
Result<Report> ListPacks(const std::vector<std::string>& names);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_PACKS_PACKS_H_
