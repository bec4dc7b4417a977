#include "os/streams.h"

#include <poll.h>
#include <unistd.h>

#include "os/posix.h"

namespace hookgate {

bool IsTerminal(Stream stream) {
  return isatty(stream == Stream::kStdin    ? STDIN_FILENO
                : stream == Stream::kStdout ? STDOUT_FILENO
                                            : STDERR_FILENO) != 0;
}

Result<size_t> ReadStdin(std::span<char> buffer) { return ReadDescriptor(STDIN_FILENO, buffer); }

File StdinAsFile() { return File(dup(STDIN_FILENO)); }

Status WriteStdout(std::string_view text) {
  return WriteDescriptor(STDOUT_FILENO, text) ? Status() : SystemError();
}

void WriteStderr(std::string_view text) { WriteDescriptor(STDERR_FILENO, text); }

bool StdoutClosesWithin(std::chrono::milliseconds patience) {
  pollfd out{STDOUT_FILENO, /*events=*/0, 0};
  return poll(&out, 1, static_cast<int>(patience.count())) > 0;
}

}  // namespace hookgate
