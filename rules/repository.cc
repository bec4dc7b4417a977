#include "rules/repository.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/git_location.h"
#include "rules/shell/programs/targets.h"

namespace hookgate {
namespace {

// Nothing unless the command leaves or renames the present branch. Its text is empty for a detached
// head.
std::optional<shell::Word> SwitchOf(const shell::Command& command, const Disk& disk) {
  const shell::Arguments& arguments = command.arguments;
  const bool renames =
      arguments.program->discards == shell::Discards::kRefs && arguments.HasAny("--move -M");
  if (arguments.program->role != shell::Role::kSwitchBranch && !renames) return {};
  if (const shell::Word* made = arguments.Last(shell::kNewBranch)) return *made;
  if (arguments.HasAny("--detach")) return shell::Word();
  const bool names_paths =
      std::any_of(arguments.flags.begin(), arguments.flags.end(),
                  [](const shell::Flag& flag) { return flag.name == "--" && !flag.is_late; });
  if (arguments.rest().size() != 1 || names_paths || arguments.HasAny("--patch --ours --theirs"))
    return {};
  const shell::Word& name = *arguments.rest()[0].word;
  if (name.text == "-") return shell::kUnknownWord;
  // The new branch is named after the remote's: `main` for `origin/main`.
  if (arguments.HasAny("--track")) return Suffix(name, name.text.find('/') + 1);
  const bool may_be_file =
      arguments.program->discards == shell::Discards::kChangesOfPaths && !arguments.HasAny("--") &&
      (HasWildcard(name.text) || name.text == "HEAD" ||
       disk.Look(AbsolutePath(command.directory.path, name.text)) != Disk::Entry::kMissing);
  return may_be_file ? std::nullopt : std::optional(name);
}

}  // namespace

std::optional<git::Repository> RepositoryOf(const Unit& unit, const Facts& facts) {
  const Disk& disk = facts.disk();
  const shell::Directory directory = facts.DirectoryOf(unit);
  if (!directory.known) return {};
  if (unit.command == nullptr) {
    const bool is_of_file = unit.target != nullptr && unit.target->kind != Kind::kFetch;
    return git::FindRepository(
        disk.Resolve(is_of_file ? PathOf(*unit.target) : std::string(directory.path)), disk);
  }
  const shell::Word inherited{facts.location().environment().variable("GIT_DIR")};
  const shell::Word* given = GitLocationOf(*unit.command).git_folder;
  const shell::Word& folder = given != nullptr ? *given : inherited;
  if (unit.command->host != shell::Host::kHere || !folder.known) return {};
  if (folder.text.empty()) return git::FindRepository(disk.Resolve(directory.path), disk);
  return git::OpenRepository(directory.path, AbsolutePath(directory.path, folder.text), disk);
}

std::span<const shell::Command> CommandsBefore(const Unit& unit, const Facts& facts) {
  constexpr size_t kFarthest = 64;
  if (unit.command == nullptr) return {};
  const std::span<const shell::Command> all(facts.script().commands.data(), unit.command);
  return all.last(std::min(all.size(), kFarthest));
}

Text BranchOf(const Unit& unit, const git::Repository& repository, const Facts& facts) {
  const std::span<const shell::Command> before = CommandsBefore(unit, facts);
  for (auto earlier = before.rbegin(); earlier != before.rend(); ++earlier) {
    const std::optional<shell::Word> branch = SwitchOf(*earlier, facts.disk());
    if (!branch) continue;
    const std::optional<git::Repository> switched = RepositoryOf({&*earlier}, facts);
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
