#include "cli/process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>
#include "base/text.h"
#include "hook/system.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t is_interrupted = 0;

[[noreturn]] void Throw(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

pid_t Start(const Process& process, int in, int out, int err) {
  std::vector<std::string> words = process.argv;
  std::vector<std::string> settings;
  for (const auto& [name, value] : process.variables)
    settings.push_back(Concat({name, "=", value}));
  const std::vector<char*> argv = Pointers(words);
  std::vector<char*> environment = Pointers(settings);
  const pid_t child = fork();
  if (child < 0) Throw("cannot start " + words[0]);
  if (child > 0) return child;
  setsid();
  dup2(in, STDIN_FILENO);
  dup2(out, STDOUT_FILENO);
  dup2(err, STDERR_FILENO);
  environ = environment.data();
  if (chdir(process.directory.c_str()) == 0) execvp(argv[0], argv.data());
  for (const char* part : std::initializer_list<const char*>{argv[0], ": ", strerror(errno)})
    WriteAll(STDERR_FILENO, part);
  _exit(127);
}

std::string ContentOf(const File& file) {
  struct stat status {};
  fstat(file.get(), &status);
  std::string text(static_cast<size_t>(status.st_size), '\0');
  text.resize(
      static_cast<size_t>(std::max<ssize_t>(pread(file.get(), text.data(), text.size(), 0), 0)));
  return text;
}

bool HasLine(std::string_view text, std::string_view start) {
  const size_t at = text.find(start);
  return at != kNotFound && text.find('\n', at) != kNotFound;
}

// Leaves it unreaped, so that its id still names its group.
bool HasExited(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid == child;
}

}  // namespace

Ended Run(const Process& process) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(signal, [](int /*signal*/) { is_interrupted = 1; });
  // Files, unlike pipes, neither fill up nor wait for a stray grandchild.
  const File out(memfd_create("stdout", MFD_CLOEXEC));
  const File err(memfd_create("stderr", MFD_CLOEXEC));
  int ends[2] = {-1, -1};
  if (!out || !err || pipe2(ends, O_CLOEXEC) != 0) Throw("cannot start " + process.argv[0]);
  const File reader(ends[0]);
  File writer(ends[1]);
  WriteAll(writer.get(), process.input);
  if (process.until.empty()) writer = File();

  const pid_t child = Start(process, reader.get(), out.get(), err.get());
  const auto deadline = std::chrono::steady_clock::now() + process.timeout;
  Ended ended;
  while (!HasExited(child) && is_interrupted == 0 && !ended.timed_out &&
         (process.until.empty() || !HasLine(ContentOf(out), process.until))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    ended.timed_out = std::chrono::steady_clock::now() > deadline;
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // In case it has yet to make its group.
  int status = 0;
  waitpid(child, &status, 0);
  if (is_interrupted != 0) throw std::runtime_error("interrupted");
  ended.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  ended.out = ContentOf(out);
  ended.err = ContentOf(err);
  return ended;
}

Scratch::Scratch() {
  std::string name = fs::canonical(fs::temp_directory_path()) / "hookgate-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) Throw("cannot make " + name);
  root_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Scratch::MakeFolder(std::string_view name) const {
  fs::create_directories(root_ / name);
  return root_ / name;
}

std::string Scratch::Write(std::string_view name, std::string_view content) const {
  const fs::path path = root_ / name;
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path) << content << std::flush)) Throw("cannot write " + path.string());
  return path;
}

Ended RunHarness(const std::string& program, const Launch& launch, const std::string& directory,
                 const Scratch& scratch, std::chrono::seconds timeout) {
  Process process{launch.argv, directory, launch.variables, timeout, launch.input, launch.until};
  process.argv.insert(process.argv.begin(), program);
  process.variables.insert({{"PATH", std::string(Variable("PATH"))},
                            {"HOME", scratch.MakeFolder("home")},
                            {"TMPDIR", scratch.MakeFolder("tmp")},
                            {"PWD", directory}});
  for (const auto& [name, content] : launch.home_files) {
    if (!fs::exists(scratch.Path("home/" + name))) scratch.Write("home/" + name, content);
  }
  return Run(process);
}

}  // namespace hookgate
