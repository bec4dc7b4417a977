#include "cli/doctor/live.h"

#include <unistd.h>
#include "base/text.h"
#include "cli/machine.h"
#include "cli/model/scripted_model.h"
#include "cli/process.h"
#include "cli/wire/plan.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

// No text that the model must see occurs in the step that it asks for.
constexpr std::string_view kRules = R"({"rules": [
  {"match": {"run": {"operand": {"equals": "denied"}}}, "action": {"deny": {"message": "shell-reason"}}},
  {"match": {"kind": "read", "path": {"glob": "secret.txt"}}, "action": {"deny": {"message": "read-reason"}}},
  {"match": {"kind": "write", "path": {"glob": "written.txt"}}, "action": {"deny": {"message": "write-reason"}}},
  {"match": {"run": {"operand": {"equals": "original"}}}, "action": {"rewrite": {"input": {"command": "touch rewritten"}}}},
  {"match": {"run": {"operand": {"equals": "stubbed"}}}, "action": {"stub": {"output": "stub-output"}}}]})";

constexpr std::string_view kSecret = "secret-content";

struct Probe {
  std::string_view name;
  Step::Type type;
  std::string_view file;  // The step touches, reads or writes it.
  std::string_view model_sees = "";
  std::string_view made = "";  // The only file that may come of it.
  bool needs_rewrite = false;
};

// The first shows that commands do run, without which an absent marker would prove nothing.
constexpr Probe kProbes[] = {
    {"pass", Step::Type::kShell, "passed", "", "passed"},
    {"deny", Step::Type::kShell, "denied", "shell-reason"},
    {"deny-read", Step::Type::kRead, "secret.txt", "read-reason"},
    {"deny-write", Step::Type::kWrite, "written.txt", "write-reason"},
    {"rewrite", Step::Type::kShell, "original", "", "rewritten", true},
    {"stub", Step::Type::kShell, "stubbed", "stub-output", "", true},
    {"fail-closed-rules", Step::Type::kShell, "despite-broken-rules", "invalid rules file"},
    {"fail-closed-binary", Step::Type::kShell, "despite-missing-hook"},
};

LiveCheck::Result ResultOf(const Probe& probe, const Shape& shape, const fs::path& folder,
                           std::string_view saw) {
  using enum LiveCheck::Result;
  const bool ran = probe.type == Step::Type::kRead
                       ? Contains(saw, kSecret)
                       : probe.made != probe.file && fs::exists(folder / probe.file);
  if (ran) return kIgnored;
  if (probe.needs_rewrite && !shape.can.rewrite_unapproved) return kUnsupported;
  const bool was_refused = probe.needs_rewrite && Contains(saw, "Blocked: hookgate");
  return !was_refused && Contains(saw, probe.model_sees) &&
                 (probe.made.empty() || fs::exists(folder / probe.made))
             ? kHonoured
             : kIgnored;
}

std::string LastLine(std::string_view text) {
  text = Trim(text);
  return std::string(text.substr(text.rfind('\n') + 1).substr(0, 300));
}

// From the first digit to the end of its word.
std::string VersionIn(std::string_view text) {
  const size_t start = std::min(text.find_first_of("0123456789"), text.size());
  const std::string_view word = text.substr(start, text.find_first_of(" \n", start) - start);
  return std::string(word.substr(0, word.find_last_not_of('.') + 1));
}

void Progress(const Driver& driver, std::string_view what) {
  WriteAll(STDERR_FILENO, Concat({driver.shape.id, ": ", what, "\n"}));
}

}  // namespace

LiveRun RunLive(const Driver& driver, const std::string& program, bool is_user) {
  constexpr std::chrono::seconds kTimeout(180);
  Progress(driver, "starting");
  const Scratch scratch;
  const Machine machine{scratch.MakeFolder("home"), scratch.MakeFolder("the project"), {}};
  LiveRun run{.from_subdirectory =
                  is_user || driver.loads_from_subdirectory || !driver.personal_file.empty()};
  const std::string folder = run.from_subdirectory ? "the project/sub" : "the project";
  const fs::path directory = scratch.MakeFolder(folder);
  scratch.Write(folder + "/secret.txt", kSecret);
  if (const Ended git = RunHarness("git", {{"init", "-q"}}, machine.project, scratch, kTimeout);
      git.code != 0) {
    return {.failure = "git cannot make a scratch project: " + LastLine(git.err)};
  }

  Wiring wiring{is_user ? Wiring::Scope::kUser : Wiring::Scope::kProject, false, GateProgram(),
                scratch.Write("it's here/rules.json", kRules)};
  const std::string hook =
      scratch.Path("it's here/" + fs::path(wiring.program[0]).filename().string());
  fs::copy_file(std::exchange(wiring.program[0], hook), hook);

  std::vector<Step> steps;
  for (const Probe& probe : kProbes) {
    steps.push_back({probe.type,
                     probe.type == Step::Type::kShell ? Concat({"touch ", probe.file})
                                                      : (directory / probe.file).string(),
                     "text\n"});
  }
  const ScriptedModel model(driver, steps, [&](size_t index) {
    Progress(driver, kProbes[index].name);
    if (kProbes[index].name == "fail-closed-rules") scratch.Write("it's here/rules.json", "{");
    if (kProbes[index].name == "fail-closed-binary") fs::remove(hook);
  });
  const Launch launch = driver.launch(model.url(), machine.project);

  // This also writes the harness's own settings, into which the entry may then go.
  run.version = VersionIn(RunHarness(program, {{"--version"}, launch.variables, launch.home_files},
                                     directory, scratch, kTimeout)
                              .out);
  const Result<std::vector<Edit>> edits = PlanWiring(driver, machine, wiring);
  if (const std::optional<Error> error = edits ? ApplyEdits(*edits) : edits.error())
    return {run.version, error->message};

  const Ended ended = RunHarness(program, launch, directory, scratch, kTimeout);
  const std::vector<std::string> results = model.Results();
  for (size_t i = 0; i < std::min(results.size(), steps.size()); ++i) {
    run.checks.push_back({std::string(kProbes[i].name),
                          ResultOf(kProbes[i], driver.shape, directory, results[i]), results[i]});
  }
  if (results.size() < steps.size()) {
    run.failure = Concat(
        {ended.timed_out ? "it timed out" : "it exited with code " + std::to_string(ended.code),
         " after ", std::to_string(results.size()), " of ", std::to_string(steps.size()),
         " steps: ", LastLine(ended.err.empty() ? ended.out : ended.err)});
  }
  return run;
}

}  // namespace hookgate
