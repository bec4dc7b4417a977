#include "hook/suffix_search.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/path.h"
#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"

namespace hookgate {
namespace {

// Gemini looks in 50 folders, nearest first, but does not count those that git ignores.
constexpr size_t kMostFolders = 2000;

void AddBySuffix(std::string_view directory, std::string suffix, ParsedCall& parsed) {
  if (suffix.starts_with('/') || Exists(AbsolutePath(directory, suffix))) return;
  std::replace(suffix.begin(), suffix.end(), '\\', '/');
  std::vector<std::string> folders = {std::string(directory)};
  for (size_t i = 0; i < std::min(folders.size(), kMostFolders); ++i) {
    for (const FolderEntry& entry : ListFolder(folders[i])) {
      std::string path = Concat({folders[i], "/", entry.name});
      if (entry.is_folder) {
        if (entry.name != ".git") folders.push_back(std::move(path));
      } else if (entry.name == BaseName(suffix) && path.ends_with(suffix)) {
        parsed.AddPath(parsed.arena().Keep(path));
      }
    }
  }
}

}  // namespace

void AddPathsBySuffix(std::string_view directory, ParsedCall& parsed) {
  for (const auto* paths : {&parsed.call().paths, &parsed.call().changed_paths}) {
    for (const std::string_view path : *paths) AddBySuffix(directory, std::string(path), parsed);
  }
}

}  // namespace hookgate
