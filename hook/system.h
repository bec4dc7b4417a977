// The system calls that the hooks need, without stdio, whose buffers would cost page faults.
#ifndef HOOKGATE_HOOK_SYSTEM_H_
#define HOOKGATE_HOOK_SYSTEM_H_

#include <sys/stat.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace hookgate {

using Time = std::chrono::sys_time<std::chrono::nanoseconds>;

constexpr std::chrono::milliseconds kForever{-1};

Time Now();
Time ToTime(const timespec& time);

// Owns a descriptor, which may be -1.
class File {
 public:
  explicit File(int descriptor = -1) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  explicit operator bool() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

// The text of errno.
Error SystemError();

// Empty if it is not set.
std::string_view Variable(const char* name);

// Empty if it has been removed.
std::string WorkingDirectory();

// These two wait for a descriptor that would block. ReadSome gives 0 at the end, -1 on an error.
ssize_t ReadSome(int descriptor, char* buffer, size_t size);
bool WriteAll(int descriptor, std::string_view bytes,
              std::chrono::milliseconds patience = kForever);

// Stops after `limit` + 1 bytes.
Result<std::string> ReadUpTo(int descriptor, size_t limit);

// Takes an exclusive lock, which lasts until the file is closed. A hook that waits too long is
// skipped by its harness, so this gives up after `patience`.
bool TryLock(int descriptor, std::chrono::milliseconds patience);

// Nothing if no entry has that name. A symbolic link is followed, and a broken one is an error.
Result<std::optional<struct stat>> StatIfPresent(const std::string& path);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_SYSTEM_H_
