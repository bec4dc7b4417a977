// Shell text that fakes a command's result.
#ifndef HOOKGATE_RULES_STUB_H_
#define HOOKGATE_RULES_STUB_H_

#include <span>
#include <string>
#include <string_view>

#include "rules/ruleset.h"
#include "rules/shell/script.h"

namespace hookgate {

// Prints the action's output and a newline, and exits with its code. Nothing in the output runs.
std::string StubCommand(const Action& action);

struct PlacedStub {
  const shell::SimpleCommand* place;
  const Action* action;
};

// `script`, with a subshell in the place of each command. Their redirects stay. Of two stubs for
// one place, the first is used.
std::string SpliceStubs(std::string_view script, std::span<const PlacedStub> stubs);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_STUB_H_
