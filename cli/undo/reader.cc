#include "cli/undo/reader.h"

#include <absl/strings/str_cat.h>

#include <cstdlib>
#include <map>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

std::string ObjectName(uint64_t id, std::string_view path) {
  return absl::StrCat(kCheckpointRefs, id, ":", path);
}

Result<SavedItems> ReadItems(const Store& store, uint64_t id) {
  const Result<std::string> listing =
      store.git().Run({"ls-tree", "-r", "-z", "-l", ObjectName(id, "")});
  if (!listing) return listing.error();
  const Result<std::vector<std::string>> modes = store.git().ReadObjects({ObjectName(id, "modes")});
  if (!modes) return modes.error();
  const auto number = [](std::string_view text, int base) {
    return std::strtoull(std::string(text).c_str(), nullptr, base);
  };
  SavedItems items;
  std::map<std::string, SavedItem> by_path;
  // "MODE blob OBJECT SIZE\tPATH"
  for (std::string_view line : RecordsOf(*listing, '\0')) {
    const std::vector<std::string_view> fields = SplitAtSpaces(TakeUntil(line, '\t'));
    if (!IsOneOf(line.substr(0, line.find('/')), "files tree staged")) continue;
    SavedItem item{RealPath(line), static_cast<uint32_t>(number(fields.at(0), 8)),
                   std::string(fields.at(2)), number(fields.at(3), 10)};
    if (line.starts_with("staged/"))
      items.staged.push_back(std::move(item));
    else
      by_path.emplace(item.path, item);
  }
  for (std::string_view line : RecordsOf(modes->front(), '\0')) {
    const auto mode = static_cast<uint32_t>(number(TakeUntil(line, ' '), 8));
    const std::string path(line);
    if (IsFolderMode(mode))
      by_path.try_emplace(path, SavedItem{path, mode});
    else if (by_path.contains(path))
      by_path[path].mode = mode;
  }
  for (auto& [path, item] : by_path) {
    if (path != AbsolutePath("/", path))
      return Error{absl::StrCat("checkpoint ", id, " is damaged: it names ", path)};
    items.files.push_back(std::move(item));
  }
  return items;
}

Status ForEachContent(const Store& store, std::span<const SavedItem* const> items,
                      const std::function<void(size_t index, const std::string& bytes)>& use) {
  constexpr uint64_t kBatchBytes = uint64_t{16} << 20;
  for (size_t first = 0; first < items.size();) {
    std::vector<std::string> objects;
    uint64_t bytes = 0;
    for (const SavedItem* item : items.subspan(first)) {
      bytes += item->size + 1024;
      if (bytes > kBatchBytes && !objects.empty()) break;
      objects.push_back(item->object);
    }
    const Result<std::vector<std::string>> contents = store.git().ReadObjects(objects);
    if (!contents) return contents.error();
    for (const std::string& content : *contents) use(first++, content);
  }
  return {};
}

}  // namespace hookgate
