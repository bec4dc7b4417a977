#ifndef HOOKGATE_CLI_AUDIT_PAGE_H_
#define HOOKGATE_CLI_AUDIT_PAGE_H_

#include <string>

#include "cli/audit/tally.h"

namespace hookgate {

// One HTML page, which has no script and loads nothing.
std::string PageOf(const Tally& tally);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_AUDIT_PAGE_H_
