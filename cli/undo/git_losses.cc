#include "cli/undo/git_losses.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/undo/file_losses.h"
#include "cli/undo/refs.h"
#include "os/real_disk.h"
#include "rules/shell/programs/git_location.h"
#include "rules/shell/programs/looking.h"

namespace hookgate {
namespace {

using shell::GitLoss;
using Words = std::vector<std::string>;

bool IsGit(const shell::Command& command) {
  return command.arguments.root->role == shell::Role::kGit;
}

// What points the command at another repository than that of its directory.
Result<Variables> SettingsOf(const shell::Command& command) {
  const shell::GitLocation given = GitLocationOf(command);
  Variables settings;
  for (const auto& [name, word] : {std::pair("GIT_DIR", given.git_folder),
                                   {"GIT_WORK_TREE", given.checkout},
                                   {"GIT_INDEX_FILE", given.index}}) {
    if (word == nullptr) continue;
    if (!word->known) return Error{"it is not known which repository git works on"};
    settings[name] = word->text;
  }
  return settings;
}

// Then the repository will not be as it is now, and more may be at stake.
bool FollowsChange(const shell::Command& command, const shell::Script& script) {
  return std::any_of(script.commands.data(), &command, [](const shell::Command& earlier) {
    return IsGit(earlier) && !CheckOnlyLooks(earlier) &&
           !earlier.arguments.program->leaves_work_as_is;
  });
}

class GitLossFinder {
 public:
  GitLossFinder(const shell::Command& command, Git git, const Facts& facts, TrackedFiles& tracked,
                Losses& losses)
      : command_(command),
        arguments_(command.arguments),
        operands_(arguments_.rest()),
        loss_(arguments_.Loss()),
        git_(std::move(git)),
        facts_(facts),
        tracked_(tracked),
        losses_(losses) {}

  Status Add() {
    const auto top = git_.Try({"rev-parse", "--show-toplevel"});
    if (!top) return top.error();
    top_ = absl::StripSuffix(top->value_or(""), "\n");

    const bool follows_change = FollowsChange(command_, facts_.script());
    if (IsAnyOf(loss_, GitLoss::kBranches, GitLoss::kTags, GitLoss::kRef, GitLoss::kStashes)) {
      // `git stash && git stash drop` loses what is not yet in any commit.
      if (follows_change && !top_.empty()) RETURN_IF_ERROR(AddChanges({":/"}, {"HEAD"}));
      if (follows_change && !top_.empty()) RETURN_IF_ERROR(AddUntracked({"-d", "--", ":/"}));
      return AddDoomedRefs(git_, DoomedNames(), losses_.repositories);
    }
    if (top_.empty()) return {};
    if (follows_change && PopsStash())
      RETURN_IF_ERROR(AddDoomedRefs(git_, {std::string(kStashRef)}, losses_.repositories));
    if (loss_ == GitLoss::kUntracked) return AddUntracked(CleanWords());
    if (IsAnyOf(loss_, GitLoss::kWorktrees, GitLoss::kSubmodules)) return AddFolders();
    if (IsRemoval()) return AddRemoved();
    return AddDiscarded(follows_change);
  }

 private:
  bool IsRemoval() const { return arguments_.program->role == shell::Role::kDelete; }

  bool PopsStash() const {
    return std::any_of(facts_.script().commands.data(), &command_,
                       [](const shell::Command& earlier) {
                         return earlier.arguments.program->loss == GitLoss::kStashes;
                       });
  }

  // The whole repository, where they cannot be told.
  Words Pathspecs(std::span<const shell::Operand> operands) const {
    Words words;
    for (const shell::Operand& operand : operands) {
      const shell::Word& word = *operand.word;
      if (!word.known || IsAnyOf(word.breadth, shell::Breadth::kSome, shell::Breadth::kAll) ||
          word.text.empty())
        return {":/"};
      words.emplace_back(word.text);
      // The shell's pattern may name folders, which git's would not enter.
      if (word.breadth == shell::Breadth::kGlob) words.push_back(absl::StrCat(word.text, "/*"));
    }
    return arguments_.HasAny("--pathspec-from-file --stdin --icase-pathspecs --literal-pathspecs")
               ? Words{":/"}
               : words;
  }

  static Words Joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  // A file that stands where git needs a folder is in the way too.
  void AddFile(std::string_view name) {
    std::string path = AbsolutePath(top_, name);
    while (path.size() > top_.size() && kRealDisk.Look(path) == Disk::Entry::kMissing)
      path = std::string(ParentPath(path));
    const bool is_named = path == AbsolutePath(top_, name);
    const bool is_submodule = kRealDisk.Look(path + "/.git") != Disk::Entry::kMissing &&
                              !arguments_.HasAny("--recurse-submodules") && !IsRemoval();
    if (kRealDisk.Look(path) != Disk::Entry::kFolder || (is_named && !is_submodule))
      losses_.paths.push_back({PhysicalPath(path), /*takes_output=*/true});
  }

  // The files that differ from the index, or where that differs from one of `revisions`.
  Status AddChanges(const Words& pathspecs, const Words& revisions) {
    const auto listing = git_.Try(
        Joined({"ls-files", "-z", "-v", "-s", "-c", "-m", "--full-name", "--"}, pathspecs));
    if (!listing) return listing.error();
    if (!*listing)
      return pathspecs == Words{":/"} ? Error{"git cannot read the index of " + top_}
                                      : AddChanges({":/"}, revisions);
    absl::flat_hash_set<std::string> staged;
    bool has_head = true;
    for (const std::string& revision : revisions) {
      const auto names =
          git_.Try(Joined({"diff-index", "--cached", "-z", "--name-only", "--no-renames",
                           "--ignore-submodules", "--end-of-options", revision, "--"},
                          pathspecs));
      if (!names) return names.error();
      has_head = has_head && (*names || revision != "HEAD");
      const std::string text = names->value_or("");
      for (const std::string_view name : RecordsOf(text, '\0')) {
        AddFile(name);
        if (revision == "HEAD") staged.emplace(name);
      }
    }
    Words objects, paths;
    const std::string text = listing->value_or("");
    // "TAG MODE OBJECT STAGE\tPATH", once as cached and again if it is changed. git does not look
    // at a file with another tag than these two.
    for (std::string_view line : RecordsOf(text, '\0')) {
      const std::vector<std::string_view> fields = SplitAtSpaces(TakeUntil(line, '\t'));
      const bool is_submodule = fields.at(1) == "160000";
      if (fields[0] != "H" || !has_head ||
          (is_submodule && arguments_.HasAny("--recurse-submodules")))
        AddFile(line);
      if (fields[0] != "C" || is_submodule || (has_head && !staged.contains(line))) continue;
      objects.emplace_back(fields.at(2));
      paths.push_back(AbsolutePath(top_, line));
    }
    Result<Words> contents = git_.ReadObjects(objects);
    if (!contents) return contents.error();
    for (size_t i = 0; i < paths.size(); ++i) losses_.staged[paths[i]] = std::move((*contents)[i]);
    return {};
  }

  // Whether the first operand names a commit, and not a file.
  Result<bool> StartsWithRevision() const {
    if (operands_.empty() || loss_ == GitLoss::kChangesOfPaths) return false;
    const shell::Word& first = *operands_[0].word;
    const auto dashes = std::ranges::find(command_.words, "--", &shell::Word::text);
    if (dashes != command_.words.end()) return &first < &*dashes;
    if (loss_ != GitLoss::kChangesOfEither || first.text == "-") return true;
    if (!first.known) return false;
    const auto found = git_.Try({"rev-parse", "--verify", "--quiet", "--end-of-options",
                                 absl::StrCat(first.text, "^{tree}")});
    if (!found) return found.error();
    // It may be a remote's branch, or one that the call makes.
    return found->has_value() ||
           (operands_.size() == 1 && arguments_.HasAny("--force") &&
            kRealDisk.Look(AbsolutePath(command_.directory.path, first.text)) ==
                Disk::Entry::kMissing);
  }

  Status AddDiscarded(bool follows_change) {
    const Result<bool> has_revision = StartsWithRevision();
    if (!has_revision) return has_revision.error();
    const shell::Word* revision = *has_revision ? operands_[0].word : arguments_.Last("--source");
    const bool takes_paths = IsAnyOf(loss_, GitLoss::kChangesOfPaths, GitLoss::kChangesOfEither);
    Words pathspecs = takes_paths ? Pathspecs(operands_.subspan(*has_revision ? 1 : 0)) : Words();
    if (pathspecs.empty() && loss_ == GitLoss::kChangesOfEither &&
        !arguments_.HasAny("--force --merge --patch"))
      return {};
    const bool resets_index = pathspecs.empty() || revision != nullptr ||
                              arguments_.HasAny("--staged") || follows_change ||
                              (!operands_.empty() && !operands_[0].word->known);
    if (pathspecs.empty()) pathspecs = {":/"};
    Words revisions;
    if (resets_index) revisions = {"HEAD"};
    if (revision != nullptr && revision->known && revision->text != "HEAD")
      revisions.emplace_back(revision->text == "-" ? "@{-1}" : revision->text);
    if (loss_ == GitLoss::kChangesAndBack && arguments_.HasAny("--abort"))
      revisions.emplace_back("ORIG_HEAD");
    // Untracked files may be in the way of a commit that is not known yet, or be added first.
    if ((revision != nullptr && !revision->known) || (follows_change && !takes_paths))
      RETURN_IF_ERROR(AddUntracked(Joined({"-d", "--"}, pathspecs)));
    return AddChanges(pathspecs, revisions);
  }

  Status AddRemoved() {
    const Words pathspecs = Pathspecs(operands_);
    const auto names = git_.Try(Joined({"ls-files", "-z", "--full-name", "--"}, pathspecs));
    if (!names) return names.error();
    const std::string text = names->value_or("");
    for (const std::string_view name : RecordsOf(text, '\0')) AddFile(name);
    return AddChanges(pathspecs, {"HEAD"});
  }

  Words CleanWords() const {
    Words words;
    for (const shell::Flag& flag : arguments_.flags) {
      if (IsOneOf(flag.name, "-d -x -X") || flag.Is("--force")) words.emplace_back(flag.name);
      if (flag.Is("--exclude") && flag.value.known)
        words.push_back(absl::StrCat("--exclude=", flag.value.text));
    }
    const Words pathspecs = Pathspecs(operands_);
    words.emplace_back("--");
    return Joined(words, pathspecs);
  }

  // By asking `git clean` what it would remove.
  Status AddUntracked(const Words& words) {
    const auto output = git_.Try(Joined({"clean", "-n"}, words));
    if (!output) return output.error();
    const std::string text = output->value_or("");
    for (std::string_view line : RecordsOf(text, '\n')) {
      if (!absl::ConsumePrefix(&line, "Would remove ")) continue;
      std::string name(line);
      if (line.starts_with('"')) absl::CUnescape(line.substr(1, line.size() - 2), &name);
      const std::string path = AbsolutePath(WorkingFolder(), name);
      if (kRealDisk.Look(path) != Disk::Entry::kFolder || !tracked_.IsSpareOutput(path))
        losses_.paths.push_back({path});
    }
    return {};
  }

  // That to which git's output is relative.
  std::string WorkingFolder() const {
    const std::string real = kRealDisk.Resolve(command_.directory.path);
    return PathWithin(top_, real) ? real : top_;
  }

  // A worktree may be named by the end of its path.
  Status AddFolders() {
    const bool is_worktree = loss_ == GitLoss::kWorktrees;
    const Result<std::string> listing = git_.Run(
        is_worktree ? Words{"worktree", "list", "--porcelain"}
                    : Joined({"ls-files", "-z", "-s", "--full-name", "--"}, Pathspecs(operands_)));
    if (!listing) return listing.error();
    for (std::string_view line : RecordsOf(*listing, is_worktree ? '\n' : '\0')) {
      if (!absl::ConsumePrefix(&line, is_worktree ? "worktree " : "160000 ")) continue;
      const std::string path =
          is_worktree ? std::string(line) : AbsolutePath(top_, line.substr(line.find('\t') + 1));
      const auto names_it = [&](const shell::Operand& operand) {
        const std::string_view text = operand.word->text;
        return !operand.word->known || operand.word->breadth != shell::Breadth::kItself
                   ? kRealDisk.Look(path + "/.git") == Disk::Entry::kFile
                   : path.ends_with(absl::StrCat("/", text)) ||
                         path == kRealDisk.Resolve(AbsolutePath(command_.directory.path, text));
      };
      if (!is_worktree || std::ranges::any_of(operands_, names_it)) losses_.paths.push_back({path});
    }
    return {};
  }

  // One that ends in a slash stands for all below it.
  Words DoomedNames() const {
    if (loss_ == GitLoss::kStashes) return {std::string(kStashRef)};
    const std::string_view folder = loss_ == GitLoss::kTags          ? "refs/tags/"
                                    : arguments_.HasAny("--remotes") ? "refs/remotes/"
                                                                     : "refs/heads/";
    Words names;
    for (const shell::Operand& operand : operands_) {
      const std::string_view text = operand.word->text;
      const bool is_plain = operand.word->known &&
                            operand.word->breadth == shell::Breadth::kItself && text != "-" &&
                            !absl::StrContains(text, "@{");
      if (loss_ == GitLoss::kRef)
        return {std::string(is_plain && text.starts_with("refs/") ? text : folder)};
      names.push_back(absl::StrCat(folder, is_plain ? text : ""));
    }
    return names;
  }

  const shell::Command& command_;
  const shell::Arguments& arguments_;
  std::span<const shell::Operand> operands_;  // After the subcommand.
  GitLoss loss_;
  Git git_;
  std::string top_;  // Empty if there is no working tree.
  const Facts& facts_;
  TrackedFiles& tracked_;
  Losses& losses_;
};

}  // namespace

bool NeedsRepository(const shell::Command& command) {
  const shell::Arguments& arguments = command.arguments;
  return arguments.Loss() != GitLoss::kNone ||
         (IsGit(command) && arguments.program->role == shell::Role::kDelete &&
          !arguments.Means(shell::kInert));
}

Status AddGitLosses(const shell::Command& command, const Facts& facts, TrackedFiles& tracked,
                    Losses& losses) {
  if (!command.directory.known) {
    losses.has_tree =
        losses.has_tree || facts.project().places().OfRepository(command) != Place::kDisposable;
    return {};
  }
  const std::string directory(command.directory.path);
  if (kRealDisk.Look(directory + "/.") != Disk::Entry::kFolder) return {};
  const Result<Variables> settings = SettingsOf(command);
  if (!settings) return settings.error();
  Result<Git> git = Git::OfUser(directory, *settings);
  if (!git) return git.error();
  return GitLossFinder(command, std::move(*git), facts, tracked, losses).Add();
}

}  // namespace hookgate
