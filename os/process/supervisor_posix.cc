#include "os/process/supervisor.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <span>
#include <thread>

#include "base/text.h"
#include "os/file.h"
#include "os/posix.h"

namespace hookgate {
namespace {

constexpr int kLifeline = 3;

// Zero if the name is none.
int NumberOf(std::string_view name) {
  int number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

// The others belong to hookgate's other threads, and may hold a pipe open or a lock.
void KeepOnly(std::array<int, 4> descriptors) {
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD, kLifeline + 1);
  for (int i = 0; i <= kLifeline; ++i) dup2(descriptors[static_cast<size_t>(i)], i);
  ForEachNameIn("/dev/fd", [](const char* name, int reader) {
    const int descriptor = NumberOf(name);
    if (descriptor > kLifeline && descriptor != reader) close(descriptor);
  });
  fcntl(kLifeline, F_SETFD, FD_CLOEXEC);
}

void Send(const Fate& fate) {
  WriteDescriptor(kLifeline, {reinterpret_cast<const char*>(&fate), sizeof fate});
}

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

[[noreturn]] void Become(ReadyProcess& process) {
  EnvironmentList() = process.environment.data();
  setsid();
  std::signal(SIGPIPE, SIG_DFL);
  if (chdir(process.directory.c_str()) == 0) execvp(process.argv[0], process.argv.data());
  Send({.start_error = std::errc(errno)});
  _exit(127);
}

// Zero if it has gone.
pid_t ParentOf(pid_t id) {
  char text[256];
  std::snprintf(text, sizeof text, "/proc/%d/stat", id);
  const File file(open(text, O_RDONLY));
  // "ID (NAME) STATE PARENT ...", where the name may hold anything.
  const std::string_view line(
      text, static_cast<size_t>(std::max<ssize_t>(read(file.handle(), text, sizeof text), 0)));
  pid_t parent = 0;
  if (const size_t end = line.rfind(')'); end != kNotFound && end + 4 < line.size())
    std::from_chars(&line[end + 4], line.data() + line.size(), parent);
  return parent;
}

// Without /proc there are none, and only the process's group is reached. Any beyond the room here
// are found by a later call, once these have gone.
std::span<const pid_t> Descendants() {
  static std::array<pid_t, 4096> found;
  found[0] = getpid();
  size_t count = 1;
  const auto is_found = [&](pid_t id) {
    return std::find(found.begin(), found.begin() + count, id) != found.begin() + count;
  };
  for (size_t before = 0; std::exchange(before, count) != count;) {
    ForEachNameIn("/proc", [&](const char* name, int /*reader*/) {
      const pid_t id = NumberOf(name);
      if (id > 0 && count < found.size() && !is_found(id) && is_found(ParentOf(id)))
        found[count++] = id;
    });
  }
  return std::span(found).subspan(1, count - 1);
}

struct Family {
  pid_t leader;
  std::optional<int> status{};

  // Whether any child is left.
  bool Reap() {
    for (int ended = 0;;) {
      const pid_t id = waitpid(-1, &ended, WNOHANG);
      if (id <= 0) return id == 0;
      if (id == leader) status = ended;
    }
  }

  void Signal(int signal) const {
    const std::span<const pid_t> descendants = Descendants();
    if (descendants.empty()) kill(-leader, signal);
    for (const pid_t id : descendants) kill(id, signal);
  }

  // One that has become another user cannot be ended, so the wait is bounded.
  void End() {
    constexpr std::chrono::seconds kGrace(2);
    const auto start = std::chrono::steady_clock::now();
    Signal(SIGTERM);
    while (Reap()) {
      const auto waited = std::chrono::steady_clock::now() - start;
      if (waited > 2 * kGrace) return;
      if (waited > kGrace) Signal(SIGKILL);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
};

}  // namespace

ReadyProcess::ReadyProcess(const Process& process)
    : directory(process.directory), words_(process.argv) {
  for (const auto& [name, value] : process.variables)
    settings_.push_back(absl::StrCat(name, "=", value));
  argv = Pointers(words_);
  environment = Pointers(settings_);
}

void Supervise(ReadyProcess& process, std::array<int, 4> descriptors) {
  setsid();
  KeepOnly(descriptors);
  AdoptOrphans();
  // A handler makes SIGCHLD cut the wait below short. hookgate itself answers the others.
  for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int /*signal*/) {});
  Family family{fork()};
  if (family.leader == 0) Become(process);
  if (family.leader < 0) {
    Send({.start_error = std::errc(errno)});
    _exit(0);
  }
  close(STDIN_FILENO);
  pollfd lifeline{kLifeline, POLLIN, 0};
  while (family.Reap() && !family.status && poll(&lifeline, 1, /*timeout=*/50) <= 0) continue;
  if (!family.status) family.End();
  kill(-family.leader, SIGKILL);
  const int status = family.status.value_or(SIGKILL);
  Send(WIFEXITED(status) ? Fate{.exit_code = WEXITSTATUS(status)}
                         : Fate{.signal = WTERMSIG(status)});
  _exit(0);
}

}  // namespace hookgate
