// Whether one harness is guarded here, in short, for `setup` and `status`. `doctor` has the long
// form.
#ifndef HOOKGATE_CLI_CHECKS_GUARD_H_
#define HOOKGATE_CLI_CHECKS_GUARD_H_

#include <string>
#include <vector>

#include "cli/checks/registration.h"

namespace hookgate {

struct Guard {
  enum class State : uint8_t { kOn, kNeedsTrust, kOff, kNotWired };

  State state = State::kNotWired;
  std::vector<Registration> registrations{};
  std::string message{};  // What the hook answered, or why it is not on.
  std::string action{};   // What a person must do to turn it on.
};

// "on", "needs trust", "off" or "not wired".
std::string_view NameOf(Guard::State state);

// It runs each registered hook on a made-up call. Unless `is_quick`, it may start the harness too.
Result<Guard> ExamineGuard(const Driver& driver, const Machine& machine, bool is_quick);

// With `~` for the home.
std::string FromHome(const std::string& path, const Machine& machine);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CHECKS_GUARD_H_
