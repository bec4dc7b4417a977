#include "cli/sessions/git_rewind.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

#include "cli/core/report.h"
#include "cli/undo/refs.h"
#include "os/edit/edit.h"
#include "os/edit/placer.h"

namespace hookgate {
namespace {

using enum RewindItem::Action;

// Settings, hooks, and the state of a merge or a rebase.
bool IsPlainMember(std::string_view name) {
  return !HoldsGitFolders(name) && !name.starts_with("sharedindex.") &&
         !IsOneOf(name,
                  "objects lfs logs refs packed-refs reftable HEAD index ORIG_HEAD FETCH_HEAD "
                  "AUTO_MERGE COMMIT_EDITMSG "
                  "gc.log gc.pid rr-cache shallow");
}

bool IsOwnMember(std::string_view name) { return !HoldsGitFolders(name); }

bool IsHistoryMember(std::string_view name) { return name == "objects"; }

}  // namespace

GitRewind::GitRewind(CheckpointView& view, std::vector<PathChange> steps, const SavedItem& present,
                     std::vector<PathChange>& files)
    : steps_(std::move(steps)), present_(ReadGitState(view, present)) {
  for (const PathChange& step : steps_)
    states_.push_back({ReadGitState(view, step.before), ReadGitState(view, step.after)});
  if (!IsFolderMode(steps_[0].before.mode) || !IsFolderMode(present.mode)) {
    PlanWhole(view, present, files);
    return;
  }
  bool has_new_tables = false;
  for (const PathChange& step : steps_) {
    for (PathChange& change : ChangesInGitFolder(view, step, IsPlainMember)) {
      if (!change.path.ends_with("/info/refs")) files.push_back(std::move(change));
    }
    has_new_tables = has_new_tables || view.Within(step.before, "reftable").object !=
                                           view.Within(step.after, "reftable").object;
  }
  if (has_new_tables) {
    AddNote(kBlocked, "branches", "hookgate cannot read refs that are kept in a reftable");
    return;
  }
  PlanStaged(view, PlanRefs(), present);
  PlanStash();
}

// The session has made the repository, or it has gone.
void GitRewind::PlanWhole(CheckpointView& view, const SavedItem& present,
                          std::vector<PathChange>& files) {
  if (!IsFolderMode(steps_[0].before.mode) && !IsFolderMode(present.mode)) return;
  size_t first = steps_.size() - 1;
  while (first > 0 && states_[first - 1].after == states_[first].before) --first;
  const bool is_as_left = states_.back().after == present_;
  if (!is_as_left || (IsFolderMode(present.mode) && first > 0)) {
    return AddNote(kConflict, "repository",
                   IsFolderMode(present.mode) ? "the session made it, but it has other commits too"
                                              : "it was deleted after the session");
  }
  is_whole_ = true;
  const PathChange whole{folder(), steps_[first].before, present};
  files.push_back(whole);
  std::ranges::move(ChangesInGitFolder(view, whole, IsOwnMember), std::back_inserter(files));
}

size_t GitRewind::PlanRef(const std::string& name, size_t first_step) {
  std::vector<SessionStep<std::string>> own;
  std::vector<size_t> places;
  for (size_t i = first_step; i < states_.size(); ++i) {
    if (states_[i].before.ValueOf(name) == states_[i].after.ValueOf(name)) continue;
    own.push_back({states_[i].before.ValueOf(name), states_[i].after.ValueOf(name)});
    places.push_back(i);
  }
  const std::string from = present_.ValueOf(name);
  const auto [to, steps_left] = TakeBackSteps(own, from, std::equal_to(), NoMerge<std::string>);
  const std::string as_head = absl::StrCat(kSymbolicStart, name);
  const bool is_persons_choice =
      present_.ValueOf("HEAD") == as_head && std::ranges::none_of(states_, [&](const auto& state) {
        return state.after.ValueOf("HEAD") == as_head;
      });
  if (to.empty() && !from.empty() && is_persons_choice) {
    AddNote(kConflict, DescribeRef(name), "the session made it, and it was checked out afterwards");
    return states_.size();
  }
  if (to != from) AddMove({name, from, to});
  if (steps_left == 0) return first_step;
  const SessionStep<std::string>& stuck = own[steps_left - 1];
  AddNote(kConflict, DescribeRef(name),
          stuck.after.empty()
              ? absl::StrCat("the session deleted it at ", DescribeRefValue(stuck.before),
                             ", and the name is in use again")
              : absl::StrCat("it has moved on from ", DescribeRefValue(stuck.after),
                             ", where the session left it"));
  return places[steps_left - 1] + 1;
}

// HEAD and the index go back only as far as the branch that is checked out.
size_t GitRewind::PlanRefs() {
  std::set<std::string> names;
  for (const auto& [before, after] : states_) {
    for (const GitState* state : {&before, &after}) {
      for (const auto& [name, value] : state->refs) {
        if (name != "HEAD" && before.ValueOf(name) != after.ValueOf(name)) names.insert(name);
      }
    }
  }
  size_t first_step = 0;
  for (const std::string& name : names) {
    const size_t reached = PlanRef(name, 0);
    if (present_.ValueOf("HEAD") == absl::StrCat(kSymbolicStart, name)) first_step = reached;
  }
  return PlanRef("HEAD", first_step);
}

void GitRewind::PlanStash() {
  std::map<std::string, std::vector<SessionStep<bool>>> steps;
  for (const auto& [before, after] : states_) {
    for (const SavedRef& entry : before.stash) {
      if (!Holds(after.stash, entry)) steps[entry.object].push_back({true, false});
    }
    for (const SavedRef& entry : after.stash) {
      if (!Holds(before.stash, entry)) steps[entry.object].push_back({false, true});
    }
  }
  for (const auto& [object, own] : steps) {
    const bool is_there = Holds(present_.stash, {std::string(kStashRef), object});
    if (own[0].before != is_there)
      AddMove({std::string(kStashRef), is_there ? object : "", is_there ? "" : object});
  }
}

void GitRewind::PlanStaged(CheckpointView& view, size_t first_step, const SavedItem& present) {
  Result<IndexPlan> plan = PlanIndex(view, std::span(steps_).subspan(first_step), present);
  if (!plan) return AddNote(kBlocked, "index", plan.error().message);
  index_ = std::move(*plan);
  if (!index_.moves.empty())
    index_item_ = {kRestore, folder(), false, "index",
                   absl::StrCat("for ", Count(index_.moves.size(), "file"))};
  for (const std::string& path : index_.kept)
    AddNote(kStays, "index", absl::StrCat(path, " was staged again after the session"));
}

void GitRewind::AddMove(RefChange change) {
  const std::string from = DescribeRefValue(change.before);
  const std::string to = DescribeRefValue(change.after);
  const std::string detail = from.empty() || to.empty()
                                 ? absl::StrCat("at ", from, to)
                                 : absl::StrCat("from ", from, " back to ", to);
  RewindItem item{to.empty() ? kRemove : kRestore, folder(), false, DescribeRef(change.name),
                  detail};
  moves_.push_back({std::move(item), std::move(change)});
}

void GitRewind::AddNote(RewindItem::Action action, std::string part, std::string detail) {
  notes_.push_back({action, folder(), false, std::move(part), std::move(detail)});
}

void GitRewind::KeepStash() {
  for (RefMove& move : moves_) {
    if (move.change.name == kStashRef && move.item.action == kRemove)
      move.item.Leave(
          kStays, DescribeRefValue(move.change.before) + " may hold what could not be taken back");
  }
}

void GitRewind::KeepRef(std::string_view name, const std::string& reason) {
  for (RefMove& move : moves_) {
    if (move.change.name == name) move.item.Leave(kConflict, reason);
  }
}

void GitRewind::KeepCheckout(const std::string& checkout, const std::string& reason) {
  is_whole_ = false;
  notes_ = {{kConflict, checkout, true, "", reason}};
}

Status GitRewind::CheckAtRest(CheckpointView& view, uint64_t now) const {
  if (moves_.empty() && !index_item_) return {};
  for (const std::string_view mark :
       SplitAtSpaces("rebase-merge rebase-apply MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD")) {
    if (!IsAbsent(view.At(now, absl::StrCat(folder(), "/", mark))) &&
        IsAbsent(view.Within(steps_.back().after, mark)))
      return Error{
          absl::StrCat("a merge or a rebase that the session did not start is going on in ",
                       folder(), "; finish or abort it first")};
  }
  return {};
}

// The session may have had git drop them.
Status GitRewind::BringBackObjects(CheckpointView& view, const Git& git) const {
  std::vector<std::string> needed = ObjectsOf(index_);
  for (const RefMove& move : moves_) {
    if (!move.change.after.empty() && !move.change.after.starts_with(kSymbolicStart))
      needed.push_back(move.change.after);
  }
  const auto has_all = [&] {
    return needed.empty() || git.Run({"rev-list", "--objects", "--quiet",
                                      "--missing=allow-promisor", "--stdin", "--not", "--all"},
                                     absl::StrJoin(needed, "\n") + "\n");
  };
  if (has_all()) return {};
  Placer placer;
  for (const PathChange& step : steps_) {
    for (const PathChange& file : ChangesInGitFolder(view, step, IsHistoryMember)) {
      if (!IsFileMode(file.before.mode) || Contains(file.path, "/objects/info/") ||
          Exists(file.path) || !IsStillKept(view.store(), file.before))
        continue;
      RETURN_IF_ERROR(WithContent(view.store(), file.before, [&](std::string_view bytes) {
        return placer.PutFile(file.path, file.before.mode & kPermissionBits, bytes);
      }));
    }
  }
  return has_all() ? Status()
                   : Error{"git has dropped some of its history, and no checkpoint holds that"};
}

// With the old value given, git refuses if the ref has just moved.
Status GitRewind::MoveRef(const Git& git, const RefChange& change) const {
  const auto& [name, from, to] = change;
  const std::string live(Trim(name == "HEAD"
                                  ? ReadIfPossible(folder() + "/HEAD").value_or("")
                                  : git.Run({"rev-parse", "--verify", "--quiet", name}).Or("")));
  if (live == to) return {};
  if (live != from) return Error{"it has moved since the rewind began"};
  std::vector<std::string> words = {"update-ref", "--no-deref", "-m", "hookgate rewind"};
  if (to.starts_with(kSymbolicStart)) {
    words = {"symbolic-ref", "-m", "hookgate rewind", name, to.substr(kSymbolicStart.size())};
  } else if (to.empty()) {
    words.insert(words.end(), {"-d", name, from});
  } else {
    words.insert(words.end(), {name, to});
    if (name != "HEAD") words.push_back(from);
  }
  RETURN_IF_ERROR(git.Run(words));
  return {};
}

Status GitRewind::MoveStashEntry(const Git& git, const RefChange& change) const {
  Result<std::vector<SavedRef>> live = ListRefs(git);
  if (!live) return live.error();
  std::erase_if(*live, [](const SavedRef& ref) { return ref.name != kStashRef; });
  if (!change.after.empty()) {
    for (const auto& state : states_) {
      if (!Holds(state.before.stash, {change.name, change.after})) continue;
      std::vector<SavedRef> wanted = state.before.stash;
      std::erase_if(wanted, [&](const SavedRef& entry) {
        return entry.object != change.after && !Holds(*live, entry);
      });
      return RestoreStash(git, wanted, *live);
    }
  }
  const auto entry = std::ranges::find(*live, change.before, &SavedRef::object);
  if (entry == live->end()) return {};
  RETURN_IF_ERROR(live->size() == 1
                      ? git.Run({"update-ref", "-d", change.name})
                      : git.Run({"reflog", "delete", "--updateref", "--rewrite",
                                 absl::StrCat(kStashRef, "@{", entry - live->begin(), "}")}));
  return {};
}

void GitRewind::Apply(CheckpointView& view) {
  if (moves_.empty() && !index_item_) return;
  const Result<Git> git = OpenRepository(folder());
  Status ready = git ? BringBackObjects(view, *git) : git.error();
  // A branch `a/b` must go before `a` can come back.
  std::stable_partition(moves_.begin(), moves_.end(), [](const RefMove& move) {
    return move.change.after.empty() && move.change.name != kStashRef;
  });
  for (auto& [item, change] : moves_) {
    if (!item.changes()) continue;
    const Status moved = !ready                     ? ready
                         : change.name == kStashRef ? MoveStashEntry(*git, change)
                                                    : MoveRef(*git, change);
    if (!moved) item.Leave(kBlocked, moved.error().message);
  }
  if (!index_item_) return;
  if (ready) ready = MoveIndex(view, folder(), index_);
  if (!ready) index_item_->Leave(kBlocked, ready.error().message);
}

std::vector<RewindItem> GitRewind::Items() const {
  std::vector<RewindItem> items = notes_;
  for (const RefMove& move : moves_) items.push_back(move.item);
  if (index_item_) items.push_back(*index_item_);
  return items;
}

}  // namespace hookgate
