// Which rules files make up the policy for a call.
#ifndef HOOKGATE_GATE_LAYERS_H_
#define HOOKGATE_GATE_LAYERS_H_

#include <string>
#include <vector>

#include "hook/trial.h"

namespace hookgate {

// Empty if there is no home directory.
std::string UserRulesPath();

std::string ProjectRulesPath(std::string_view project);

// The user's file or the default packs, then each project's file. One that cannot be examined is
// listed, so that using it gives the error.
std::vector<Layer> FindLayers(Places& places);

// The strictest outcome of the layers, or of the file `rules` alone if that is not null.
Outcome JudgeByPolicy(Trial& trial, const char* rules);

}  // namespace hookgate

#endif  // HOOKGATE_GATE_LAYERS_H_
