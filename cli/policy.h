// The rules files that a verb works on.
#ifndef HOOKGATE_CLI_POLICY_H_
#define HOOKGATE_CLI_POLICY_H_

#include <string>
#include <vector>

#include "hook/trial.h"
#include "rules/image/compile.h"

namespace hookgate {

// The files at `paths`, or with none, the layers that `gate` would use in this directory.
std::vector<Layer> ChooseLayers(const std::vector<std::string>& paths, Arena& arena);

// Its path, or "the default packs".
std::string_view NameOf(const Layer& layer);

// Also checks that its fixtures are there. The error names the file.
Result<Ruleset> LoadLayer(const Layer& layer, Arena& arena);

struct CompiledLayer {
  Ruleset ruleset;
  std::string image;
};

// The same, and also finds the errors that only compiling shows.
Result<CompiledLayer> CompileLayer(const Layer& layer, Arena& arena);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_H_
