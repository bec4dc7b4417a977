// What stands in for oneharness's: `run`, `list`, `detect` and `usage`.
#ifndef HOOKGATE_CLI_RUNNER_RUN_H_
#define HOOKGATE_CLI_RUNNER_RUN_H_

#include <string>

#include "cli/core/report.h"
#include "cli/runner/options.h"

namespace hookgate {

// Reports have the fields of this release of oneharness, and of its schema.
inline constexpr std::string_view kOneharnessVersion = "0.16.2";
inline constexpr std::string_view kOneharnessSchema = "0.11";

Result<Report> RunHarnesses(const RunOptions& flags);
Result<Report> ListHarnesses(std::span<const Driver* const> drivers, const Config& config);
Result<Report> DetectHarnesses(const Selection& selection, const Config& config);

// How much of each subscription is left. It gives no model a turn.
Result<Report> ReportHeadroom(const RunOptions& options, const Config& config);

// Makes the report print its data as it stands, if the style asks for JSON.
Report InStyle(Report report, const ReportStyle& style);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_RUNNER_RUN_H_
