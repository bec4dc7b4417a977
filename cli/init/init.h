#ifndef HOOKGATE_CLI_INIT_INIT_H_
#define HOOKGATE_CLI_INIT_INIT_H_

#include "cli/report.h"

namespace hookgate {

// Recommends packs for the project here, and writes its rules file if it has none.
Result<Report> Init();

}  // namespace hookgate

#endif  // HOOKGATE_CLI_INIT_INIT_H_
