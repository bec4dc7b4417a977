// Times as reports and records give them: RFC 3339, in UTC, to the second.
#ifndef HOOKGATE_CLI_CORE_UTC_H_
#define HOOKGATE_CLI_CORE_UTC_H_

#include <absl/time/time.h>

#include <string>

namespace hookgate {

std::string InUtc(absl::Time time);
std::string UtcNow();

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_UTC_H_
