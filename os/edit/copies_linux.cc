#include "os/edit/copies.h"

#include <sys/ioctl.h>

#include "os/posix.h"

namespace hookgate {

Status MakeClone(const File& from, const std::string& to) {
  constexpr int kCloneRequest = 0x40049409;  // FICLONE, which only the kernel's own headers have.
  const Result<File> clone = CreatePrivateFile(to);
  if (!clone) return clone.error();
  Status status = StatusOfCall(ioctl(clone->handle(), kCloneRequest, from.handle()));
  if (!status) RemoveFile(to);
  return status;
}

std::string BootId() { return ReadUpTo("/proc/sys/kernel/random/boot_id", 64).Or(""); }

}  // namespace hookgate
