#include "rules/git/helpers.h"

#include <algorithm>

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"
#include "rules/git/config.h"
#include "rules/git/index.h"

namespace hookgate::git {
namespace {

constexpr std::string_view kIndexHook = "post-index-change";

struct SettingsOfSection {
  std::string_view section;
  std::string_view names;  // Empty for any.
};

// These count in the repository's files. The user's own are trusted, as their shell is.
constexpr SettingsOfSection kRepositorysHelpers[] = {
    {"core", "fsmonitor pager alternaterefscommand"},
    {"pager", ""},
    {"diff", "external textconv command"},
    {"filter", "clean smudge process"},
    {"log", "showsignature"},
    {"gpg", "program"},
    // The user's own filter for large files, and their pager, run what these name.
    {"lfs", "clean smudge path"},
    {"delta", "pager"},
    // A partial clone fetches what it lacks.
    {"remote", "promisor partialclonefilter"},
    {"extensions", "partialclone"},
};

bool IsRepositorysHelper(std::string_view key) {
  return std::any_of(
      std::begin(kRepositorysHelpers), std::end(kRepositorysHelpers),
      [&](const SettingsOfSection& row) {
        return key.substr(0, key.find('.')) == row.section &&
               (row.names.empty() || IsOneOf(key.substr(key.rfind('.') + 1), row.names));
      });
}

// These count in the user's files too, since the command itself then runs something.
bool IsAnyonesHelper(const Setting& setting, Look look) {
  const std::string_view key = setting.key;
  // With `true`, git watches the files by itself.
  if (key == "core.fsmonitor") return setting.value != "true";
  if (key == "diff.external") return look.uses_diff_program;
  if (key == "log.showsignature") return look.shows_commits;
  // It runs git in a submodule of any commit, which the index need not list.
  if (key == "diff.submodule") return look.shows_content && setting.value == "diff";
  if (key == "format.pretty" || key.starts_with("pretty."))
    return look.shows_commits && AsksForSignature(setting.value);
  if (key == "branch.sort" || key == "tag.sort") return AsksForSignature(setting.value);
  return SubsectionOf(setting, "hook", "event") && setting.value == kIndexHook;
}

bool NamesHelper(const Setting& setting, Look look) {
  const bool is_switch =
      IsOneOf(setting.key, "core.fsmonitor log.showsignature") || setting.key.starts_with("pager.");
  if (is_switch && IsFalse(setting.value)) return false;
  return IsAnyonesHelper(setting, look) || (!setting.is_users && IsRepositorysHelper(setting.key));
}

bool HoldsPassword(const Setting& setting) {
  const std::string line = Lowered(Concat({setting.key, " ", setting.value}));
  return setting.key.ends_with(".extraheader") || (Contains(line, "http") && Contains(line, "@"));
}

// Git runs this one when it refreshes the index, as `status` and `diff` do.
Status CheckHook(const Repository& repository, const Config& config, const Environment& environment,
                 const Disk& disk) {
  const std::optional<std::string_view> named = config.Last("core.hookspath");
  const std::optional<std::string> folder =
      named ? PathOfSetting(*named, repository.checkout, environment)
            : repository.common_folder + "/hooks";
  if (!folder) return Error{"it is not known where `core.hooksPath` leads"};
  const std::string hook = Concat({*folder, "/", kIndexHook});
  if (disk.Look(hook) == Disk::Entry::kMissing) return {};
  return Error{"git may run the hook " + hook};
}

// A submodule has this setting, and names its own checkout.
Status CheckWorktree(const Repository& repository, const Config& config,
                     const Environment& environment, const Disk& disk) {
  for (const std::string_view named : config.All("core.worktree")) {
    const std::optional<std::string> path =
        PathOfSetting(named, repository.own_folder, environment);
    if (!path || AbsolutePath("/", disk.Resolve(*path)) != disk.Resolve(repository.checkout))
      return Error{"`core.worktree` points git at another folder"};
  }
  return {};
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
      if (look.shows_urls && !setting.key.ends_with(".extraheader") && HoldsPassword(setting))
        return Error{"a URL in git's configuration may hold a password"};
      if (NamesHelper(setting, look))
        return Error{Concat({"git's configuration", count == 0 ? "" : " for " + next.checkout,
                             " has `", setting.key, "`, which may run a program"})};
    }
    if (next.own_folder.empty()) continue;
    RETURN_IF_ERROR(CheckHook(next, *config, environment, disk));
    RETURN_IF_ERROR(CheckWorktree(next, *config, environment, disk));
    if (!look.enters_submodules && !(look.shows_content && config->Last("submodule.recurse")))
      continue;
    const Result<std::vector<Repository>> submodules = ReadSubmodules(next, *config, disk);
    if (!submodules) return submodules.error();
    waiting.insert(waiting.end(), submodules->begin(), submodules->end());
  }
  return {};
}

bool AsksForSignature(std::string_view format) {
  if (Contains(format, "signature")) return true;
  for (TakeUntil(format, '%'); !format.empty(); TakeUntil(format, '%')) {
    // A sign or a space before the letter says how to lay out the value.
    if (format.substr(IsAnyOf(format[0], '+', '-', ' ') ? 1 : 0).starts_with('G')) return true;
  }
  return false;
}

bool MayHoldPassword(const std::string& file, const Disk& disk) {
  const auto settings = ParseSettings(disk.Read(file, kLargestText).value_or(""));
  return !settings || std::any_of(settings->begin(), settings->end(), HoldsPassword);
}

}  // namespace hookgate::git
