// The part of a rewind that concerns git's index.
#ifndef HOOKGATE_CLI_SESSIONS_INDEX_REWIND_H_
#define HOOKGATE_CLI_SESSIONS_INDEX_REWIND_H_

#include <map>
#include <string>
#include <vector>

#include "cli/sessions/changes.h"

namespace hookgate {

// A value has a line "MODE OBJECT STAGE" for each entry of the path. It is empty if there is none.
struct IndexMove {
  std::string path;
  std::string from;
  std::string to;
};

struct IndexPlan {
  std::vector<IndexMove> moves{};
  std::vector<std::string>
      kept{};         // Paths that were staged again after the session had staged them.
  SavedItem first{};  // The index before the first step.
};

// `steps` are the session's changes of one git folder, and `present` is that folder now.
Result<IndexPlan> PlanIndex(CheckpointView& view, std::span<const PathChange> steps,
                            const SavedItem& present);

// The objects that the moves need.
std::vector<std::string> ObjectsOf(const IndexPlan& plan);

// An entry that is not as the plan expects stays.
Status MoveIndex(CheckpointView& view, const std::string& folder, const IndexPlan& plan);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_INDEX_REWIND_H_
