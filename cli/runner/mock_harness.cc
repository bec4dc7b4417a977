#include "cli/runner/mock_harness.h"

#include <absl/strings/numbers.h>
#include <thread>
#include "cli/core/report.h"
#include "os/environment.h"
#include "os/streams.h"

namespace hookgate {

int PlayMockHarness() {
  Variables variables = AllVariables();
  variables.insert(
      {{"MOCK_STDOUT", R"({"result":"mock ok"})"}, {"MOCK_EXIT", "0"}, {"MOCK_SLEEP_MS", "0"}});
  int code = 0;
  int milliseconds = 0;
  if (!absl::SimpleAtoi(variables["MOCK_EXIT"], &code) ||
      !absl::SimpleAtoi(variables["MOCK_SLEEP_MS"], &milliseconds))
    return Print(Error{"MOCK_EXIT and MOCK_SLEEP_MS must be whole numbers"}, /*as_json=*/false);
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
  WriteStderr(variables["MOCK_STDERR"]);
  WriteStdout(variables["MOCK_STDOUT"]).IgnoreError();
  return code;
}

}  // namespace hookgate
