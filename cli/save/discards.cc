#include "cli/save/discards.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "base/path.h"
#include "os/real_disk.h"
#include "rules/shell/programs/looking.h"

namespace hookgate {
namespace {

using shell::Discards;
using GitObject = Owned<git_object, git_object_free>;

std::span<const shell::Command> EarlierCommands(const shell::Command& command, const Facts& facts) {
  return {facts.script().commands.data(), &command};
}

// Of the tracked files' changes.
bool StashesAll(const shell::Command& command) {
  const shell::Arguments& arguments = command.arguments;
  return arguments.program->sets_work_aside && arguments.rest().empty() &&
         std::ranges::all_of(arguments.flags, [](const shell::Flag& flag) {
           return flag.Is("--message") || flag.Is("--quiet") || flag.Is("--include-untracked");
         });
}

// Whether an earlier command of the call puts a file in that state into the stash.
bool IsStashedFirst(unsigned status, const shell::Command& command, const Facts& facts) {
  if (status == GIT_STATUS_IGNORED || (status & GIT_STATUS_CONFLICTED) != 0 ||
      command.arguments.Discarded() == Discards::kCheckouts)
    return false;
  return std::ranges::any_of(EarlierCommands(command, facts), [&](const shell::Command& earlier) {
    return StashesAll(earlier) && earlier.is_sure && earlier.host == command.host &&
           earlier.directory.path == command.directory.path &&
           ((status & GIT_STATUS_WT_NEW) == 0 || earlier.arguments.HasAny("--include-untracked"));
  });
}

// To discard changes only leaves less at stake. To switch branches may leave more.
bool LeavesWorkAsIs(const shell::Command& command) {
  const shell::Program& program = *command.arguments.program;
  const bool only_discards = command.arguments.Discarded() != Discards::kNothing &&
                             program.role != shell::Role::kSwitchBranch &&
                             program.discards != Discards::kRefs;
  return command.is_wrapper || StashesAll(command) || program.leaves_work_as_is || only_discards ||
         CheckOnlyLooks(command);
}

// As `git add` and `git stash -a` do, it may put any file within git's reach.
bool FollowsChangeByGit(const shell::Command& command, const Facts& facts) {
  return std::ranges::any_of(EarlierCommands(command, facts), [](const shell::Command& earlier) {
    return earlier.arguments.root->role == shell::Role::kGit && !LeavesWorkAsIs(earlier) &&
           earlier.arguments.program->role != shell::Role::kSwitchBranch;
  });
}

// The files and folders that it can reach.
std::vector<std::string> ScopeOf(const Discard& discard) {
  const shell::Arguments& arguments = discard.command->arguments;
  const Discards discards = arguments.Discarded();
  const bool may_switch =
      arguments.program->role == shell::Role::kSwitchBranch && !arguments.HasAny("--");
  if (!IsAnyOf(discards, Discards::kChangesOfPaths, Discards::kUntracked) ||
      arguments.HasAny("--pathspec-from-file --stdin --all --icase-pathspecs") ||
      (may_switch && arguments.HasAny("--force --merge --patch")))
    return {discard.repository.checkout};
  std::vector<std::string> scope;
  for (const shell::Operand& operand : arguments.rest()) {
    const shell::Word& word = *operand.word;
    if (!word.known || word.breadth != shell::Breadth::kItself || HasWildcard(word.text) ||
        word.text.starts_with(':'))
      return {discard.repository.checkout};
    const std::string path =
        AbsolutePath(kRealDisk.Resolve(discard.command->directory.path), word.text);
    // With `--work-tree`, git may stand outside the checkout, and then starts at its top.
    if (!PathWithin(discard.repository.checkout, path)) return {discard.repository.checkout};
    if (!may_switch || kRealDisk.Look(path) != Disk::Entry::kMissing) scope.push_back(path);
  }
  if (arguments.rest().empty() && !may_switch) return {discard.repository.checkout};
  return scope;
}

GitObject Resolve(git_repository* repository, const std::string& name) {
  GitObject object;
  git_revparse_single(object.out(), repository, name.c_str());
  return object;
}

// Whether a commit that it may take files from has one at that path.
bool IsInTheWay(git_repository* repository, const shell::Arguments& arguments,
                std::string_view relative) {
  std::vector<const shell::Word*> words = {arguments.Last("--source")};
  // A commit can only come first.
  if (!arguments.rest().empty()) words.push_back(arguments.rest()[0].word);
  return std::ranges::any_of(words, [&](const shell::Word* word) {
    return word != nullptr && word->known &&
           Resolve(repository, absl::StrCat(word->text, ":", relative)).get() != nullptr;
  });
}

bool IsAtStake(unsigned status, std::string_view relative, const Discard& discard,
               git_repository* repository, bool follows_change) {
  const shell::Arguments& arguments = discard.command->arguments;
  const Discards discards = arguments.Discarded();
  const bool is_ignored = status == GIT_STATUS_IGNORED;
  const bool is_untracked = is_ignored || (status & GIT_STATUS_WT_NEW) != 0;
  if (follows_change || discards == Discards::kCheckouts) return true;
  if (discards == Discards::kRefs) return false;
  if (discards == Discards::kUntracked)
    return is_ignored ? arguments.HasAny("-x -X") : is_untracked;
  if (status == GIT_STATUS_WT_DELETED) return false;
  return (status != GIT_STATUS_IGNORED && status != GIT_STATUS_WT_NEW) ||
         IsInTheWay(repository, arguments, relative);
}

// `git reset --hard COMMIT` leaves the commits after that behind.
bool AbandonsCommits(const Discard& discard) {
  const shell::Arguments& arguments = discard.command->arguments;
  if (arguments.Discarded() != Discards::kChanges || arguments.rest().empty() ||
      arguments.program->role == shell::Role::kSwitchBranch)
    return false;
  const LibgitRepository repository = OpenWithLibgit(discard.repository);
  Owned<git_revwalk, git_revwalk_free> walk;
  Owned<git_reference, git_reference_free> head;
  Owned<git_reference_iterator, git_reference_iterator_free> refs;
  if (repository.get() == nullptr || git_revwalk_new(walk.out(), repository.get()) != 0 ||
      git_repository_head(head.out(), repository.get()) != 0 ||
      git_revwalk_push_head(walk.get()) != 0 ||
      git_reference_iterator_new(refs.out(), repository.get()) != 0)
    return true;
  for (const char* name = nullptr; git_reference_next_name(&name, refs.get()) == 0;) {
    if (name != kStashRef && std::string_view(name) != git_reference_name(head.get()))
      git_revwalk_hide_ref(walk.get(), name);
  }
  const GitObject goal = Resolve(repository.get(), std::string(arguments.rest()[0].word->text));
  if (goal.get() != nullptr) git_revwalk_hide(walk.get(), git_object_id(goal.get()));
  git_oid first{};
  return git_revwalk_next(&first, walk.get()) != GIT_ITEROVER;
}

}  // namespace

std::vector<std::string> FindWorkAtStake(const Discard& discard, const Facts& facts,
                                         Disposables& disposables) {
  const bool follows_change = FollowsChangeByGit(*discard.command, facts);
  const bool is_of_refs = discard.command->arguments.Discarded() == Discards::kRefs;
  std::vector<std::string> scope = ScopeOf(discard);
  if (scope.empty() || (is_of_refs && !follows_change)) return {};
  const LibgitRepository repository = OpenWithLibgit(discard.repository);
  const git_status_options options{
      .version = GIT_STATUS_OPTIONS_VERSION,
      .flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_INCLUDE_IGNORED};
  Owned<git_status_list, git_status_list_free> list;
  if (repository.get() == nullptr ||
      git_status_list_new(list.out(), repository.get(), &options) != 0)
    return scope;
  std::vector<std::string> paths;
  const auto add = [&](std::string_view relative, unsigned status) {
    const std::string path = PathIn(discard.repository.checkout, relative);
    for (const std::string& reach : scope) {
      const std::string& inner = reach.size() > path.size() ? reach : path;
      if ((PathWithin(reach, path) || PathWithin(path, reach)) &&
          IsAtStake(status, relative, discard, repository.get(), follows_change) &&
          !disposables.Covers(inner))
        paths.push_back(inner);
    }
  };
  for (size_t i = 0; i < git_status_list_entrycount(list.get()); ++i) {
    const git_status_entry& entry = *git_status_byindex(list.get(), i);
    const git_diff_delta* change =
        entry.index_to_workdir != nullptr ? entry.index_to_workdir : entry.head_to_index;
    if (follows_change || change->new_file.mode == GIT_FILEMODE_COMMIT ||
        !IsStashedFirst(entry.status, *discard.command, facts))
      add(absl::StripSuffix(change->new_file.path, "/"), entry.status);
  }
  // Git can be told not to look at a file, and may still overwrite it.
  Owned<git_index, git_index_free> index;
  if (git_repository_index(index.out(), repository.get()) != 0) return scope;
  for (size_t i = 0; i < git_index_entrycount(index.get()); ++i) {
    const git_index_entry& entry = *git_index_get_byindex(index.get(), i);
    const bool is_unwatched = (entry.flags & GIT_INDEX_ENTRY_VALID) != 0 ||
                              (entry.flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0;
    if (is_unwatched && Exists(PathIn(discard.repository.checkout, entry.path)))
      add(entry.path, GIT_STATUS_WT_MODIFIED);
  }
  return paths;
}

bool IsClean(const Discard& discard, const Facts& facts, Disposables& disposables) {
  const shell::Command& command = *discard.command;
  return std::ranges::all_of(command.words, &shell::Word::known) &&
         std::ranges::all_of(EarlierCommands(command, facts), LeavesWorkAsIs) &&
         FindWorkAtStake(discard, facts, disposables).empty() && !AbandonsCommits(discard);
}

}  // namespace hookgate
