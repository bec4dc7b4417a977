// What the checkpoint rules of all layers want saved before a call runs.

#ifndef HOOKGATE_HOOK_SAVING_H_
#define HOOKGATE_HOOK_SAVING_H_

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "rules/facts.h"
#include "rules/ruleset.h"

namespace hookgate {

struct SaveRequest {
  std::vector<Unit> units{};
  // Those for which a rule gives way. All that they destroy must be saved.
  std::vector<Unit> promised{};
  bool has_tree = false;  // Of the project.
  CheckpointLimits limits{};

  bool empty() const { return units.empty() && !has_tree; }
};

// Gives the checkpoint's id, which is empty if there was nothing to save.
using Saver = std::function<Result<std::string>(const SaveRequest& request)>;

// `gate` runs `hookgate checkpoint HARNESS:RULES` with the event on stdin. That judges the call
// again, saves, and prints one line: this prefix and the id, or else the cause of its failure.
inline constexpr const char* kSaveVerb = "checkpoint";
// Before HARNESS, it says that a person has let the call through.
inline constexpr std::string_view kGrantedMark = "+";
inline constexpr std::string_view kSavedPrefix = "saved:";

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_SAVING_H_
