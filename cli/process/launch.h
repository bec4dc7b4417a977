// From a harness's Launch to a process.
#ifndef HOOKGATE_CLI_PROCESS_LAUNCH_H_
#define HOOKGATE_CLI_PROCESS_LAUNCH_H_

#include <string>
#include "cli/process/process.h"
#include "cli/process/scratch.h"
#include "harness_shapes/headless.h"

namespace hookgate {

// After the program.
std::vector<std::string> ArgumentsOf(const Launch& launch);

// Writes the launch's files, and adds its arguments, variables and input to `process`, whose
// `argv` is the program alone. Throws if the user's own settings cannot be merged.
Process WithLaunch(Process process, const Launch& launch);

// Nothing of this machine's environment but PATH, and a home in `scratch`.
Variables EmptyEnvironment(const Scratch& scratch);

// Runs a harness in an empty environment. With `until`, stdin stays open, and the run ends once
// stdout has a whole line with that text.
Ended RunHarness(const std::string& program, const Launch& launch, const std::string& directory,
                 const Scratch& scratch, std::chrono::seconds timeout, std::string_view until = "");

}  // namespace hookgate

#endif  // HOOKGATE_CLI_PROCESS_LAUNCH_H_
