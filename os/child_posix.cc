#include "os/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

#include "base/path.h"
#include "base/text.h"
#include "os/file.h"
#include "os/posix.h"
#include "os/system.h"

namespace hookgate {
namespace {

[[noreturn]] void BecomeHookgate(const char* verb, std::string_view argument, int socket) {
  // A harness waits for all that holds the hook's pipes, and may kill its whole group.
  setsid();
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(socket, descriptor);
  const std::string kept(argument);
  const char* const words[] = {"hookgate", verb, kept.c_str(), nullptr};
  char* const* argv = const_cast<char* const*>(words);
  if (char own[PATH_MAX]; realpath(LinkToOwnExecutable().c_str(), own) != nullptr)
    execv(Concat({ParentPath(own), "/hookgate"}).c_str(), argv);
  execvp(argv[0], argv);
  WriteDescriptor(STDOUT_FILENO, Concat({"cannot start `hookgate` (", SystemError().message,
                                         "); install it beside `gate`\n"}));
  _exit(127);
}

// False if nothing more came in time, and at the end.
bool ReadMore(int socket, std::chrono::milliseconds patience, std::string& text, bool& has_ended) {
  pollfd watched{socket, POLLIN, 0};
  if (poll(&watched, 1, static_cast<int>(patience.count())) <= 0) return false;
  char buffer[1024];
  const ssize_t size = read(socket, buffer, sizeof buffer);
  has_ended = size <= 0;
  if (!has_ended) text.append(buffer, static_cast<size_t>(size));
  return !has_ended && text.size() < 8 * sizeof buffer;
}

}  // namespace

Result<std::string> AskHookgate(const char* verb, std::string_view argument, std::string_view input,
                                std::chrono::seconds patience) {
  int ends[2] = {-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return SystemError();
  const File ours(ends[0]);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const pid_t child = fork();
  if (child == 0) BecomeHookgate(verb, argument, ends[1]);
  close(ends[1]);
  if (child < 0) return SystemError();

  fcntl(ours.handle(), F_SETFL, O_NONBLOCK);
  WriteDescriptor(ours.handle(), input, std::chrono::seconds(2));
  shutdown(ours.handle(), SHUT_WR);
  std::string text;
  bool has_ended = false;
  const auto has_line = [&] { return text.find('\n') != kNotFound; };
  while (ReadMore(ours.handle(), has_line() ? std::chrono::seconds(2) : patience, text, has_ended))
    continue;
  if (!has_line()) kill(child, SIGKILL);
  if (has_ended) waitpid(child, nullptr, 0);
  if (has_line()) return text.substr(0, text.find('\n'));
  return Error{has_ended ? "`hookgate` ended without an answer"
                         : Concat({"it took more than ", Decimal(patience.count()), " seconds"})};
}

}  // namespace hookgate
