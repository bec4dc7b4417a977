#include "rules/searched.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/git/helpers.h"

namespace hookgate {
namespace {

constexpr std::string_view kDependencyFolders =
    "node_modules .venv venv __pycache__ .tox .mypy_cache target";

class Search {
 public:
  Search(const shell::Command& command, const Disk& disk) : command_(command), disk_(disk) {
    const shell::Arguments& arguments = command.arguments;
    // A search that skips hidden files also reads its filters as the lines of an ignore file.
    const bool knows_ignore_files = arguments.program->skips_hidden;
    bool has_other_filter = arguments.HasAny("--exclude");
    for (const shell::Word* filter : arguments.ValuesOf(shell::kFilter)) {
      if (knows_ignore_files && filter->text.starts_with('!')) continue;
      const std::string_view name =
          filter->text.substr(knows_ignore_files && filter->text.starts_with("**/") ? 3 : 0);
      has_other_filter = has_other_filter || name.find_first_of("/{\\ ") != kNotFound;
      names_.push_back(name);
    }
    skips_hidden_ = knows_ignore_files && names_.empty() && !arguments.Means(shell::kShowsHidden);
    if (has_other_filter) names_.clear();
  }

  // A `!` line of an ignore file makes ripgrep read a hidden file.
  void ReadIgnoreFiles(std::string_view folder) {
    for (const std::string_view name :
         {"/.gitignore", "/.ignore", "/.rgignore", "/.git/info/exclude"}) {
      const std::string text =
          skips_hidden_ ? disk_.Read(Concat({folder, name}), 1 << 20).value_or("") : "";
      for (std::string_view rest = text; !rest.empty();) {
        std::string_view line = Trim(TakeUntil(rest, '\n'));
        if (line.ends_with('/')) line.remove_suffix(1);
        if (line.starts_with('!'))
          shown_.emplace_back(Contains(line, "{") ? "*" : BaseName(line.substr(1)));
      }
    }
  }

  Status Add(const std::string& start, size_t& entries_left, std::vector<std::string>& files) {
    for (std::vector<std::string> folders = {start}; !folders.empty();) {
      const std::string folder = std::move(folders.back());
      folders.pop_back();
      const std::vector<Disk::Name> entries = disk_.List(folder);
      if (entries.size() > entries_left) return Error{"it searches more than 20,000 files"};
      entries_left -= entries.size();
      if (std::any_of(entries.begin(), entries.end(),
                      [](const Disk::Name& name) { return name.text.starts_with('.'); }))
        ReadIgnoreFiles(folder);
      for (const auto& [name, entry] : entries) {
        if (IsSkipped(name)) continue;
        std::string path = Concat({folder, "/", name});
        if (entry == Disk::Entry::kLink && command_.arguments.Means(shell::kFollowsLinks))
          return Error{Concat({"it follows the symbolic link ", path})};
        if (entry == Disk::Entry::kFolder && name == ".git")
          AddConfig(path + "/config", files);
        else if (entry == Disk::Entry::kFolder && !IsOneOf(name, kDependencyFolders))
          folders.push_back(std::move(path));
        else if (entry == Disk::Entry::kFile && IsPicked(name))
          files.push_back(std::move(path));
      }
    }
    return {};
  }

 private:
  bool IsSkipped(std::string_view name) const {
    return skips_hidden_ && name.starts_with('.') &&
           std::none_of(shown_.begin(), shown_.end(),
                        [&](const std::string& pattern) { return FitsPattern(pattern, name); });
  }

  bool IsPicked(std::string_view name) const {
    return names_.empty() ||
           std::any_of(names_.begin(), names_.end(),
                       [&](std::string_view pattern) { return FitsPattern(pattern, name); });
  }

  // It counts only if a remote's URL or a header has a password in it.
  void AddConfig(const std::string& path, std::vector<std::string>& files) const {
    if (IsPicked("config") && git::MayHoldPassword(path, disk_)) files.push_back(path);
  }

  const shell::Command& command_;
  const Disk& disk_;
  bool skips_hidden_;
  std::vector<std::string_view> names_;
  std::vector<std::string> shown_;
};

}  // namespace

Status AddSearchedFiles(const shell::Command& command, const std::string& folder,
                        std::string_view root, const Disk& disk, size_t& entries_left,
                        std::vector<std::string>& files) {
  Search search(command, disk);
  for (std::string_view above = folder; above.size() > root.size() && above != "/";)
    search.ReadIgnoreFiles(above = ParentPath(above));
  return search.Add(folder, entries_left, files);
}

}  // namespace hookgate
