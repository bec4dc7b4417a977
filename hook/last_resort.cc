#include "hook/last_resort.h"

#include <cstdlib>
#include <utility>

#include "os/streams.h"
#include "os/system.h"

namespace hookgate {
namespace {

struct State {
  const Shape* shape = nullptr;
  bool allows_on_error = false;
  bool is_giving_up = false;
  bool awaits_deadline = false;  // It may be started, and has not been.
} state;

void GiveUpOnDeadline() {
  GiveUp(
      "hookgate: no verdict within 25 seconds. If the rules are new, `hookgate compile` prepares "
      "them; else make the call smaller.");
}

void GiveUpOnCrash() { GiveUp("hookgate: the hook crashed; please report this call as a bug"); }

}  // namespace

void InstallLastResort(bool allows_on_error) {
  state.allows_on_error = allows_on_error;
  state.awaits_deadline = true;
  OnCrash(GiveUpOnCrash);
  SurviveFailedWrites();
}

void StartDeadline() {
  if (std::exchange(state.awaits_deadline, false)) OnTimeout(kDeadline, GiveUpOnDeadline);
}

void SetLastResortShape(const Shape* shape) { state.shape = shape; }

// Rendering allocates, and so may fail in its turn. The exit code and stderr need nothing.
void GiveUp(std::string_view message) {
  if (!std::exchange(state.is_giving_up, true)) {
    WriteStderr(message);
    WriteStderr("\n");
    if (state.shape != nullptr && !state.allows_on_error) {
      WriteStdout(state.shape->render({Verdict::Type::kDeny, std::string(message)}) + "\n")
          .IgnoreError();
    }
  }
  std::_Exit(state.allows_on_error ? 0 : kFaultExitCode);
}

}  // namespace hookgate
