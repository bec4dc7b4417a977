#ifndef HOOKGATE_CLI_POLICY_EXAMPLES_H_
#define HOOKGATE_CLI_POLICY_EXAMPLES_H_

#include "cli/core/report.h"
#include "cli/policy/layers.h"

namespace hookgate {

// Shows `use` the example as a call. False if the harness has no tool for it.
bool WithExample(const Example& example, const Shape& shape,
                 const std::function<void(const Facts&)>& use);

// The same on every machine: a project's file has the default packs beside it, not the user's file.
std::vector<Layer> LayersToTest(const Layer& layer, const Ruleset& ruleset);

// Runs every rule's examples, and looks for rules that an earlier one hides or that can never
// match.
void TestLayer(const Layer& layer, const CompiledLayer& compiled, Report& report);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_EXAMPLES_H_
