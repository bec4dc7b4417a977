// `hookgate timeline`.
#ifndef HOOKGATE_CLI_SESSIONS_TIMELINE_H_
#define HOOKGATE_CLI_SESSIONS_TIMELINE_H_

#include <string>
#include <vector>

#include "cli/core/report.h"
#include "cli/sessions/activity.h"
#include "cli/sessions/shown_changes.h"

namespace hookgate {

struct TimelineCall {
  const SessionCall& call;
  std::string command;  // A file tool's path starts at the project.
  ShownChanges changes;
};

struct TimelineSession {
  const AgentSession& session;
  std::string short_id;
  std::vector<TimelineCall> calls{};
  std::vector<std::string> doubts{};

  // "2026-01-31 10:03 to 10:20, 12 calls, 1 stopped"
  std::string Headline() const;

  // Relative, if it lies in the session's project.
  std::string PathOf(const std::string& path) const;
};

// It saves the present state if a call has no later checkpoint. With `has_diffs`, changes have
// their hunks.
Result<std::vector<TimelineSession>> BuildTimeline(const Activity& activity,
                                                   std::span<AgentSession* const> sessions,
                                                   bool has_diffs);

// "stopped by git.reset-hard", or empty for a call that just ran.
std::string DescribeAction(const SessionCall& call);

bool WasStopped(const SessionCall& call);

// For a terminal.
std::string TimelineText(const std::vector<TimelineSession>& sessions, bool has_diffs,
                         bool has_projects);

Data TimelineData(const std::vector<TimelineSession>& sessions, bool has_diffs);

// One HTML page, which loads nothing.
std::string TimelinePage(const std::vector<TimelineSession>& sessions);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_TIMELINE_H_
