// The one reader of git's files starts here: where a repository keeps them, and its branch.
// config.h, index.h and remotes.h read on from a Repository. Git itself is never run, and an error
// means that its files do not tell.
#ifndef HOOKGATE_RULES_GIT_REPOSITORY_H_
#define HOOKGATE_RULES_GIT_REPOSITORY_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/disk.h"
#include "base/result.h"

namespace hookgate::git {

// Past this size, a file of settings or names counts as unreadable.
constexpr size_t kLargestText = size_t{1} << 20;
// The same for an index or a table of refs.
constexpr size_t kLargestTable = size_t{64} << 20;

// All paths are absolute and normal.
struct Repository {
  std::string checkout;    // The top of its working tree.
  std::string own_folder;  // Has HEAD and the index. That of a submodule lies in its parent's.
  std::string
      common_folder;  // Has the configuration, hooks and refs, which linked worktrees share.
};

// The nearest folder at or above `directory` that has a `.git`.
std::optional<std::string_view> FindCheckout(std::string_view directory, const Disk& disk);
std::optional<Repository> FindRepository(std::string_view directory, const Disk& disk);

// `dot_git` is git's folder, or a file that names it.
Repository OpenRepository(std::string_view checkout, const std::string& dot_git, const Disk& disk);

// Whether git takes it for a repository. Else git goes on to look in the folders above.
bool IsValid(const Repository& repository, const Disk& disk);

// The branch that is checked out. Empty for a detached head.
Result<std::string> ReadBranch(const Repository& repository, const Disk& disk);

// For a linked worktree, the checkout that it was added to. Any other is its own, as is a worktree
// of a bare repository.
std::string MainCheckoutOf(const Repository& repository);

// The checkouts of those that still exist, in the order of their paths.
std::vector<std::string> LinkedWorktreesOf(const Repository& repository, const Disk& disk);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_REPOSITORY_H_
