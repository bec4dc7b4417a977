// The third stage of a verdict: one outcome from the findings of all layers. Nothing here looks at
// a file, a rule or a command.
#ifndef HOOKGATE_HOOK_COMBINE_H_
#define HOOKGATE_HOOK_COMBINE_H_

#include <optional>
#include <span>
#include <string>

#include "hook/findings.h"
#include "hook/outcome.h"

namespace hookgate {

// What has happened besides the rules.
struct Circumstances {
  bool is_granted = false;       // A person has let this call through.
  std::optional<Saved> saved{};  // Nothing if no checkpoint was tried.
};

// The strictest answer that stands, from the earliest layer that gives it. A denial is final, so
// the layers after it do not count. `call` says whether its harness can ask.
Outcome Combine(std::span<const LayerFindings> layers, const Circumstances& circumstances,
                const ToolCall& call);

// Whether this layer denies the call whatever is saved.
bool SurelyDenies(const LayerFindings& findings);

// All that the layers want saved before the call runs.
SaveRequest CombineRequests(std::span<const LayerFindings> layers, bool is_granted);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_COMBINE_H_
