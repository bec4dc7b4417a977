// Where the output of a command ends up.
#ifndef HOOKGATE_RULES_SECRETS_FLOW_H_
#define HOOKGATE_RULES_SECRETS_FLOW_H_

#include <cstdint>
#include <span>

#include "rules/shell/programs/command.h"

namespace hookgate {

struct Destination {
  enum class Type : uint8_t { kModel, kNowhere, kFile, kVariable, kProgram };

  Type type;
  const shell::Command*
      last;  // For kProgram, that which takes it in. Else that which puts it there.
};

// It is followed through `echo "$(...)"`, and through programs that pass their input on.
Destination FollowOutput(const shell::Command& command, std::span<const shell::Command> commands);

// Whether it prints only counts, sums or the names of a `.env`'s variables, of what it reads.
bool HidesContent(const shell::Command& command);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SECRETS_FLOW_H_
