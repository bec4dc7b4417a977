#ifndef HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_
#define HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_

namespace hookgate {

// Carries out a verb other than `gate` and `mock`, and returns the exit code.
int RunCommandLine(int argc, char** argv);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_FLAGS_COMMAND_LINE_H_
