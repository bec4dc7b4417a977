#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/file.h"
#include "os/process/supervisor.h"

namespace hookgate {

void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void ForEachNameIn(const char* path, absl::FunctionRef<void(const char* name, int reader)> take) {
  const File folder(open(path, O_RDONLY | O_DIRECTORY));
  alignas(dirent) char buffer[4096];
  for (ssize_t size = 0; (size = syscall(SYS_getdents64, folder.handle(), buffer,
                                         sizeof buffer - sizeof(dirent))) > 0;) {
    for (ssize_t at = 0; at < size; at += reinterpret_cast<dirent*>(buffer + at)->d_reclen)
      take(reinterpret_cast<dirent*>(buffer + at)->d_name, folder.handle());
  }
}

}  // namespace hookgate
