#ifndef HOOKGATE_CLI_SPY_EXPECTATIONS_H_
#define HOOKGATE_CLI_SPY_EXPECTATIONS_H_

#include "cli/spy/selector.h"
#include "cli/spy/spy.h"

namespace hookgate {

struct Expectation {
  std::string name;
  std::shared_ptr<Selector> selector;
  uint64_t least = 1;
  uint64_t most = UINT64_MAX;
};

struct Expectations {
  std::vector<Expectation> list;
  bool ordered = false;
};

// From the file that the options name, or else the one that they state.
Result<Expectations> ReadExpectations(const SpyOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SPY_EXPECTATIONS_H_
