#include "os/edit/copies.h"

#include <fcntl.h>
#include <unistd.h>

#include "os/posix.h"

namespace hookgate {

Result<File> CreatePrivateFile(const std::string& path) {
  return FileOfCall(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
}

Status OverwriteStart(const std::string& path, std::initializer_list<std::string_view> parts) {
  const Result<File> file = FileOfCall(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!file) return file.error();
  for (const std::string_view part : parts) RETURN_IF_ERROR(WriteAll(*file, part));
  return {};
}

Status Flush(const File& file) { return StatusOfCall(fsync(file.handle())); }

Status MakeHardLink(const std::string& from, const std::string& to) {
  return StatusOfCall(linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), 0));
}

}  // namespace hookgate
