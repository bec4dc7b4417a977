#include "cli/history/reader.h"

#include <absl/strings/str_cat.h>
#include <algorithm>
#include <filesystem>
#include "cli/history/format.h"
#include "os/folder.h"

namespace hookgate {

std::vector<std::string> HistoryScope::Files() const {
  std::vector<std::string> paths;
  for (const FolderEntry& folder : ListFolder(store)) {
    if (!folder.is_folder || !Holds(folder.name + "/")) continue;
    for (const FolderEntry& file : ListFolder(store + "/" + folder.name)) {
      if (!file.is_folder && file.name.ends_with(".jsonl"))
        paths.push_back(folder.name + "/" + file.name);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::string PastSession::id() const { return std::filesystem::path(path).stem(); }

Result<PastSession> ReadPastSession(const std::string& store, const std::string& path) {
  PastSession session{path};
  size_t number = 0;
  RETURN_IF_ERROR(ReadJsonLines(store + "/" + path, [&](std::string_view /*text*/, Data read) {
    for (Data& line : CurrentLines(std::move(read), absl::StrCat(path, ":", ++number))) {
      std::vector<Data>& lines = line["type"] == "run" ? session.runs : session.events;
      lines.push_back(WithoutType(std::move(line)));
    }
  }));
  return session;
}

}  // namespace hookgate
