#ifndef HOOKGATE_CLI_ATTACH_ATTACH_H_
#define HOOKGATE_CLI_ATTACH_ATTACH_H_

#include <string>
#include "cli/report.h"

namespace hookgate {

struct AttachOptions {
  bool apply = false;
  bool check = false;
  bool reset = false;
  bool repair = false;
  std::string block;   // Empty for the summary of the rules.
  std::string source;  // Of that block's text: a file, or `-`.
};

// Shows, or makes, the change that brings one block of AGENTS.md up to date.
Result<Report> Attach(const AttachOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_ATTACH_ATTACH_H_
