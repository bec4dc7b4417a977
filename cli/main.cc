#include "cli/flags/command_line.h"
#include "gate/gate.h"
#include "mock/mock.h"

int main(int argc, char** argv) {
  using namespace hookgate;
  const std::string_view verb = argc > 1 ? argv[1] : "";
  if (verb == "gate" || verb == "mock")
    RunHook(verb == "gate" ? kGate : kMock, {argv + 2, argv + argc});
  return RunCommandLine(argc, argv);
}
