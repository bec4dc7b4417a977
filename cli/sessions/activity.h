// What agents have done: the journal's calls and the decision log's stops, by session. A call that
// only looks is in neither.
#ifndef HOOKGATE_CLI_SESSIONS_ACTIVITY_H_
#define HOOKGATE_CLI_SESSIONS_ACTIVITY_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/sessions/changes.h"
#include "cli/store/journal.h"

namespace hookgate {

struct SessionCall {
  std::string time{};
  std::string command{};  // With secrets masked.
  std::string action = "pass";
  std::string rule_id{};
  uint64_t checkpoint = 0;
  std::optional<size_t> entry{};  // Its place in the journal. None if it was stopped before a save.

  // FindChanges sets the rest.
  Changes changes{};
  bool is_lost = false;              // A checkpoint that it takes to tell has gone.
  bool has_open_end = false;         // Its changes may include the person's.
  std::set<std::string> overlaps{};  // The other sessions that worked on the same files meanwhile.
};

struct AgentSession {
  std::string id{};
  std::string harness{};  // Empty for a rewind.
  std::vector<std::string> projects{};
  std::vector<SessionCall> calls{};  // In their order. There is at least one.
  bool has_turns = false;            // Its harness has told of any.
  bool is_cut = false;               // Its first calls have gone from the journal.
};

struct Activity {
  std::vector<JournalEntry> journal;
  std::vector<AgentSession> sessions;            // Newest first, by their last calls.
  std::map<std::string, std::string> last_seen;  // By harness, the time of its last trace.
};

Result<Activity> ReadActivity();

// Those that have worked in the working directory's project.
std::vector<AgentSession*> SessionsHere(Activity& activity);

// By its id or the start of that. `last` is the newest here that has saved anything, and is no
// rewind. The error lists the nearest.
Result<AgentSession*> FindSession(Activity& activity, std::string_view name);

// As much of its id as tells it from the others.
std::string ShortIdOf(const AgentSession& session, const Activity& activity);

// "claude-code", or "rewind".
std::string_view KindOf(const AgentSession& session);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_ACTIVITY_H_
