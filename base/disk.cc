#include "base/disk.h"

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

std::optional<std::string_view> Disk::FindAbove(std::string_view directory,
                                                std::string_view name) const {
  for (; Look(Concat({directory == "/" ? "" : directory, "/", name})) == Entry::kMissing;
       directory = ParentPath(directory)) {
    if (directory == "/") return {};
  }
  return directory;
}

std::optional<std::string> MadeUpDisk::Read(std::string_view path, size_t /*limit*/) const {
  if (PathWithin(project_, path) != "/.git/HEAD") return {};
  return Concat({"ref: refs/heads/", branch_});
}

Disk::Entry MadeUpDisk::Look(std::string_view path) const {
  if (PathWithin(project_, path) == "/.git/HEAD") return Entry::kFile;
  return PathWithin(path, Concat({project_, "/.git"})) ? Entry::kFolder : Entry::kMissing;
}

}  // namespace hookgate
