// One call, judged by one rules file after another.
#ifndef HOOKGATE_HOOK_TRIAL_H_
#define HOOKGATE_HOOK_TRIAL_H_

#include <functional>
#include <optional>

#include "hook/outcome.h"
#include "hook/places.h"
#include "hook/rules_file.h"

namespace hookgate {

struct Layer {
  RulesFile file{};
  Authority authority = Authority::kUser;
  std::string_view project{};  // The folder that a project's file belongs to.
};

class Trial {
 public:
  // Sees each decision while its image is there. It is called again if that proves damaged.
  using Observer = std::function<void(const Layer&, const Decision&, const Answer&)>;

  Trial(const ToolCall& call, Arena& arena, Observer observer = {})
      : places_(call, arena),
        anatomy_(call, places_.home(), places_.tool_directory(), arena),
        observer_(std::move(observer)) {}

  const ToolCall& call() const { return anatomy_.call(); }
  Places& places() { return places_; }
  Anatomy& anatomy() { return anatomy_; }

  Outcome JudgeBy(const Layer& layer);

 private:
  Places places_;
  Anatomy anatomy_;
  Cache cache_;
  Observer observer_;
};

// "invalid gate rules file `PATH`: CAUSE"
Error InvalidRules(const Layer& layer, const Error& cause);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_TRIAL_H_
