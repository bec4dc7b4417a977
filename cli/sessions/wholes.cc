#include "cli/sessions/wholes.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "base/path.h"
#include "base/text.h"
#include "cli/save/keeper.h"
#include "cli/sessions/git_state.h"
#include "os/real_disk.h"
#include "rules/git/repository.h"

namespace hookgate {
namespace {

using enum RewindItem::Action;

// SQLite makes this file anew, so it may differ.
constexpr std::string_view kSharedMemoryEnding = "-shm";

std::string_view DatabaseOf(std::string_view path) {
  for (const std::string_view ending : kCompanionEndings) {
    if (absl::ConsumeSuffix(&path, ending)) break;
  }
  return path;
}

// Whether it is a database with a log, and its files would not end as they are in `earlier`.
bool WouldTear(CheckpointView& view, const std::string& database, uint64_t earlier, uint64_t now,
               std::vector<FileMove>& moves, bool has_log) {
  bool differs = false;
  for (const std::string_view ending :
       {std::string_view(), kCompanionEndings[0], kCompanionEndings[1]}) {
    const std::string path = absl::StrCat(database, ending);
    const FileMove* move = FindMove(moves, path);
    const SavedItem before = view.At(earlier, path);
    const SavedItem after = move != nullptr && move->item.changes() ? move->to : view.At(now, path);
    has_log = has_log || (!ending.empty() && (!IsAbsent(before) || !IsAbsent(after)));
    differs = differs || !view.IsSameVersion(before, after);
  }
  return has_log && differs && view.TextOf(view.At(now, database)).starts_with("SQLite format 3");
}

// Empty unless the session has made the repository, and its checkout is still there.
std::string CheckoutOf(const GitRewind& repository) {
  const std::string& folder = repository.folder();
  if (!repository.is_new()) return "";
  if (BaseName(folder) == ".git") return std::string(ParentPath(folder));
  // A linked worktree has a file that names it, and a submodule a setting.
  std::string named(Trim(kRealDisk.Read(folder + "/gitdir", kLongestPath).value_or("")));
  const std::string settings = kRealDisk.Read(folder + "/config", 1 << 20).value_or("");
  for (std::string_view line : RecordsOf(settings, '\n')) {
    if (absl::ConsumePrefix(&line, "\tworktree = ")) named = absl::StrCat(line, "/.git");
  }
  const std::string link = AbsolutePath(folder, named);
  return !named.empty() && kRealDisk.Look(link) == Disk::Entry::kFile
             ? std::string(ParentPath(link))
             : "";
}

// Nothing if it can go.
std::optional<std::string> WhyCheckoutStays(const std::string& checkout,
                                            const GitRewind& repository,
                                            const std::vector<std::string>& others,
                                            std::vector<FileMove>& moves) {
  const auto is_within = [&](std::string_view path) {
    return PathWithin(checkout, path).has_value();
  };
  if (FindMove(moves, checkout + "/.git") == nullptr && BaseName(repository.folder()) != ".git")
    return "no checkpoint holds this worktree; `git worktree remove` takes it away";
  // `git init` in a folder that was there leaves that folder's files to themselves.
  const FileMove* own = FindMove(moves, checkout);
  if (own == nullptr || !IsAbsent(own->to)) return {};
  const bool is_used = !repository.is_whole() || std::ranges::any_of(others, is_within) ||
                       std::ranges::any_of(moves, [&](const FileMove& move) {
                         return move.item.fails() && is_within(move.item.path);
                       });
  if (is_used) return "the session made this checkout, but it has other work in it too";
  return {};
}

void PutMove(FileMove move, std::vector<FileMove>& moves) {
  const auto place = std::ranges::lower_bound(moves, move.item.path, {},
                                              [](const FileMove& each) { return each.item.path; });
  moves.insert(place, std::move(move));
}

}  // namespace

void KeepDatabasesWhole(CheckpointView& view, std::span<const SessionCall> calls, uint64_t now,
                        std::vector<FileMove>& moves) {
  struct Start {
    uint64_t checkpoint;
    bool has_log = false;
  };
  std::map<std::string, Start> starts;
  for (const SessionCall& call : calls) {
    for (const PathChange& change : call.changes.files) {
      const std::string_view database = DatabaseOf(change.path);
      Start& start = starts.emplace(database, Start{call.checkpoint}).first->second;
      start.has_log = start.has_log || database != change.path;
    }
  }
  for (const auto& [path, start] : starts) {
    const std::string& database = path;
    if (!WouldTear(view, database, start.checkpoint, now, moves, start.has_log)) continue;
    std::erase_if(moves, [&](const FileMove& move) {
      return DatabaseOf(absl::StripSuffix(move.item.path, kSharedMemoryEnding)) == database;
    });
    const SavedItem present = view.At(now, database);
    PutMove({{kConflict, database, false, "", "the database has changes besides the session's"},
             present,
             present},
            moves);
  }
}

void KeepCheckoutsWhole(const std::vector<std::string>& others,
                        std::vector<GitRewind>& repositories, std::vector<FileMove>& moves) {
  for (GitRewind& repository : repositories) {
    const std::string checkout = CheckoutOf(repository);
    const std::optional<std::string> reason =
        checkout.empty() ? std::nullopt : WhyCheckoutStays(checkout, repository, others, moves);
    if (!reason) continue;
    repository.KeepCheckout(checkout, *reason);
    std::erase_if(moves, [&](const FileMove& move) {
      return PathWithin(checkout, move.item.path) ||
             PathWithin(repository.folder(), move.item.path);
    });
  }
}

void KeepBranchesInUse(CheckpointView& view, uint64_t now, std::vector<GitRewind>& repositories) {
  for (GitRewind& repository : repositories) {
    const std::string folder = repository.folder() + "/worktrees";
    const std::shared_ptr<const SavedFolder> worktrees = view.List(view.At(now, folder));
    for (const SavedItem& worktree : worktrees->items) {
      const auto own = std::ranges::find(repositories, absl::StrCat(folder, "/", worktree.path),
                                         &GitRewind::folder);
      // The session has worked in that worktree, and all that it did there goes back too.
      if (own != repositories.end() && (own->is_whole() || !own->is_new())) continue;
      const std::string head = ReadGitState(view, worktree).ValueOf("HEAD");
      repository.KeepRef(absl::StripPrefix(head, kSymbolicStart),
                         absl::StrCat("the worktree ", worktree.path, " has it checked out"));
    }
  }
}

}  // namespace hookgate
