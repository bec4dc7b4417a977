// spawn ROUNDS [all-cores]: times whole processes, from spawn to exit, by default on one core.
//
// Each line of stdin is a case, in tab-separated fields: an event's file, text that the output
// must contain (empty: there must be none; `*`: anything), a file to give a new text before each
// run (empty: none), any variables as NAME=VALUE, and the argv. A round runs each case once, in a
// new shuffled order. Each line of stdout is a case's p50 and p99 in microseconds, its median page
// faults, and its peak resident KiB, which cannot be less than this program's own.

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "base/text.h"
#include "os/file.h"
#include "os/streams.h"

namespace hookgate {
namespace {

constexpr size_t kNoLimit = size_t{1} << 30;

struct Case {
  std::string event;
  std::string expected;
  std::string edited{};
  std::vector<std::string> variables{};
  std::vector<std::string> argv{};
  std::vector<double> microseconds{};
  std::vector<double> faults{};
  int64_t resident = 0;
};

[[noreturn]] void Fail(std::string_view message) {
  WriteStderr(Concat({"spawn: ", message, "\n"}));
  _exit(1);
}

std::vector<Case> ReadCases() {
  std::vector<Case> cases;
  const Result<std::string> lines = ReadUpTo(StdinAsFile(), kNoLimit);
  for (std::string_view rest = *lines; !rest.empty();) {
    std::string_view line = TakeUntil(rest, '\n');
    const File file(open(std::string(TakeUntil(line, '\t')).c_str(), O_RDONLY));
    const Result<std::string> event = ReadUpTo(file, kNoLimit);
    if (!event) Fail(event.error().message);
    Case& next = cases.emplace_back(Case{*event, std::string(TakeUntil(line, '\t'))});
    next.edited = TakeUntil(line, '\t');
    while (!line.empty()) {
      const std::string_view word = TakeUntil(line, '\t');
      (next.argv.empty() && Contains(word, "=") ? next.variables : next.argv).emplace_back(word);
    }
  }
  return cases;
}

void Edit(const std::string& path) {
  static uint64_t edits = 0;
  const File file(open(path.c_str(), O_WRONLY | O_APPEND));
  if (!WriteAll(file, Concat({"// ", Decimal(++edits), "\n"}))) Fail("cannot edit " + path);
}

void RunOnce(Case& run) {
  if (!run.edited.empty()) Edit(run.edited);
  std::vector<char*> argv(run.argv.size() + 1);
  std::transform(run.argv.begin(), run.argv.end(), argv.begin(),
                 [](std::string& word) { return word.data(); });
  std::vector<char*> variables(run.variables.size());
  std::transform(run.variables.begin(), run.variables.end(), variables.begin(),
                 [](std::string& word) { return word.data(); });
  for (char** own = environ; *own != nullptr; ++own) variables.push_back(*own);
  variables.push_back(nullptr);
  int in[2];
  int out[2];
  if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0) Fail("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  if (posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), variables.data()) != 0)
    Fail("cannot start " + run.argv[0]);
  WriteAll(File(in[1]), run.event).IgnoreError();
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double, std::micro> elapsed =
      std::chrono::steady_clock::now() - start;

  close(in[0]);
  close(out[1]);
  posix_spawn_file_actions_destroy(&actions);
  const Result<std::string> output = ReadUpTo(File(out[0]), kNoLimit);
  const bool is_right = run.expected.empty()
                            ? output->empty()
                            : run.expected == "*" || Contains(*output, run.expected);
  if (status != 0 || !is_right) {
    Fail(Concat({run.argv[0], " gave the wrong answer: ", *output}));
  }
  run.microseconds.push_back(elapsed.count());
  run.faults.push_back(static_cast<double>(usage.ru_minflt + usage.ru_majflt));
  run.resident = std::max<int64_t>(run.resident, usage.ru_maxrss);
}

double Percentile(std::vector<double>& samples, size_t percent) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() * percent / 100];
}

void StayOnThisCore() {
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  sched_setaffinity(0, sizeof core, &core);
}

void Measure(int rounds) {
  std::vector<Case> cases = ReadCases();
  std::vector<Case*> order(cases.size());
  std::transform(cases.begin(), cases.end(), order.begin(), [](Case& run) { return &run; });
  std::mt19937 random(1);
  for (int round = 0; round < rounds; ++round) {
    std::shuffle(order.begin(), order.end(), random);
    for (Case* run : order) RunOnce(*run);
  }
  for (Case& run : cases) {
    std::printf("%.1f %.1f %.0f %s\n", Percentile(run.microseconds, 50),
                Percentile(run.microseconds, 99), Percentile(run.faults, 50),
                std::to_string(run.resident).c_str());
  }
}

}  // namespace
}  // namespace hookgate

int main(int argc, char** argv) {
  const int rounds = argc >= 2 ? std::atoi(argv[1]) : 0;
  if (rounds < 1) hookgate::Fail("usage: spawn ROUNDS [all-cores] < CASES");
  if (argc == 2) hookgate::StayOnThisCore();
  hookgate::Measure(rounds);
}
