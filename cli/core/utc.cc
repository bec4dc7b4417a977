#include "cli/core/utc.h"

#include <absl/time/clock.h>

namespace hookgate {

std::string InUtc(absl::Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", time, absl::UTCTimeZone());
}

std::string UtcNow() { return InUtc(absl::Now()); }

std::string InLocalTime(std::string_view utc, const char* format) {
  static const absl::TimeZone zone = absl::LocalTimeZone();
  absl::Time time;
  return absl::ParseTime(absl::RFC3339_full, utc, &time, nullptr)
             ? absl::FormatTime(format, time, zone)
             : "?";
}

}  // namespace hookgate
