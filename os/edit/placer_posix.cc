#include "os/edit/placer.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/path.h"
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

Status Placer::Replace(const std::string& path,
                       const std::function<Status(const char* draft)>& make) {
  RETURN_IF_ERROR(Enter(ParentPath(path)));
  const int folder = folder_.handle();
  const std::string name(BaseName(path));
  const std::string draft = absl::StrCat(".hookgate-undo-", getpid());
  Status status = make(draft.c_str());
  if (status) status = StatusOfCall(renameat(folder, draft.c_str(), folder, name.c_str()));
  if (!status) unlinkat(folder, draft.c_str(), 0);
  return status;
}

Status Placer::PutFile(const std::string& path, uint32_t permissions, std::string_view bytes) {
  return Replace(path, [&](const char* draft) -> Status {
    const File file(openat(folder_.handle(), draft, O_WRONLY | O_CREAT | O_EXCL, 0600));
    if (!file) return SystemError();
    RETURN_IF_ERROR(WriteAll(file, bytes));
    return SetPermissions(file, permissions);
  });
}

Status Placer::PutLink(const std::string& path, const std::string& target) {
  return Replace(path, [&](const char* draft) {
    return StatusOfCall(symlinkat(target.c_str(), folder_.handle(), draft));
  });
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

Status Placer::SetFolderPermissions(const std::string& folder, uint32_t permissions) {
  RETURN_IF_ERROR(Enter(folder));
  return StatusOfCall(fchmodat(folder_.handle(), ".", permissions, 0));
}

}  // namespace hookgate
