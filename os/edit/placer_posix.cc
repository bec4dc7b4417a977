#include "os/edit/placer.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/path.h"
#include "os/folder.h"
#include "os/posix.h"

namespace hookgate {

Status Placer::Enter(std::string_view folder) {
  if (folder_ && folder == entered_) return {};
  entered_.clear();
  folder_ = File(open("/", kOpenToPass | O_DIRECTORY));
  for (const std::string_view part : absl::StrSplit(folder, '/', absl::SkipEmpty())) {
    const std::string name(part);
    const auto enter = [&] {
      return openat(folder_.handle(), name.c_str(), kOpenToPass | O_DIRECTORY | O_NOFOLLOW);
    };
    int inner = enter();
    if (inner < 0 && errno == ENOENT && mkdirat(folder_.handle(), name.c_str(), 0777) == 0)
      inner = enter();
    if (inner < 0) return SystemError();
    folder_ = File(inner);
  }
  entered_ = folder;
  return {};
}

Status Placer::PutUnnamed(const File& file, const std::string& name) const {
  const std::string own = absl::StrCat("/proc/self/fd/", file.handle());
  const auto link = [&] {
    return linkat(AT_FDCWD, own.c_str(), folder_.handle(), name.c_str(), AT_SYMLINK_FOLLOW);
  };
  if (link() == 0) return {};
  if (errno != EEXIST || unlinkat(folder_.handle(), name.c_str(), 0) != 0) return SystemError();
  return StatusOfCall(link());
}

// The draft's name is always the same, so a restore that is run again removes what a killed one
// left.
Status Placer::PutByDraft(const std::string& name, uint32_t permissions,
                          std::string_view bytes) const {
  constexpr const char* kDraft = ".hookgate-undo";
  const int folder = folder_.handle();
  unlinkat(folder, kDraft, 0);
  const File file(openat(folder, kDraft, O_WRONLY | O_CREAT | O_EXCL, 0600));
  Status status = file ? WriteAll(file, bytes) : SystemError();
  if (status) status = SetPermissions(file, permissions);
  if (status) status = StatusOfCall(renameat(folder, kDraft, folder, name.c_str()));
  if (!status) unlinkat(folder, kDraft, 0);
  return status;
}

Status Placer::PutFile(const std::string& path, uint32_t permissions, std::string_view bytes) {
  RETURN_IF_ERROR(Enter(ParentPath(path)));
  const std::string name(BaseName(path));
  if (const File file(openat(folder_.handle(), ".", O_WRONLY | kOpenWithoutName, 0600)); file) {
    RETURN_IF_ERROR(WriteAll(file, bytes));
    if (SetPermissions(file, permissions) && PutUnnamed(file, name)) return {};
  }
  return PutByDraft(name, permissions, bytes);
}

Status Placer::PutLink(const std::string& path, const std::string& target) {
  RETURN_IF_ERROR(Enter(ParentPath(path)));
  const std::string name(BaseName(path));
  unlinkat(folder_.handle(), name.c_str(), 0);
  return StatusOfCall(symlinkat(target.c_str(), folder_.handle(), name.c_str()));
}

Status Placer::PutFolder(const std::string& path) {
  RETURN_IF_ERROR(Enter(ParentPath(path)));
  const std::string name(BaseName(path));
  struct stat status {};
  if (fstatat(folder_.handle(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
      S_ISREG(status.st_mode))
    unlinkat(folder_.handle(), name.c_str(), 0);
  if (S_ISDIR(status.st_mode) || mkdirat(folder_.handle(), name.c_str(), 0700) == 0) return {};
  return SystemError();
}

Status Placer::Remove(const std::string& path) {
  RETURN_IF_ERROR(Enter(ParentPath(path)));
  const std::string name(BaseName(path));
  const bool is_folder =
      InfoIn(folder_, name.c_str()).value_or(FileInfo()).type == FileType::kFolder;
  return StatusOfCall(unlinkat(folder_.handle(), name.c_str(), is_folder ? AT_REMOVEDIR : 0));
}

Status Placer::SetFolderPermissions(const std::string& folder, uint32_t permissions) {
  RETURN_IF_ERROR(Enter(folder));
  return StatusOfCall(fchmodat(folder_.handle(), ".", permissions, 0));
}

}  // namespace hookgate
