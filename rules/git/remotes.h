// Where a fetch or a push goes, by git's configuration.
#ifndef HOOKGATE_RULES_GIT_REMOTES_H_
#define HOOKGATE_RULES_GIT_REMOTES_H_

#include <string>
#include <string_view>
#include <vector>

#include "rules/git/config.h"

namespace hookgate::git {

enum class Direction : uint8_t { kFetch, kPush };

// The remote that git takes on this branch when a command names none.
std::string_view DefaultRemote(const Config& config, std::string_view branch, Direction direction);

std::vector<std::string_view> AllRemotes(const Config& config);

// `remote` is a name, a group of names, or itself a URL. `insteadOf` has been applied.
std::vector<std::string> UrlsOf(const Config& config, std::string_view remote, Direction direction);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_REMOTES_H_
