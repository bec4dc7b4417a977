// The secret values that a file holds.
#ifndef HOOKGATE_RULES_SECRETS_VALUES_H_
#define HOOKGATE_RULES_SECRETS_VALUES_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/disk.h"
#include "rules/secrets/names.h"

namespace hookgate {

inline constexpr size_t kLargestSecretFile = size_t{256} << 10;
// A shorter text would be found where it means something else.
inline constexpr size_t kShortestSecret = 8;

struct SecretValue {
  std::string name;
  std::string value;
};

// The assignments of a `.env`, which may have `export`, quotes, comments, CRLF and values of
// several lines. Any other line is a value without a name.
std::vector<SecretValue> ReadDotenv(std::string_view text);

// Whether a variable's value must not be seen: by its name, or because it looks random. Ordinary
// words, numbers, paths and placeholders may. Of a URL, only the password or the token is added.
void AddIfSecret(std::string_view name, std::string_view value, std::vector<SecretValue>& values);

// Some may be shorter than kShortestSecret. Nothing if the file cannot be read. A value that is
// also in the `.env.example` beside it is no secret.
std::optional<std::vector<SecretValue>> SecretsInFile(const std::string& path, SecretFile kind,
                                                      const Disk& disk);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SECRETS_VALUES_H_
