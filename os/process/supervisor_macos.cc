#include <dirent.h>

#include "os/process/supervisor.h"

namespace hookgate {

void AdoptOrphans() {}

void ForEachNameIn(const char* path, absl::FunctionRef<void(const char* name, int reader)> take) {
  DIR* folder = opendir(path);
  if (folder == nullptr) return;
  while (const dirent* entry = readdir(folder)) take(entry->d_name, dirfd(folder));
  closedir(folder);
}

}  // namespace hookgate
