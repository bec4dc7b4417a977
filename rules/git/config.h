// The settings that git would work with in a repository.
#ifndef HOOKGATE_RULES_GIT_CONFIG_H_
#define HOOKGATE_RULES_GIT_CONFIG_H_

#include <optional>
#include <string_view>
#include <vector>

#include "base/disk.h"
#include "base/environment.h"
#include "base/result.h"
#include "rules/git/config_text.h"
#include "rules/git/repository.h"

namespace hookgate::git {

struct Config {
  std::vector<Setting> settings;  // A later one overrides an earlier one.

  std::optional<std::string_view> Last(std::string_view key) const;
  std::vector<std::string_view> All(std::string_view key) const;

  // For the format of a repository, which git takes from that repository's own file alone.
  std::string_view Extension(std::string_view key) const;
};

// The system's files, the user's, the repository's and the worktree's, each with what it includes,
// and then the settings in the environment. Outside any repository, give one that is empty.
Result<Config> ReadConfig(const Repository& repository, const Environment& environment,
                          const Disk& disk);

// A path that a setting gives, which may start with `~/`. Nothing for another user's `~`, or for
// git's own `%(prefix)`.
std::optional<std::string> PathOfSetting(std::string_view value, std::string_view folder,
                                         const Environment& environment);

// The middle of a key such as `url.https://example.com/.insteadof`, if the rest fits.
std::optional<std::string_view> SubsectionOf(const Setting& setting, std::string_view section,
                                             std::string_view name);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_CONFIG_H_
