#include "cli/sessions/index_rewind.h"

#include <absl/strings/str_cat.h>

#include "cli/core/git.h"
#include "cli/sessions/take_back.h"
#include "cli/undo/refs.h"
#include "os/edit/placer.h"
#include "os/edit/scratch.h"

namespace hookgate {
namespace {

using IndexEntries = std::map<std::string, std::string>;

Result<IndexEntries> ListIndex(const Git& git) {
  const Result<std::string> output = git.Run({"ls-files", "--stage", "-z"});
  if (!output) return output.error();
  IndexEntries entries;
  for (std::string_view record : RecordsOf(*output, '\0')) {
    const std::string_view fields = TakeUntil(record, '\t');
    absl::StrAppend(&entries[std::string(record)], fields, "\n");
  }
  return entries;
}

Result<IndexEntries> ListSavedIndex(CheckpointView& view, const std::string& folder,
                                    const SavedItem& index) {
  if (IsAbsent(index)) return IndexEntries();
  if (!IsStillKept(view.store(), index)) return Error{"a checkpoint had no room for it"};
  const Result<Scratch> scratch = Scratch::Make();
  if (!scratch) return scratch.error();
  RETURN_IF_ERROR(WriteFile(scratch->Path("index"), view.TextOf(index)));
  const Result<Git> git = Git::OfUser(
      folder,
      {{"GIT_DIR", folder}, {"GIT_WORK_TREE", folder}, {"GIT_INDEX_FILE", scratch->Path("index")}});
  return git ? ListIndex(*git) : git.error();
}

std::string EntriesAt(const IndexEntries& entries, const std::string& path) {
  const auto found = entries.find(path);
  return found == entries.end() ? "" : found->second;
}

// Steps that follow on each other are joined, since each version costs a run of git.
std::vector<SessionStep<SavedItem>> StepsOfIndex(CheckpointView& view,
                                                 std::span<const PathChange> steps) {
  std::vector<SessionStep<SavedItem>> joined;
  for (const PathChange& step : steps) {
    const SavedItem before = view.Within(step.before, "index");
    const SavedItem after = view.Within(step.after, "index");
    if (view.IsSameVersion(before, after)) continue;
    if (joined.empty() || !view.IsSameVersion(joined.back().after, before))
      joined.push_back({before, after});
    joined.back().after = after;
  }
  return joined;
}

}  // namespace

Result<IndexPlan> PlanIndex(CheckpointView& view, std::span<const PathChange> steps,
                            const SavedItem& present) {
  const std::vector<SessionStep<SavedItem>> versions = StepsOfIndex(view, steps);
  if (versions.empty()) return IndexPlan();
  const std::string& folder = steps[0].path;
  std::map<std::string, std::vector<SessionStep<std::string>>> by_path;
  for (const auto& version : versions) {
    const Result<IndexEntries> before = ListSavedIndex(view, folder, version.before);
    const Result<IndexEntries> after =
        before ? ListSavedIndex(view, folder, version.after) : before.error();
    if (!after) return after.error();
    for (const auto& [path, value] : *before) {
      if (EntriesAt(*after, path) != value)
        by_path[path].push_back({value, EntriesAt(*after, path)});
    }
    for (const auto& [path, value] : *after) {
      if (!before->contains(path)) by_path[path].push_back({"", value});
    }
  }
  const Result<IndexEntries> now = ListSavedIndex(view, folder, view.Within(present, "index"));
  if (!now) return now.error();
  IndexPlan plan{.first = versions[0].before};
  for (const auto& [path, own] : by_path) {
    const std::string from = EntriesAt(*now, path);
    const auto [to, steps_left] = TakeBackSteps(own, from, std::equal_to(), NoMerge<std::string>);
    if (to != from) plan.moves.push_back({path, from, to});
    if (steps_left > 0) plan.kept.push_back(path);
  }
  return plan;
}

std::vector<std::string> ObjectsOf(const IndexPlan& plan) {
  constexpr std::string_view kSubmoduleMode = "160000";
  std::vector<std::string> objects;
  for (const IndexMove& move : plan.moves) {
    for (std::string_view line : RecordsOf(move.to, '\n')) {
      if (TakeUntil(line, ' ') != kSubmoduleMode) objects.emplace_back(TakeUntil(line, ' '));
    }
  }
  return objects;
}

Status MoveIndex(CheckpointView& view, const std::string& folder, const IndexPlan& plan) {
  const Result<Git> git = OpenRepository(folder);
  Result<IndexEntries> live = git ? ListIndex(*git) : git.error();
  if (!live) return live.error();
  std::string removals, additions;
  for (const IndexMove& move : plan.moves) {
    if (EntriesAt(*live, move.path) != move.from) continue;
    const std::string ending = absl::StrCat("\t", move.path, std::string_view("\0", 1));
    if (std::string_view fields = move.from; !fields.empty()) {
      TakeUntil(fields, ' ');
      absl::StrAppend(&removals, "0 ", TakeUntil(fields, ' '), ending);
    }
    for (const std::string_view line : RecordsOf(move.to, '\n'))
      absl::StrAppend(&additions, line, ending);
    live->erase(move.path);
    if (!move.to.empty()) live->emplace(move.path, move.to);
  }
  RETURN_IF_ERROR(git->Run({"update-index", "-z", "--index-info"}, removals + additions));

  // The old file also has what no listing shows, such as the marks of `git add -N`.
  if (!IsFileMode(plan.first.mode) ||
      ListSavedIndex(view, folder, plan.first).Or({{"", ""}}) != *live)
    return {};
  const std::string draft = folder + "/index.hookgate";
  RETURN_IF_ERROR(
      Placer().PutFile(draft, plan.first.mode & kPermissionBits, view.TextOf(plan.first)));
  return RenameFile(draft, folder + "/index") ? Status() : Error{"it cannot be replaced"};
}

}  // namespace hookgate
