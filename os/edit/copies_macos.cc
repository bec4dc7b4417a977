#include "os/edit/copies.h"

#include <fcntl.h>

#include "os/posix.h"

namespace hookgate {

// zig has no header for these.
extern "C" {
int fclonefileat(int, int, const char*, uint32_t);
int sysctlbyname(const char*, void*, size_t*, void*, size_t);
}

Status MakeClone(const File& from, const std::string& to) {
  return StatusOfCall(fclonefileat(from.handle(), AT_FDCWD, to.c_str(), 0));
}

std::string BootId() {
  char id[64] = "";
  size_t size = sizeof id - 1;
  sysctlbyname("kern.bootsessionuuid", id, &size, nullptr, 0);
  return id;
}

}  // namespace hookgate
