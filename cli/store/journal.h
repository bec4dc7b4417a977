// The journal ties checkpoints to sessions. Calls that find the project unchanged share a
// checkpoint, so the store alone cannot tell what happened in which order.
//
// It is sessions.jsonl, beside the store: one JSON object for each JournalEntry, oldest first, with
// its fields under their names here and a `version`. Paths have C's escapes, and `limits` is the
// list of `call_mib`, `call_files` and `total_mib`. An empty field is left out.
#ifndef HOOKGATE_CLI_STORE_JOURNAL_H_
#define HOOKGATE_CLI_STORE_JOURNAL_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/store/store.h"
#include "rules/ruleset.h"

namespace hookgate {

// The parts of the disk that a checkpoint has looked at. What it lacks of them was not there.
struct Areas {
  std::vector<std::string> trees{};  // Whole projects and checkouts.
  std::vector<std::string> paths{};  // Files and folders beside those.

  std::vector<std::string> All() const;
  bool Covers(std::string_view path) const;
  void Add(const Areas& more);
};

struct JournalEntry {
  enum class Type : uint8_t {
    kCall,
    kTurnStart,  // It has no checkpoint.
    kTurnEnd,    // Its areas are those of all calls of the turn.
    kGap,        // The session's earlier entries have gone.
  };

  Type type = Type::kCall;
  std::string time{};
  std::string harness{};  // Empty for a rewind, which is a session of its own.
  std::string session{};
  uint64_t checkpoint = 0;  // 0 if there was nothing in its areas.
  Areas areas{};

  // The rest is of a call.
  std::string command{};
  std::vector<std::string> projects{};  // As in its Summary.
  std::vector<std::string> edited{};    // For a file tool, all that it can change.
  std::string event{};                  // The same for a call that is announced twice.
  std::string rewinds{};                // The session that a rewind takes back.
  CheckpointLimits limits{};

  bool IsOfSameSession(const JournalEntry& other) const {
    return session == other.session && harness == other.harness;
  }
};

// Sets the time. Who adds an entry with a checkpoint holds the store's lock, which keeps them in
// order.
Status AddToJournal(JournalEntry entry);

// Of every session, or only of those with this id. A torn line is passed over.
Result<std::vector<JournalEntry>> ReadJournal(std::string_view session = "");

// Forgets the sessions that have no checkpoint left.
Status TrimJournal(const Store& store);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_JOURNAL_H_
