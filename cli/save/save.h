// Makes the checkpoint that the rules want for a call. The steps are plan.h, gather.h, keeper.h,
// writer.h and risks.h, in that order.
#ifndef HOOKGATE_CLI_SAVE_SAVE_H_
#define HOOKGATE_CLI_SAVE_SAVE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/save/plan.h"
#include "cli/save/risks.h"
#include "hook/saving.h"
#include "rules/facts.h"

namespace hookgate {

// What `gate` would come to. Nothing is written.
struct Forecast {
  Saved saved{};
  std::vector<std::string> trees{};
  std::vector<std::string> paths{};  // Those that the call names.
  std::vector<LeftOut> left_out{};
};

Forecast ForecastCheckpoint(const SaveRequest& request, const Facts& facts);

// The other end of hook/saving.h's kSaveVerb.
[[noreturn]] void RunSaveVerb(std::string_view argument);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_SAVE_H_
