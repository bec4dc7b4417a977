// Times as reports and records give them: RFC 3339, in UTC, to the second.
#ifndef HOOKGATE_CLI_CORE_UTC_H_
#define HOOKGATE_CLI_CORE_UTC_H_

#include <absl/time/time.h>

#include <string>
#include <string_view>

namespace hookgate {

std::string InUtc(absl::Time time);
std::string UtcNow();

// Such a time for people, in their own zone.
std::string InLocalTime(std::string_view utc, const char* format = "%Y-%m-%d %H:%M");

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_UTC_H_
