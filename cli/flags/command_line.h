#ifndef HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_
#define HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_

#include <span>

namespace hookgate {

class Verbs;

// Adds one verb, with its flags.
struct VerbDefinition {
  void (*add)(Verbs& verbs);
  const char* heading;  // In the help.
};

// The heading of the verbs that `hookgate` shows when it is given no arguments.
inline constexpr char kEveryday[] = "Every day";

// Carries out a verb other than `gate` and `mock`, and returns the exit code.
int RunCommandLine(std::span<const VerbDefinition> definitions, int argc, char** argv);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_
