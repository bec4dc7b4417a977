#include "cli/undo/tracked.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "cli/core/git.h"
#include "os/real_disk.h"
#include "rules/git/repository.h"

namespace hookgate {
namespace {

std::optional<std::vector<std::string>> ListTracked(const std::string& repository) {
  const Result<Git> git = Git::OfUser(repository);
  if (!git) return {};
  const auto output = git->Try({"ls-files", "-z"});
  if (!output) return {};
  const std::string names = output->value_or("");
  std::vector<std::string> paths;
  for (const std::string_view name : RecordsOf(names, '\0'))
    paths.push_back(absl::StrCat("/", name, "/"));
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

bool TrackedFiles::HasAny(const std::string& folder) {
  const std::optional<std::string_view> repository = git::FindCheckout(folder, kRealDisk);
  if (!repository || *repository == folder) return repository.has_value();
  const auto [entry, is_new] = by_repository_.try_emplace(*repository);
  std::optional<std::vector<std::string>>& paths = entry->second;
  if (is_new) paths = ListTracked(entry->first);
  if (!paths) return true;
  const std::string start = absl::StrCat(PathWithin(*repository, folder).value_or(""), "/");
  const auto found = std::ranges::lower_bound(*paths, start);
  return found != paths->end() && found->starts_with(start);
}

bool TrackedFiles::IsSpareOutput(const std::string& folder) {
  return IsBuildOutput(BaseName(folder)) && !absl::StrContains(folder, "/.git/") && !HasAny(folder);
}

bool TrackedFiles::IsDisposable(const std::string& path, const Places& places) {
  // A file that is called `build` is no build output.
  const bool is_folder = kRealDisk.Look(path) == Disk::Entry::kFolder;
  std::string_view folder = is_folder ? path : ParentPath(path);
  const std::string probe = is_folder ? path : AbsolutePath(folder, "file");
  if (places.Of({.kind = Kind::kWrite, .text = probe, .directory = {"/"}}) != Place::kDisposable)
    return false;
  const std::optional<std::string_view> repository = git::FindCheckout(ParentPath(path), kRealDisk);
  if (!repository) return true;
  for (std::string_view above = folder; above.size() > repository->size();
       above = ParentPath(above)) {
    if (IsBuildOutput(BaseName(above))) folder = above;
  }
  return !absl::StrContains(path, "/.git/") && !HasAny(std::string(folder));
}

}  // namespace hookgate
