// What looks like a secret in a text: the value of a name such as `API_KEY` or `--password`, a
// password in a URL, a token, and a private key. It is linear, and uses no regex, as `gate` calls
// it.
#ifndef HOOKGATE_BASE_SECRETS_H_
#define HOOKGATE_BASE_SECRETS_H_

#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

// Of a variable, an option, a header or a setting.
bool IsSecretName(std::string_view name);
// By its make, such as `ghp_...`, or because it is long and random.
bool IsToken(std::string_view word);

// Both point into the text. The name is empty if none stands before it.
struct FoundSecret {
  std::string_view name;
  std::string_view value;
};
// In their order. None reaches over a line's end, or over a `;`, `&` or `|` beside a space.
std::vector<FoundSecret> FindSecrets(std::string_view text);

// Puts `***` for each.
std::string MaskSecrets(std::string_view text);

}  // namespace hookgate

#endif  // HOOKGATE_BASE_SECRETS_H_
