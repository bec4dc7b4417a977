#include "cli/save/plan.h"

#include <algorithm>
#include <set>

#include "base/path.h"
#include "base/text.h"
#include "cli/save/named_paths.h"
#include "os/real_disk.h"
#include "rules/git/config.h"
#include "rules/git/index.h"
#include "rules/losses.h"
#include "rules/repository.h"
#include "rules/shell/programs/git_location.h"
#include "rules/shell/programs/looking.h"

namespace hookgate {
namespace {

class Planner {
 public:
  Planner(const SaveRequest& request, const Facts& facts, Disposables& disposables)
      : request_(request), facts_(facts), disposables_(disposables) {}

  SavePlan Plan() {
    plan_.wants_projects = request_.has_tree;
    for (const std::string_view root : facts_.location().Roots()) {
      const std::string real = kRealDisk.Resolve(root);
      plan_.projects.push_back(real);
      if (!IsTooWide(real)) disposables_.AddProject(real);
    }
    AddDiscards();
    AddNamedPaths(request_, facts_, disposables_, plan_);
    for (size_t i = plan_.projects.size(); plan_.wants_projects && i-- > 0;) {
      if (IsTooWide(plan_.projects[i])) {
        plan_.unsaved_project = plan_.projects[i];
      } else {
        AddTree(plan_.projects[i]);
      }
    }
    for (const Discard& discard : plan_.discards) {
      AddTree(discard.repository.checkout);
      AddGitFolder(discard.repository);
    }
    for (const shell::Command& command : facts_.script().commands) {
      if (request_.has_tree && command.host == shell::Host::kHere && !command.is_wrapper &&
          !CheckOnlyLooks(command))
        AddMentions(command);
    }
    return std::move(plan_);
  }

 private:
  bool IsTooWide(const std::string& root) const {
    return root == "/" ||
           (disposables_.PlaceOf(root) == Place::kSystem && !Exists(PathIn(root, ".git")));
  }

  bool IsInTrees(std::string_view path) const {
    return std::ranges::any_of(
        plan_.trees, [&](const std::string& tree) { return PathWithin(tree, path).has_value(); });
  }

  void AddTree(const std::string& root) {
    if (root == "/" || std::ranges::count(plan_.trees, root) > 0) return;
    plan_.trees.push_back(root);
    if (std::ranges::count(plan_.projects, root) == 0) disposables_.AddProject(root);
    if (const auto repository = git::FindRepository(root, kRealDisk)) AddGitFolder(*repository);
  }

  // That of a linked worktree or a submodule lies elsewhere.
  void AddGitFolder(const git::Repository& repository) {
    if (IsInTrees(repository.common_folder) || !git::IsValid(repository, kRealDisk)) return;
    plan_.trees.push_back(kRealDisk.Resolve(repository.common_folder));
  }

  void AddDiscards() {
    std::set<const shell::Command*> seen;
    std::set<const shell::Command*> promised;
    for (const auto* units : {&request_.promised, &request_.must_be_clean}) {
      for (const Unit& unit : *units) promised.insert(unit.command);
    }
    for (const Unit& unit : request_.units) {
      if (DiscardsInGit(unit) && seen.insert(unit.command).second)
        AddDiscard(unit, promised.contains(unit.command));
    }
  }

  // A folder that is not there yet may come to be any repository, unless it lies in the project.
  bool IsDirectoryCertain(const shell::Command& command) const {
    const std::vector<shell::Command>& commands = facts_.script().commands;
    for (std::optional<size_t> runner = command.run_by; runner; runner = commands[*runner].run_by) {
      if (commands[*runner].arguments.HasAny("-execdir -okdir")) return false;
    }
    const std::string directory = kRealDisk.Resolve(command.directory.path);
    return command.directory.known &&
           (Exists(directory) || disposables_.PlaceOf(directory) == Place::kInside);
  }

  void AddDiscard(const Unit& unit, bool is_promised) {
    const shell::Command& command = *unit.command;
    if (!is_promised && facts_.project().places().OfRepository(command) == Place::kDisposable)
      return;
    const shell::GitLocation given = GitLocationOf(command);
    const auto is_unknown = [](const shell::Word* word) { return word != nullptr && !word->known; };
    if (!IsDirectoryCertain(command) || is_unknown(given.git_folder) ||
        is_unknown(given.checkout)) {
      plan_.wants_projects = true;
      plan_.has_unknown_repository = plan_.has_unknown_repository || is_promised;
      return;
    }
    // Where there is none yet, the call may make it, or come to be in the project after all.
    std::optional<git::Repository> repository = RepositoryOf(unit, facts_);
    plan_.wants_projects = plan_.wants_projects || !repository;
    if (!repository) return;
    if (given.checkout != nullptr)
      repository->checkout = AbsolutePath(command.directory.path, given.checkout->text);
    repository->checkout = kRealDisk.Resolve(repository->checkout);
    if (command.arguments.Discarded() != shell::Discards::kCheckouts)
      return plan_.discards.push_back({&command, *repository, is_promised});
    for (const std::string& checkout : CheckoutsNamedBy(command, *repository)) {
      plan_.discards.push_back({&command,
                                git::OpenRepository(checkout, PathIn(checkout, ".git"), kRealDisk),
                                is_promised});
      plan_.paths.push_back({checkout, FileFate::kDeleted});
    }
  }

  // A worktree may be named by the end of its path, and a submodule by a folder above it.
  std::vector<std::string> CheckoutsNamedBy(const shell::Command& command,
                                            const git::Repository& repository) const {
    const git::Config config =
        git::ReadConfig(repository, facts_.location().environment(), kRealDisk).Or({});
    const bool is_of_submodules = command.arguments.program->enters_submodules;
    std::vector<std::string> checkouts;
    if (!is_of_submodules) checkouts = git::LinkedWorktreesOf(repository, kRealDisk);
    if (is_of_submodules) {
      for (const git::Repository& each : git::ReadSubmodules(repository, config, kRealDisk).Or({}))
        checkouts.push_back(each.checkout);
    }
    const std::span<const shell::Operand> operands = command.arguments.rest();
    std::erase_if(checkouts, [&](const std::string& checkout) {
      return !operands.empty() &&
             std::ranges::none_of(operands, [&](const shell::Operand& operand) {
               const shell::Word& word = *operand.word;
               const std::string path =
                   kRealDisk.Resolve(AbsolutePath(command.directory.path, word.text));
               return !word.known || word.breadth != shell::Breadth::kItself || checkout == path ||
                      (is_of_submodules ? PathWithin(path, checkout).has_value()
                                        : checkout.ends_with(Concat({"/", word.text})));
             });
    });
    return checkouts;
  }

  // A program that hookgate does not know may change the folder that it runs in, and what it is
  // given.
  void AddMentions(const shell::Command& command) {
    if (!command.directory.known || command.words.empty() ||
        command.arguments.program->builtin != shell::Builtin::kNone)
      return;
    const bool is_described =
        !command.targets.empty() &&
        IsAnyOf(command.arguments.program->role, shell::Role::kRead, shell::Role::kInspect,
                shell::Role::kWrite, shell::Role::kOverwrite, shell::Role::kDelete,
                shell::Role::kCopy, shell::Role::kSync, shell::Role::kMove);
    if (is_described || command.arguments.program->only_looks) return;
    AddMention(std::string(command.directory.path));
    for (const shell::Word& word : command.words.subspan(1)) {
      const std::string_view text =
          word.text.starts_with('-') ? word.text.substr(word.text.find('=') + 1) : word.text;
      if (word.known && !text.empty() && text.size() <= kLongestPath)
        AddMention(AbsolutePath(command.directory.path, text));
    }
  }

  // Only among a person's own things: in their home or in a repository, and not among their keys
  // or their tools' hidden folders.
  void AddMention(const std::string& given) {
    if (IsInTrees(given) || !mentioned_.insert(given).second) return;
    const std::optional<FileInfo> info = TryInfoOf(given);
    const std::string path = info ? kRealDisk.Resolve(given) : "";
    if (!info || IsInTrees(path) || disposables_.PlaceOf(path) != Place::kOutside ||
        !CheckAccess(path, Access::kWrite) || disposables_.Covers(path))
      return;
    const std::optional<std::string_view> in_home = PathWithin(disposables_.home(), path);
    const std::optional<std::string_view> checkout = git::FindCheckout(path, kRealDisk);
    const bool is_in_checkout = checkout && disposables_.PlaceOf(*checkout) == Place::kOutside;
    if (!in_home && !is_in_checkout) return;
    if (info->type == FileType::kRegular && (info->permissions & 077) != 0)
      plan_.paths.push_back({path});
    if (info->type == FileType::kFolder && !in_home.value_or("").starts_with("/."))
      AddTree(is_in_checkout ? std::string(*checkout) : path);
  }

  const SaveRequest& request_;
  const Facts& facts_;
  Disposables& disposables_;
  SavePlan plan_;
  std::set<std::string> mentioned_;
};

}  // namespace

SavePlan PlanSave(const SaveRequest& request, const Facts& facts, Disposables& disposables) {
  return Planner(request, facts, disposables).Plan();
}

}  // namespace hookgate
