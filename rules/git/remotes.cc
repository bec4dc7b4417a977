#include "rules/git/remotes.h"

#include <optional>

#include "base/sort.h"
#include "base/text.h"

namespace hookgate::git {
namespace {

// By the longest start of it that some `url.BASE.RULE` has. Nothing if none has any.
std::optional<std::string> Rewritten(const Config& config, std::string_view url,
                                     std::string_view rule) {
  std::optional<std::string> rewritten;
  size_t longest = 0;
  for (const Setting& setting : config.settings) {
    const std::optional<std::string_view> base = SubsectionOf(setting, "url", rule);
    if (!base || !url.starts_with(setting.value) || (rewritten && setting.value.size() <= longest))
      continue;
    longest = setting.value.size();
    rewritten = Concat({*base, url.substr(longest)});
  }
  return rewritten;
}

// An empty value drops those before it.
std::vector<std::string_view> ListOf(const Config& config, const std::string& key) {
  std::vector<std::string_view> values;
  for (const std::string_view value : config.All(key))
    value.empty() ? values.clear() : values.push_back(value);
  return values;
}

void AddUrlsOfRemote(const Config& config, std::string_view remote, Direction direction,
                     std::vector<std::string>& urls) {
  std::vector<std::string_view> given;
  if (direction == Direction::kPush)
    given = ListOf(config, Concat({"remote.", remote, ".pushurl"}));
  const bool may_push_elsewhere = direction == Direction::kPush && given.empty();
  if (given.empty()) given = ListOf(config, Concat({"remote.", remote, ".url"}));
  if (given.empty()) given = {remote};
  if (direction == Direction::kFetch) given.resize(1);
  // Once `pushInsteadOf` fits some of the URLs, a push goes to those alone.
  const size_t count = urls.size();
  for (const std::string_view url : given) {
    const auto for_push =
        may_push_elsewhere ? Rewritten(config, url, "pushinsteadof") : std::nullopt;
    if (for_push) urls.push_back(*for_push);
  }
  if (urls.size() > count) return;
  for (const std::string_view url : given)
    urls.push_back(Rewritten(config, url, "insteadof").value_or(std::string(url)));
}

}  // namespace

std::string_view DefaultRemote(const Config& config, std::string_view branch, Direction direction) {
  if (direction == Direction::kPush) {
    if (const auto remote = config.Last(Concat({"branch.", branch, ".pushremote"}))) return *remote;
    if (const auto remote = config.Last("remote.pushdefault")) return *remote;
  }
  if (const auto remote = config.Last(Concat({"branch.", branch, ".remote"}))) return *remote;
  const std::vector<std::string_view> all = AllRemotes(config);
  return all.size() == 1 ? all[0] : "origin";
}

std::vector<std::string_view> AllRemotes(const Config& config) {
  std::vector<std::string_view> names;
  for (const Setting& setting : config.settings) {
    if (const auto name = SubsectionOf(setting, "remote", "url")) names.push_back(*name);
  }
  SortUnique(names);
  return names;
}

std::vector<std::string> UrlsOf(const Config& config, std::string_view remote,
                                Direction direction) {
  std::vector<std::string> urls;
  for (const std::string_view group : config.All(Concat({"remotes.", Lowered(remote)}))) {
    for (const std::string_view member : SplitAtSpaces(group))
      AddUrlsOfRemote(config, member, direction, urls);
  }
  AddUrlsOfRemote(config, remote, direction, urls);
  return urls;
}

}  // namespace hookgate::git
