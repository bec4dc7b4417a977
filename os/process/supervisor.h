// A process between hookgate and a program that it runs. Harnesses start their tools in sessions of
// their own, where a signal to the group does not reach. The supervisor adopts every orphan, so it
// can find and end them all, and it outlives a hookgate that is killed. For Linux and macOS.
#ifndef HOOKGATE_OS_PROCESS_SUPERVISOR_H_
#define HOOKGATE_OS_PROCESS_SUPERVISOR_H_

#include <absl/functional/function_ref.h>

#include <array>
#include <system_error>

#include "os/process/process.h"

namespace hookgate {

struct Fate {
  std::errc start_error{};
  int exit_code = 0;
  int signal = 0;  // The one that ended it, if any did.
};

// All that exec needs, made before the fork. Another thread may hold a lock of the allocator then,
// which nobody would release in the child, so a supervisor allocates nothing.
class ReadyProcess {
 public:
  explicit ReadyProcess(const Process& process);
  ReadyProcess(const ReadyProcess&) = delete;

  std::string directory;
  std::vector<char*> argv;
  std::vector<char*> environment;

 private:
  std::vector<std::string> words_;
  std::vector<std::string> settings_;
};

// For a child that was just forked. The descriptors are stdin, stdout, stderr and a socket. When
// the socket's other end is shut, it ends the process and its descendants: by SIGTERM, and two
// seconds later by SIGKILL. It sends a Fate there last.
[[noreturn]] void Supervise(ReadyProcess& process, std::array<int, 4> descriptors);

// In supervisor_linux.cc and supervisor_macos.cc.

// Makes this process the parent of any descendant that loses its own, where the system can.
void AdoptOrphans();

// Calls `take` with each name in a folder, and the descriptor that reads the folder. It may be used
// after a fork: on Linux it allocates nothing, and the allocator of macOS is ready for that.
void ForEachNameIn(const char* path, absl::FunctionRef<void(const char* name, int reader)> take);

}  // namespace hookgate

#endif  // HOOKGATE_OS_PROCESS_SUPERVISOR_H_
