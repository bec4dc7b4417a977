#include "rules/repository.h"

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/git_location.h"
#include "rules/shell/programs/targets.h"

namespace hookgate {
namespace {

// Null unless the command leaves the present branch. Its text is empty for a detached head.
const shell::Word* SwitchOf(const shell::Command& command, const Disk& disk) {
  static constexpr shell::Word kDetached;
  const shell::Arguments& arguments = command.arguments;
  if (arguments.program->role != shell::Role::kSwitchBranch) return nullptr;
  if (const shell::Word* made = arguments.Last(shell::kNewBranch)) return made;
  if (arguments.HasAny("--detach")) return &kDetached;
  if (arguments.rest().size() != 1 || arguments.HasAny("-- --patch --ours --theirs"))
    return nullptr;
  const shell::Word* name = arguments.rest()[0].word;
  if (name->text == "-") return &shell::kUnknownWord;
  const bool may_be_file =
      arguments.program->loss == shell::GitLoss::kChangesOfEither &&
      (HasWildcard(name->text) || name->text == "HEAD" ||
       disk.Look(AbsolutePath(command.directory.path, name->text)) != Disk::Entry::kMissing);
  return may_be_file ? nullptr : name;
}

}  // namespace

std::optional<git::Repository> RepositoryOf(const Unit& unit, const Facts& facts) {
  const Disk& disk = facts.disk();
  const shell::Directory directory = facts.DirectoryOf(unit);
  if (!directory.known) return {};
  if (unit.command == nullptr) {
    const bool is_of_file = unit.target != nullptr && unit.target->kind != Kind::kFetch;
    return git::FindRepository(is_of_file ? PathOf(*unit.target) : std::string(directory.path),
                               disk);
  }
  const shell::Word inherited{facts.location().environment().variable("GIT_DIR")};
  const shell::Word* given = GitLocationOf(*unit.command).git_folder;
  const shell::Word& folder = given != nullptr ? *given : inherited;
  if (unit.command->host != shell::Host::kHere || !folder.known) return {};
  if (folder.text.empty()) return git::FindRepository(directory.path, disk);
  return git::OpenRepository(directory.path, AbsolutePath(directory.path, folder.text), disk);
}

Text BranchOf(const Unit& unit, const git::Repository& repository, const Facts& facts) {
  constexpr ptrdiff_t kFarthest = 64;
  const shell::Command* first = facts.script().commands.data();
  for (const shell::Command* earlier = unit.command;
       earlier != nullptr && earlier != first && unit.command - earlier < kFarthest;) {
    const shell::Word* branch = SwitchOf(*--earlier, facts.disk());
    if (branch == nullptr) continue;
    const std::optional<git::Repository> switched = RepositoryOf({earlier}, facts);
    if (switched && switched->own_folder == repository.own_folder)
      return {branch->text, branch->known};
  }
  const Result<std::string> branch = git::ReadBranch(repository, facts.disk());
  return branch ? Text{facts.arena().Keep(*branch)} : Text{shell::kUnknown, false};
}

void FindBranch(const Question& question, TextList& texts) {
  const Unit& unit = question.unit;
  const Facts& facts = question.facts;
  const std::optional<git::Repository> repository = RepositoryOf(unit, facts);
  if (!repository) return;
  if (const Text branch = BranchOf(unit, *repository, facts); !branch.text.empty())
    texts.Add(branch.text, branch.known);
}

}  // namespace hookgate
