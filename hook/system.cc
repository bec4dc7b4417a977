#include "hook/system.h"

#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "hook/platform.h"

namespace hookgate {
namespace {

// After a failed read or write: whether to try again.
bool WaitToRetry(int descriptor, int16_t event, std::chrono::milliseconds patience) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, static_cast<int>(patience.count())) > 0 || errno == EINTR;
}

}  // namespace

Time Now() {
  timespec now{};
  ReadClock(now);
  return ToTime(now);
}

Time ToTime(const timespec& time) {
  return Time(std::chrono::nanoseconds(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 +
                                       static_cast<uint64_t>(time.tv_nsec)));
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

Error SystemError() { return {std::strerror(errno)}; }

std::string_view Variable(const char* name) {
  const char* value = name == nullptr ? nullptr : std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string WorkingDirectory() {
  std::string path(128, '\0');
  while (getcwd(path.data(), path.size()) == nullptr) {
    if (errno != ERANGE) return "";
    path.resize(path.size() * 4);
  }
  path.resize(std::strlen(path.c_str()));
  return path;
}

ssize_t ReadSome(int descriptor, char* buffer, size_t size) {
  while (true) {
    const ssize_t count = read(descriptor, buffer, size);
    if (count >= 0 || !WaitToRetry(descriptor, POLLIN, kForever)) return count;
  }
}

bool WriteAll(int descriptor, std::string_view bytes, std::chrono::milliseconds patience) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && !WaitToRetry(descriptor, POLLOUT, patience)) return false;
    if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

Result<std::string> ReadUpTo(int descriptor, size_t limit) {
  std::string bytes;
  for (size_t size = 0; size <= limit;) {
    if (size == bytes.size()) bytes.resize(std::min(size * 4 + 1000, limit + 1));
    const ssize_t count = ReadSome(descriptor, &bytes[size], bytes.size() - size);
    if (count < 0) return SystemError();
    size += static_cast<size_t>(count);
    if (count > 0) continue;
    bytes.resize(size);
    break;
  }
  return bytes;
}

bool TryLock(int descriptor, std::chrono::milliseconds patience) {
  constexpr std::chrono::microseconds kLongestPause{4000};
  std::chrono::microseconds pause{50};
  for (std::chrono::microseconds waited{}; flock(descriptor, LOCK_EX | LOCK_NB) != 0;
       waited += pause) {
    if (errno != EWOULDBLOCK || waited >= patience) return false;
    pause = std::min(pause * 2, kLongestPause);
    usleep(static_cast<useconds_t>(pause.count()));
  }
  return true;
}

Result<std::optional<struct stat>> StatIfPresent(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ENOTDIR) return std::optional<struct stat>();
    return SystemError();
  }
  if (S_ISLNK(status.st_mode) && stat(path.c_str(), &status) != 0) {
    return errno == ENOENT ? Error{"it is a symbolic link to nothing"} : SystemError();
  }
  return std::optional(status);
}

}  // namespace hookgate
