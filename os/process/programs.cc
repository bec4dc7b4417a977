#include "os/process/programs.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <filesystem>

#include "os/file.h"
#include "os/system.h"

namespace hookgate {
namespace fs = std::filesystem;

bool IsExecutable(const std::string& path) {
  return CheckAccess(path, Access::kRun) && fs::is_regular_file(path);
}

std::string FindExecutable(std::string_view name, std::string_view folders) {
  if (absl::StrContains(name, '/'))
    return IsExecutable(std::string(name)) ? fs::absolute(name).string() : "";
  for (const std::string_view folder : absl::StrSplit(folders, ':')) {
    const fs::path path = fs::path(folder) / name;
    if (path.is_absolute() && IsExecutable(path)) return path;
  }
  return "";
}

std::string OwnExecutable() { return fs::canonical(LinkToOwnExecutable()); }

}  // namespace hookgate
