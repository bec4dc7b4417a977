// The part of a rewind that concerns one git folder. Its refs, stash and index are changed by git
// itself, and its objects are never removed, so the reflog still has the session's commits.
#ifndef HOOKGATE_CLI_SESSIONS_GIT_REWIND_H_
#define HOOKGATE_CLI_SESSIONS_GIT_REWIND_H_

#include <string>
#include <string_view>
#include <vector>

#include "cli/core/git.h"
#include "cli/sessions/git_state.h"
#include "cli/sessions/index_rewind.h"
#include "cli/sessions/rewind_item.h"
#include "cli/sessions/take_back.h"

namespace hookgate {

class GitRewind {
 public:
  // `steps` are the session's changes of the folder, and `present` is the folder now. What is to be
  // taken back as plain files is added to `files`: its settings and hooks, or all of it.
  GitRewind(CheckpointView& view, std::vector<PathChange> steps, const SavedItem& present,
            std::vector<PathChange>& files);

  // Where a file could not be taken back, the stash may have the only copy of what was in it.
  void KeepStash();
  void KeepRef(std::string_view name, const std::string& reason);
  // Of a repository that the session has made.
  void KeepCheckout(const std::string& checkout, const std::string& reason);
  // Fails while a merge or a rebase goes on that the session did not start.
  Status CheckAtRest(CheckpointView& view, uint64_t now) const;

  // After the files have moved. The view may be a later one.
  void Apply(CheckpointView& view);

  std::vector<RewindItem> Items() const;

  // Then no line need name each file in it.
  bool is_whole() const { return is_whole_; }
  bool is_new() const { return !IsFolderMode(steps_[0].before.mode); }
  const std::string& folder() const { return steps_[0].path; }

 private:
  struct RefMove {
    RewindItem item;
    RefChange change;
  };

  void PlanWhole(CheckpointView& view, const SavedItem& present, std::vector<PathChange>& files);
  // Both give the first of `steps_` from which on all could be taken back.
  size_t PlanRef(const std::string& name, size_t first_step);
  size_t PlanRefs();
  void PlanStash();
  void PlanStaged(CheckpointView& view, size_t first_step, const SavedItem& present);
  void AddMove(RefChange change);
  void AddNote(RewindItem::Action action, std::string part, std::string detail);

  Status BringBackObjects(CheckpointView& view, const Git& git) const;
  Status MoveRef(const Git& git, const RefChange& change) const;
  Status MoveStashEntry(const Git& git, const RefChange& change) const;

  std::vector<PathChange> steps_;
  std::vector<SessionStep<GitState>> states_;  // One for each step.
  GitState present_;
  bool is_whole_ = false;
  std::vector<RefMove> moves_;
  IndexPlan index_;
  std::optional<RewindItem> index_item_;
  std::vector<RewindItem> notes_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_GIT_REWIND_H_
