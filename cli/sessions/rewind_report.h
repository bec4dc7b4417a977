#ifndef HOOKGATE_CLI_SESSIONS_REWIND_REPORT_H_
#define HOOKGATE_CLI_SESSIONS_REWIND_REPORT_H_

#include <span>
#include <string>
#include <vector>

#include "cli/core/report.h"
#include "cli/sessions/activity.h"
#include "cli/sessions/rewind_item.h"

namespace hookgate {

// What a rewind has done, or would do.
struct RewindOutcome {
  const AgentSession& session;
  std::string short_id;
  std::span<const SessionCall> calls{};  // Those that are taken back.
  std::vector<RewindItem> items{};
  std::vector<std::string> others{};  // Files that have changed since, but not by these calls.
  std::vector<std::string> doubts{};
  bool is_applied = false;
  bool is_resumed = false;
  std::string own_session{};  // Empty unless it has changed something.
};

Report ReportRewind(const RewindOutcome& outcome);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_REWIND_REPORT_H_
