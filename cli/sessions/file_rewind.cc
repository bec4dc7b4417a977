#include "cli/sessions/file_rewind.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "cli/core/progress.h"
#include "cli/sessions/take_back.h"
#include "cli/sessions/texts.h"
#include "cli/store/pack.h"
#include "os/edit/placer.h"

namespace hookgate {
namespace {

using enum RewindItem::Action;

struct FileState {
  SavedItem item;
  std::optional<std::string> merged{};
};

std::optional<FileState> MergeFiles(CheckpointView& view, const FileState& base,
                                    const FileState& ours, const FileState& theirs) {
  if (IsFolderMode(base.item.mode) && IsFolderMode(ours.item.mode) && !IsFileMode(theirs.item.mode))
    return IsAbsent(theirs.item) ? theirs : ours;
  if (!IsFileMode(base.item.mode) || !IsFileMode(ours.item.mode) || !IsFileMode(theirs.item.mode))
    return {};
  FileState result = ours;
  if (view.HasSameContent(base.item, ours.item)) {
    result = theirs;
  } else if (!view.HasSameContent(theirs.item, base.item)) {
    for (const FileState* each : {&base, &ours, &theirs}) {
      if (!each->merged &&
          (!IsStillKept(view.store(), each->item) || view.SizeOf(each->item) > kLargestText))
        return {};
    }
    const std::optional<std::string> text =
        MergeTexts(view.TextOf(base.item), ours.merged ? *ours.merged : view.TextOf(ours.item),
                   view.TextOf(theirs.item));
    if (!text) return {};
    result = {{.object = IdOf(ObjectType::kBlob, *text)}, text};
  }
  result.item.mode = ours.item.mode == base.item.mode ? theirs.item.mode : ours.item.mode;
  return result;
}

std::string WhyFileClashes(const SavedItem& first, const SavedItem& present) {
  if (IsAbsent(present)) return "the session changed it, and it was deleted afterwards";
  if (IsAbsent(first)) return "the session created it, and it was changed afterwards";
  return "the session's changes cannot be parted from the others in it";
}

// Nothing if the file is as it should be.
std::optional<FileMove> PlanFileMove(CheckpointView& view, const std::string& path,
                                     const std::vector<SessionStep<FileState>>& steps,
                                     const SavedItem& present) {
  // A merged text is not in the store, so it has no size to ask for.
  const auto is_same = [&](const FileState& a, const FileState& b) {
    return (!b.merged || a.item.keeping == Keeping::kInGit) && view.IsSameVersion(a.item, b.item);
  };
  const auto merge = [&](const FileState& base, const FileState& ours, const FileState& theirs) {
    return MergeFiles(view, base, ours, theirs);
  };
  const auto [target, steps_left] = TakeBackSteps(steps, FileState{present}, is_same, merge);
  if (steps_left == 0 && is_same({present}, target)) return {};

  const SavedItem& to = target.item;
  FileMove move{{target.merged  ? kMerge
                 : IsAbsent(to) ? kRemove
                                : kRestore,
                 path, IsFolderMode(IsAbsent(to) ? present.mode : to.mode)},
                present,
                to,
                target.merged};
  RewindItem& item = move.item;
  if (target.merged) item.detail = "keeping the other changes in it";
  if (IsUnseen(present)) {
    item.Leave(present.keeping == Keeping::kDisposable ? kStays : kNotSaved,
               absl::StrCat("no checkpoint holds it, as ", ReasonFor(present.keeping)));
  } else if (steps_left > 0) {
    item.Leave(kConflict, WhyFileClashes(steps[0].before.item, present));
  } else if (to.keeping == Keeping::kDisposable) {
    item.Leave(kStays, absl::StrCat("it does not come back, as ", ReasonFor(to.keeping)));
  } else if (!IsAbsent(to) && !IsStillKept(view.store(), to)) {
    item.Leave(kNotSaved,
               absl::StrCat("it cannot come back, as ",
                            ReasonFor(IsLeftOut(to.keeping) ? to.keeping : Keeping::kDropped)));
  }
  return move;
}

// From the inside out.
void KeepFoldersInUse(CheckpointView& view, std::vector<FileMove>& moves) {
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    if (!move->item.changes() || !IsFolderMode(move->from.mode) || IsFolderMode(move->to.mode))
      continue;
    const std::shared_ptr<const SavedFolder> listed = view.List(move->from);
    for (const SavedItem& inner : listed->items) {
      const FileMove* own = FindMove(moves, absl::StrCat(move->item.path, "/", inner.path));
      if (own != nullptr && own->item.action == kRemove) continue;
      move->item.Leave(IsAbsent(move->to) ? kStays : kBlocked,
                       absl::StrCat("the folder still holds ", inner.path));
      break;
    }
  }
}

void BlockWhatLacksFolder(CheckpointView& view, uint64_t now, std::vector<FileMove>& moves) {
  for (FileMove& move : moves) {
    if (move.item.action != kRestore || !IsAbsent(move.from)) continue;
    for (std::string_view folder = ParentPath(move.item.path); folder != "/";
         folder = ParentPath(folder)) {
      const FileMove* own = FindMove(moves, folder);
      const uint32_t mode =
          own != nullptr && own->item.changes() ? own->to.mode : view.At(now, folder).mode;
      if (own == nullptr && IsFolderMode(mode)) break;
      if (mode != 0 && !IsFolderMode(mode))
        move.item.Leave(kBlocked, absl::StrCat(folder, " is no longer a folder"));
    }
  }
}

// False if there is nothing to do, or if it must not be done.
bool IsMoveDue(CheckpointView& view, uint64_t saved, bool is_resumed, FileMove& move) {
  if (!move.item.changes()) return false;
  const SavedItem present = view.At(saved, move.item.path);
  const bool is_done = move.merged
                           ? present.mode == move.to.mode && view.TextOf(present) == *move.merged
                           : view.IsSameVersion(move.to, present);
  if (is_done) return false;
  // A kill may leave a file's place empty, or a new folder with its first permissions.
  const bool is_half_done =
      is_resumed &&
      (IsAbsent(present) || (IsFolderMode(present.mode) && IsFolderMode(move.to.mode)));
  if (!is_half_done && !view.IsSameVersion(move.from, present)) {
    move.item.Leave(kConflict, "it has changed since the rewind began");
  } else if (present.mode != 0 && !IsStillKept(view.store(), present)) {
    move.item.Leave(
        kNotSaved,
        absl::StrCat("it cannot be saved first, as ",
                     ReasonFor(IsLeftOut(present.keeping) ? present.keeping : Keeping::kDropped)));
  }
  move.from = present;
  return move.item.changes();
}

Status PutVersion(const Store& store, const FileMove& move, Placer& placer) {
  const std::string& path = move.item.path;
  const uint32_t mode = move.to.mode;
  if (IsFolderMode(mode)) return placer.PutFolder(path);
  if (move.merged) return placer.PutFile(path, mode & kPermissionBits, *move.merged);
  return WithContent(store, move.to, [&](std::string_view bytes) {
    return IsLinkMode(mode) ? placer.PutLink(path, std::string(bytes))
                            : placer.PutFile(path, mode & kPermissionBits, bytes);
  });
}

}  // namespace

std::vector<FileMove> PlanFileMoves(CheckpointView& view, const std::vector<PathChange>& changes,
                                    uint64_t now) {
  std::map<std::string, std::vector<SessionStep<FileState>>> steps;
  for (const PathChange& change : changes)
    steps[change.path].push_back({{change.before}, {change.after}});
  std::vector<FileMove> moves;
  Progress progress("Planning", steps.size());
  for (const auto& [path, own] : steps) {
    if (std::optional<FileMove> move = PlanFileMove(view, path, own, view.At(now, path)))
      moves.push_back(std::move(*move));
    progress.Step();
  }
  return moves;
}

FileMove* FindMove(std::vector<FileMove>& moves, std::string_view path) {
  const auto found = std::ranges::lower_bound(
      moves, path, {}, [](const FileMove& move) { return std::string_view(move.item.path); });
  return found != moves.end() && found->item.path == path ? &*found : nullptr;
}

void FitFolders(CheckpointView& view, uint64_t now, std::vector<FileMove>& moves) {
  KeepFoldersInUse(view, moves);
  BlockWhatLacksFolder(view, now, moves);
}

std::vector<std::string> PathsAtStake(const std::vector<FileMove>& moves) {
  std::vector<std::string> paths;
  for (const FileMove& move : moves) {
    if (move.item.changes() && IsFileMode(move.from.mode)) paths.push_back(move.item.path);
  }
  return paths;
}

void MoveFiles(CheckpointView& view, uint64_t saved, bool is_resumed,
               std::vector<FileMove>& moves) {
  std::vector<FileMove*> due;
  for (FileMove& move : moves) {
    if (IsMoveDue(view, saved, is_resumed, move)) due.push_back(&move);
  }
  const auto note = [](FileMove& move, const Status& status) {
    if (!status) move.item.Leave(kBlocked, status.error().message);
  };
  Placer placer;
  Progress progress("Rewinding", 2 * due.size());
  // A folder may have to be opened for what goes into it, or comes out.
  for (const FileMove* move : due) {
    if (IsFolderMode(move->from.mode))
      placer.SetFolderPermissions(move->item.path, (move->from.mode & kPermissionBits) | 0700)
          .IgnoreError();
  }
  for (auto each = due.rbegin(); each != due.rend(); ++each) {
    FileMove& move = **each;
    if (move.from.mode != 0 &&
        (IsAbsent(move.to) || IsFolderMode(move.from.mode) != IsFolderMode(move.to.mode)))
      note(move, placer.Remove(move.item.path));
    progress.Step();
  }
  for (FileMove* move : due) {
    if (move->item.changes() && !IsAbsent(move->to))
      note(*move, PutVersion(view.store(), *move, placer));
    progress.Step();
  }
  for (auto each = due.rbegin(); each != due.rend(); ++each) {
    FileMove& move = **each;
    if (move.item.changes() && IsFolderMode(move.to.mode))
      note(move, placer.SetFolderPermissions(move.item.path, move.to.mode & kPermissionBits));
  }
}

}  // namespace hookgate
