// The verbs that read a spy log.
#ifndef HOOKGATE_CLI_SPY_SPY_H_
#define HOOKGATE_CLI_SPY_SPY_H_

#include <cstdint>
#include <optional>
#include <string>
#include "cli/report.h"

namespace hookgate {

// How many calls are expected. With no bound, at least one.
struct Bounds {
  std::optional<uint64_t> times{};
  std::optional<uint64_t> at_least{};
  std::optional<uint64_t> at_most{};
  bool never = false;
};

struct SpyOptions {
  std::string log;
  std::string format;
  std::string match;  // As in Selector::Make.
  std::string run;
  Bounds bounds;
  std::string expectations;  // A file.
  std::string rules;
  size_t last = 10;  // For `tail`.
};

Result<Report> SpyList(const SpyOptions& options);

// Runs until it is interrupted.
Result<Report> SpyTail(const SpyOptions& options);

Result<Report> SpyAssert(const SpyOptions& options);
Result<Report> SpyStats(const SpyOptions& options);
Result<Report> SpyReplay(const SpyOptions& options);
Result<Report> SpyToRules(const SpyOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SPY_SPY_H_
