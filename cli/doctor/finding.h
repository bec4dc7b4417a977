#ifndef HOOKGATE_CLI_DOCTOR_FINDING_H_
#define HOOKGATE_CLI_DOCTOR_FINDING_H_

#include <cstdint>
#include <string>
#include <vector>

namespace hookgate {

struct Finding {
  enum class Level : uint8_t { kPass, kWarn, kBlock };

  Level level = Level::kPass;
  std::string harness{};  // Empty if it is about none.
  std::string check{};
  std::string message{};
  std::string action{};   // What a person should do about it,
  std::string command{};  // and what they could run.
};

using Findings = std::vector<Finding>;

}  // namespace hookgate

#endif  // HOOKGATE_CLI_DOCTOR_FINDING_H_
