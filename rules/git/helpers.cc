#include "rules/git/helpers.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/git/config.h"
#include "rules/git/index.h"

namespace hookgate::git {
namespace {

// Where a setting counts. The user's own pager, filters and drivers are as their own shell is.
enum class Counts : uint8_t { kInRepository, kAnywhere, kAnywhereForContent };

struct HelperSetting {
  std::string_view section;
  std::string_view names;  // Empty for any.
  Counts counts;
};

constexpr HelperSetting kHelperSettings[] = {
    {"core", "fsmonitor", Counts::kAnywhere},
    {"hook", "command", Counts::kAnywhere},
    {"diff", "external", Counts::kAnywhereForContent},
    {"log", "showsignature", Counts::kAnywhereForContent},
    {"core", "pager alternaterefscommand", Counts::kInRepository},
    {"pager", "", Counts::kInRepository},
    {"diff", "textconv command", Counts::kInRepository},
    {"filter", "clean smudge process", Counts::kInRepository},
    {"gpg", "program", Counts::kInRepository},
    // A partial clone fetches what it lacks.
    {"remote", "promisor partialclonefilter", Counts::kInRepository},
    {"extensions", "partialclone", Counts::kInRepository},
};

bool NamesHelper(const Setting& setting, Look look) {
  const std::string_view key = setting.key;
  // Any other value of it is a program. With `true`, git watches the files by itself.
  const bool is_switch =
      key == "core.fsmonitor" || key == "log.showsignature" || key.starts_with("pager.");
  if (is_switch && IsFalse(setting.value)) return false;
  if (setting.is_users && key == "core.fsmonitor" && setting.value == "true") return false;
  if (key == "format.pretty" || key.starts_with("pretty."))
    return look.shows_content && Contains(setting.value, "%G");
  return std::any_of(
      std::begin(kHelperSettings), std::end(kHelperSettings), [&](const HelperSetting& row) {
        const bool counts = !setting.is_users || row.counts == Counts::kAnywhere ||
                            (row.counts == Counts::kAnywhereForContent && look.shows_content);
        return counts && key.substr(0, key.find('.')) == row.section &&
               (row.names.empty() || IsOneOf(key.substr(key.rfind('.') + 1), row.names));
      });
}

// Git runs this one when it refreshes the index, as `status` and `diff` do.
Status CheckHook(const Repository& repository, const Config& config, const Environment& environment,
                 const Disk& disk) {
  const std::optional<std::string_view> named = config.Last("core.hookspath");
  const std::optional<std::string> folder =
      named ? PathOfSetting(*named, repository.checkout, environment)
            : repository.common_folder + "/hooks";
  if (!folder) return Error{"it is not known where `core.hooksPath` leads"};
  const std::string hook = *folder + "/post-index-change";
  if (disk.Look(hook) == Disk::Entry::kMissing) return {};
  return Error{"git may run the hook " + hook};
}

// A submodule has this setting, and names its own checkout.
Status CheckWorktree(const Repository& repository, const Config& config,
                     const Environment& environment, const Disk& disk) {
  const std::optional<std::string_view> named = config.Last("core.worktree");
  if (!named) return {};
  const std::optional<std::string> path = PathOfSetting(*named, repository.own_folder, environment);
  if (path && AbsolutePath("/", disk.Resolve(*path)) == disk.Resolve(repository.checkout))
    return {};
  return Error{"`core.worktree` points git at another folder"};
}

}  // namespace

Status CheckRunsNoHelper(const Repository& repository, Look look, const Environment& environment,
                         const Disk& disk) {
  constexpr size_t kMostRepositories = 256;
  size_t count = 0;
  for (std::vector<Repository> waiting = {repository}; !waiting.empty(); ++count) {
    if (count == kMostRepositories) return Error{"it has more than 255 submodules"};
    const Repository next = std::move(waiting.back());
    waiting.pop_back();
    const Result<Config> config = ReadConfig(next, environment, disk);
    if (!config) return config.error();
    for (const Setting& setting : config->settings) {
      if (NamesHelper(setting, look))
        return Error{Concat({"git's configuration for ", next.checkout, " has `", setting.key,
                             "`, which may run a program"})};
    }
    RETURN_IF_ERROR(CheckHook(next, *config, environment, disk));
    RETURN_IF_ERROR(CheckWorktree(next, *config, environment, disk));
    const bool is_sent_in = config->Last("submodule.recurse") || config->Last("diff.submodule");
    if (!look.enters_submodules && !is_sent_in) continue;
    const Result<std::vector<Repository>> submodules = ReadSubmodules(next, *config, disk);
    if (!submodules) return submodules.error();
    waiting.insert(waiting.end(), submodules->begin(), submodules->end());
  }
  return {};
}

bool MayHoldPassword(const std::string& file, const Disk& disk) {
  const auto settings = ParseSettings(disk.Read(file, kLargestText).value_or(""));
  return !settings || std::any_of(settings->begin(), settings->end(), [](const Setting& setting) {
    const std::string line = Lowered(Concat({setting.key, " ", setting.value}));
    return setting.key.ends_with(".extraheader") || (Contains(line, "http") && Contains(line, "@"));
  });
}

}  // namespace hookgate::git
