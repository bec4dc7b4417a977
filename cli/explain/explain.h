#ifndef HOOKGATE_CLI_EXPLAIN_EXPLAIN_H_
#define HOOKGATE_CLI_EXPLAIN_EXPLAIN_H_

#include <optional>
#include <string>

#include "cli/report.h"

namespace hookgate {

struct ExplainOptions {
  std::optional<std::string> command;  // Without one, an event is read from stdin.
  std::string harness;
  std::string rules;  // Empty for the layers.
};

// Shows how `gate` takes a call apart, and what it answers.
Result<Report> Explain(const ExplainOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_EXPLAIN_EXPLAIN_H_
