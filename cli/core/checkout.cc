#include "cli/core/checkout.h"

#include <algorithm>
#include <filesystem>

#include "base/path.h"
#include "base/text.h"
#include "os/edit/edit.h"
#include "os/file.h"
#include "os/folder.h"

namespace hookgate {
namespace {

// The real path that a file of git's holds after `prefix`, else empty.
std::filesystem::path PathIn(const std::filesystem::path& file, std::string_view prefix = "") {
  const std::string text = ReadIfPossible(file).value_or("");
  if (text.empty() || !text.starts_with(prefix)) return {};
  std::error_code ignored;
  return std::filesystem::canonical(file.parent_path() / Trim(text.substr(prefix.size())), ignored);
}

}  // namespace

std::string FindCheckout(const std::string& directory) {
  for (std::string_view folder = directory; folder != "/"; folder = ParentPath(folder)) {
    if (Exists(AbsolutePath(folder, ".git"))) return std::string(folder);
  }
  return "";
}

std::string FindMainCheckout(const std::string& checkout) {
  const std::filesystem::path own = checkout.empty() ? "" : PathIn(checkout + "/.git", "gitdir:");
  const std::filesystem::path common = own.empty() ? "" : PathIn(own / "commondir");
  return common.filename() == ".git" ? common.parent_path().string() : checkout;
}

std::vector<std::string> FindLinkedWorktrees(const std::string& main_checkout) {
  const std::string folder = main_checkout + "/.git/worktrees/";
  std::vector<std::string> worktrees;
  for (const FolderEntry& entry : ListFolder(folder)) {
    if (const auto link = PathIn(folder + entry.name + "/gitdir"); !link.empty())
      worktrees.push_back(link.parent_path());
  }
  std::ranges::sort(worktrees);
  return worktrees;
}

}  // namespace hookgate
