// `hookgate rewind`.
#ifndef HOOKGATE_CLI_SESSIONS_REWIND_H_
#define HOOKGATE_CLI_SESSIONS_REWIND_H_

#include <absl/time/time.h>

#include <optional>
#include <string>

#include "cli/core/report.h"

namespace hookgate {

struct RewindOptions {
  std::string session{};         // If it is empty, that of `to`, or else the last.
  std::optional<uint64_t> to{};  // The checkpoint before the first call to take back.
  std::optional<absl::Time> since{};
  bool apply = false;
};

// What cannot be taken back fails the report, and does not hold up the rest.
Result<Report> Rewind(const RewindOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_REWIND_H_
