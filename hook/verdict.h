// The one way from a call to its verdict. Both hooks and every verb that judges come through here,
// so they cannot disagree. docs/architecture.md shows the stages that it joins.
#ifndef HOOKGATE_HOOK_VERDICT_H_
#define HOOKGATE_HOOK_VERDICT_H_

#include <functional>
#include <span>

#include "hook/findings.h"
#include "hook/outcome.h"
#include "hook/saving.h"

namespace hookgate {

// The fourth stage, as far as the verdict depends on it. The caller logs and prints afterwards.
struct Acts {
  Saver save{};  // Without it, checkpoint rules do nothing.
  // Is asked once, for a denial that a person may lift: whether one has.
  std::function<bool()> use_grant{};
  bool is_granted = false;  // That is known already.
};

// `layers` is not empty.
Outcome JudgeCall(const Facts& facts, std::span<const Layer> layers, const ImageSource& images,
                  const Acts& acts = {});

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_VERDICT_H_
