#ifndef HOOKGATE_CLI_WIRE_WIRE_H_
#define HOOKGATE_CLI_WIRE_WIRE_H_

#include <string>
#include <vector>
#include "cli/report.h"

namespace hookgate {

struct WireOptions {
  std::vector<std::string> harnesses;  // With none, those that are detected.
  bool apply = false;
  bool reset = false;
  bool check = false;
  bool user = false;
  bool portable = false;
  bool mock = false;
  bool stubs_as_deny = false;
  std::string rules;
  std::string spy_file;
};

// Shows, writes, removes or checks the entries that make harnesses run `gate`.
Result<Report> Wire(const WireOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_WIRE_WIRE_H_
