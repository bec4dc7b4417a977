// The rules files that a verb works on.
#ifndef HOOKGATE_CLI_POLICY_LAYERS_H_
#define HOOKGATE_CLI_POLICY_LAYERS_H_

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "hook/verdict.h"
#include "rules/image/compile.h"

namespace hookgate {

// The files at `paths`, or with none, the layers that `gate` would use in this directory.
std::vector<Layer> ChooseLayers(const std::vector<std::string>& paths, Arena& arena);

// Its path, or "the default packs".
std::string_view NameOf(const Layer& layer);

// The first rule that only `mock` can carry out, else null. `gate` blocks every call under such a
// file.
const Rule* FindRuleForMock(const Ruleset& ruleset);

// Whether a rule of these files has it. One that cannot be loaded has none.
bool HasAction(std::span<const Layer> layers, Action::Type type);

// The packs that any of these files turns on, sorted. One that only observes counts for none.
std::vector<std::string> PacksInForce(std::span<const Layer> layers);

// The user's file, or the one that `--rules` names in its place.
Layer TrustedLayer(const std::string& rules = "");

// As reports name it: `pass`, `error`, or the action.
std::string_view VerdictOf(const Outcome& outcome);

// Whether it is named as a project's file is.
bool IsProjectsFile(const Layer& layer);

// Whether bare `gate` finds this file by itself.
bool IsFoundByGate(const Layer& layer);

// Also checks that its fixtures are there, and that `gate` can use a file that it finds by itself.
// The error names the file.
Result<Ruleset> LoadLayer(const Layer& layer, Arena& arena);

struct CompiledLayer {
  Ruleset ruleset;
  std::string image;
};

// The same, and also finds the errors that only compiling shows.
Result<CompiledLayer> CompileLayer(const Layer& layer, Arena& arena);

// The same, and also finds what its hook could not carry out in this harness.
Status CheckForHook(const Layer& layer, const Shape& shape);

// Images in memory, for a verb that judges many calls. Each file is compiled when it is first
// needed.
class KeptImages {
 public:
  // For a file that has been compiled already.
  void Keep(const RulesFile& file, std::string image);

  ImageSource source();

 private:
  struct Kept {
    explicit Kept(Result<std::string> compiled)
        : bytes(std::move(compiled)), image(bytes ? *bytes : std::string_view()) {}

    const Result<std::string> bytes;
    Image image;
  };

  // By path, and whether the default packs are implied.
  absl::flat_hash_map<std::pair<std::string, bool>, std::unique_ptr<Kept>> images_;
};

// A layer as `mock` would have it, for a verb that only wants to see which rules match.
Layer ForMatching(Layer layer);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_LAYERS_H_
