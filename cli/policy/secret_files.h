#ifndef HOOKGATE_CLI_POLICY_SECRET_FILES_H_
#define HOOKGATE_CLI_POLICY_SECRET_FILES_H_

#include <string>

#include "cli/policy/layers.h"

namespace hookgate {

// Tells by the `secrets` pack, whether or not that is on.
class SecretFiles {
 public:
  SecretFiles();

  // By its last two names, wherever it lies.
  bool Has(const std::string& path);

 private:
  const Layer layer_{{"the secrets pack"}};
  KeptImages images_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_POLICY_SECRET_FILES_H_
