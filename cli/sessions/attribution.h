// Whose change is whose. What differs between a call's checkpoint and the next one is the call's
// work, and what differs after the end of a turn is the person's.
#ifndef HOOKGATE_CLI_SESSIONS_ATTRIBUTION_H_
#define HOOKGATE_CLI_SESSIONS_ATTRIBUTION_H_

#include <span>
#include <string>
#include <vector>

#include "cli/sessions/activity.h"

namespace hookgate {

// An id that no checkpoint has.
inline constexpr uint64_t kNoCheckpoint = UINT64_MAX;

// What to save for the present state of all that these calls have saved. It has no session.
// With `only_unended`, it leaves out what a later checkpoint has looked at.
JournalEntry AreasOfCalls(const Activity& activity, std::span<const SessionCall> calls,
                          bool only_unended);

// For each call. `now` is a checkpoint of the areas that have no later one.
void FindChanges(const Activity& activity, std::span<AgentSession* const> sessions,
                 CheckpointView& view, uint64_t now);

// Whole sentences on what is not known of these calls of the session.
std::vector<std::string> DoubtsAbout(const Activity& activity, const AgentSession& session,
                                     std::span<const SessionCall> calls);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_ATTRIBUTION_H_
