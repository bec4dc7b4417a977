// One call, judged by one rules file after another.
#ifndef HOOKGATE_HOOK_TRIAL_H_
#define HOOKGATE_HOOK_TRIAL_H_

#include <functional>
#include <optional>

#include "hook/outcome.h"
#include "hook/places.h"
#include "hook/rules_file.h"
#include "hook/spy_log.h"

namespace hookgate {

struct Layer {
  RulesFile file{};
  Authority authority = Authority::kUser;
  std::string_view project{};  // The folder that a project's file belongs to.
  bool stubs_as_deny = false;
  SpyLog* log = nullptr;  // Where sequences are counted.
};

class Trial {
 public:
  // Sees the decision while its image is there.
  using Observer = std::function<void(const Decision&)>;

  Trial(const ToolCall& call, Arena& arena)
      : places_(call, arena), anatomy_(call, places_.home(), places_.tool_directory(), arena) {}

  const ToolCall& call() const { return anatomy_.call(); }
  Places& places() { return places_; }
  Anatomy& anatomy() { return anatomy_; }

  Outcome JudgeBy(const Layer& layer, const Observer& observer = {});

 private:
  Outcome CarryOut(Decision& decision, const Layer& layer);

  Places places_;
  Anatomy anatomy_;
  Cache cache_;
};

// The first rule that this hook or harness cannot carry out. A test must not run with a stub that
// is silently off, so this does not wait for a match.
std::optional<Error> FindInexpressible(const Image& image, const Shape& shape, const Layer& layer);

// The absolute path of a fixture that the layer's rules name, if it can be read.
Result<std::string> LocateFixture(const Layer& layer, std::string_view fixture);

// "invalid rules file `PATH`: CAUSE"
Error InvalidRules(const Layer& layer, const Error& cause);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_TRIAL_H_
