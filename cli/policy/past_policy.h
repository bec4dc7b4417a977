#ifndef HOOKGATE_CLI_POLICY_PAST_POLICY_H_
#define HOOKGATE_CLI_POLICY_PAST_POLICY_H_

#include <optional>
#include <string>
#include <vector>

#include "cli/policy/layers.h"

namespace hookgate {

// The layers that `gate` would now judge a past call by.
class PastPolicy {
 public:
  // A user's or a project's rules file is then judged as the layer that it is, together with the
  // others, and any other file alone.
  Result<Ruleset> Name(const std::string& path, Arena& arena);

  const std::optional<Layer>& named() const { return named_; }
  std::vector<Layer> LayersAt(const Location& location) const;
  ImageSource images() { return images_.source(); }

 private:
  std::optional<Layer> named_;
  bool is_found_by_gate_ = false;  // The named file.
  KeptImages images_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_PAST_POLICY_H_
