// The one list of the files that hold secrets. Case does not count.
#ifndef HOOKGATE_RULES_SECRETS_NAMES_H_
#define HOOKGATE_RULES_SECRETS_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/disk.h"

namespace hookgate {

enum class SecretFile : uint8_t {
  kNone,
  kEnv,
  kKey,
  kCredentials,
  kOther,     // Its name suggests it, as `secrets.yaml` does, so its content must tell.
  kSettings,  // An ordinary file of settings, where people also put tokens.
};

// Quick, and true for each path that KindOfSecretFile knows. A relative one starts at `folder`.
bool MayNameSecretFile(std::string_view path, std::string_view folder = "");
// `path` may be relative. A backup such as `.env.bak` counts as its original.
SecretFile KindOfSecretFile(std::string_view path);

// Whether its content is not to be shown, by its name alone.
bool IsSecretFile(const std::string& path);

// Those at or below `root`, the nearest first, among its first 20,000 entries. Of `.git` it
// takes only the settings, and it does not enter build output.
std::vector<std::string> FindSecretFiles(std::string_view root, const Disk& disk,
                                         bool (*is_skipped)(std::string_view folder));

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SECRETS_NAMES_H_
