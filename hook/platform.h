// Where Linux and macOS differ, for the hooks.
#ifndef HOOKGATE_HOOK_PLATFORM_H_
#define HOOKGATE_HOOK_PLATFORM_H_

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <ctime>

#ifdef __linux__
#include <sys/syscall.h>
#endif

namespace hookgate {

#ifdef __linux__

// The linker's name for the first byte of the executable.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char __ehdr_start;

inline constexpr int kKeepAccessTime = O_NOATIME;

inline uintptr_t ExecutableStart() { return reinterpret_cast<uintptr_t>(&__ehdr_start); }
inline timespec ModifiedAt(const struct stat& status) { return status.st_mtim; }
inline timespec ChangedAt(const struct stat& status) { return status.st_ctim; }
inline void PreferHugePages(void* memory, size_t size) { madvise(memory, size, MADV_HUGEPAGE); }

// For a handler that never returns. musl's sigaction would add three system calls.
inline void OnSignal(int signal, void (*handler)(int)) {
  constexpr uint64_t kHasRestorer = 0x04000000;  // x86-64 insists on one.
  const struct {
    void (*handler)(int);
    uint64_t flags;
    void (*restorer)(int);
    uint64_t mask;
  } action{handler, SA_NODEFER | kHasRestorer, handler, 0};
  syscall(SYS_rt_sigaction, signal, &action, nullptr, sizeof action.mask);
}

// The vDSO would cost two page faults.
inline void ReadClock(timespec& now) { syscall(SYS_clock_gettime, CLOCK_REALTIME, &now); }

#else

inline constexpr int kKeepAccessTime = 0;

inline uintptr_t ExecutableStart() { return 0; }
inline timespec ModifiedAt(const struct stat& status) { return status.st_mtimespec; }
inline timespec ChangedAt(const struct stat& status) { return status.st_ctimespec; }
inline void PreferHugePages(void* /*memory*/, size_t /*size*/) {}
inline void OnSignal(int signal, void (*handler)(int)) { std::signal(signal, handler); }
inline void ReadClock(timespec& now) { clock_gettime(CLOCK_REALTIME, &now); }

#endif

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_PLATFORM_H_
