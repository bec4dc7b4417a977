#include "rules/suffix_search.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

std::vector<std::string> FindPathsBySuffix(std::string_view directory, std::string suffix,
                                           const Disk& disk) {
  // Gemini looks in 50 folders, nearest first, but does not count those that git ignores.
  constexpr size_t kMostFolders = 2000;
  std::vector<std::string> paths;
  const Disk::Entry named = disk.Look(disk.Resolve(AbsolutePath(directory, suffix)));
  if (suffix.starts_with('/') || named == Disk::Entry::kFile || named == Disk::Entry::kFolder)
    return paths;
  std::replace(suffix.begin(), suffix.end(), '\\', '/');
  std::vector<std::string> folders = {std::string(directory)};
  for (size_t i = 0; i < std::min(folders.size(), kMostFolders); ++i) {
    for (const auto& [name, entry] : disk.List(folders[i])) {
      std::string path = Concat({folders[i], "/", name});
      if (entry == Disk::Entry::kFolder) {
        if (name != ".git") folders.push_back(std::move(path));
      } else if (name == BaseName(suffix) && path.ends_with(suffix)) {
        paths.push_back(std::move(path));
      }
    }
  }
  return paths;
}

}  // namespace hookgate
