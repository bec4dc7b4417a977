// The syntax of git's files of settings.
#ifndef HOOKGATE_RULES_GIT_CONFIG_TEXT_H_
#define HOOKGATE_RULES_GIT_CONFIG_TEXT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hookgate::git {

struct Setting {
  std::string key;  // Such as `remote.Origin.url`: only what is between the outer dots has a case.
  std::string value;
  bool is_users = false;  // From the user's own files or the system's, and not the repository's.
  bool is_included = false;
};

// In the order of the text. Nothing if git would refuse it.
std::optional<std::vector<Setting>> ParseSettings(std::string_view text);

// For a key that is spelled as `git -c` takes it.
Setting MakeSetting(std::string_view key, std::string_view value);

// Whether git reads this value as a boolean that is off.
bool IsFalse(std::string_view value);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_CONFIG_TEXT_H_
