#include "cli/core/utc.h"

#include <absl/time/clock.h>

namespace hookgate {

std::string InUtc(absl::Time time) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", time, absl::UTCTimeZone());
}

std::string UtcNow() { return InUtc(absl::Now()); }

}  // namespace hookgate
