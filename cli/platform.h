// Where Linux and macOS differ, for `hookgate`.
#ifndef HOOKGATE_CLI_PLATFORM_H_
#define HOOKGATE_CLI_PLATFORM_H_

#include <unistd.h>

#include <filesystem>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/xattr.h>
#else
#include <mach-o/dyld.h>

// zig has no header for these.
extern "C" {
extern char** environ;
int setxattr(const char*, const char*, const void*, size_t, uint32_t, int);
ssize_t getxattr(const char*, const char*, void*, size_t, uint32_t, int);
}
#endif

namespace hookgate {

#ifdef __linux__

inline std::filesystem::path OwnExecutable() {
  return std::filesystem::read_symlink("/proc/self/exe");
}
inline void AdoptOrphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }
inline void SetAttribute(const char* path, const char* name) { setxattr(path, name, "1", 1, 0); }
inline bool HasAttribute(const char* path, const char* name) {
  return lgetxattr(path, name, nullptr, 0) >= 0;
}

#else

inline std::filesystem::path OwnExecutable() {
  char path[4096] = "";
  uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return std::filesystem::canonical(path);
}
inline void AdoptOrphans() {}
inline void SetAttribute(const char* path, const char* name) { setxattr(path, name, "1", 1, 0, 0); }
inline bool HasAttribute(const char* path, const char* name) {
  return getxattr(path, name, nullptr, 0, 0, /*XATTR_NOFOLLOW*/ 1) >= 0;
}

#endif

}  // namespace hookgate

#endif  // HOOKGATE_CLI_PLATFORM_H_
