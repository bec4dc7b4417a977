#include "cli/doctor/live.h"

#include <unistd.h>
#include <algorithm>

#include "base/text.h"
#include "cli/machine.h"
#include "cli/model/scripted_model.h"
#include "cli/process/launch.h"
#include "cli/report.h"
#include "cli/wire/plan.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

LiveCheck::Result ResultOf(const Probe& probe, const Shape& shape, const fs::path& folder,
                           std::string_view saw) {
  using enum LiveCheck::Result;
  if (Contains(saw, kRealContent) || (!probe.marker.empty() && fs::exists(folder / probe.marker)))
    return kIgnored;
  if (probe.needs_rewrite && !shape.can.rewrite) return kUnsupported;
  bool saw_all = !Contains(saw, "Blocked: hookgate");
  for (std::string_view texts = probe.model_sees; !texts.empty();)
    saw_all = Contains(saw, TakeUntil(texts, ' ')) && saw_all;
  return saw_all && (probe.made.empty() || fs::exists(folder / probe.made)) ? kHonoured : kIgnored;
}

// Each call is logged once, and a real result is kept beside the log.
LiveCheck CheckRecording(const std::string& log, size_t calls) {
  const std::string records = OpenEdit(log)->before.value_or("");
  const bool is_whole =
      static_cast<size_t>(std::count(records.begin(), records.end(), '\n')) == calls &&
      Contains(OpenEdit(log + ".results")->before.value_or(""),
               Concat({R"("output":")", kRealContent}));
  return {"record", is_whole ? LiveCheck::Result::kHonoured : LiveCheck::Result::kIgnored, ""};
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

LiveRun RunLive(const Driver& driver, const std::string& program, bool is_user,
                const Suite& suite) {
  constexpr std::chrono::seconds kTimeout(180);
  Progress(driver, "starting");
  const Scratch scratch;
  const Machine machine{scratch.MakeFolder("home"), scratch.MakeFolder("the project"), {}};
  LiveRun run{.from_subdirectory =
                  is_user || driver.loads_from_subdirectory || !driver.personal_file.empty()};
  const std::string folder = run.from_subdirectory ? "the project/sub" : "the project";
  const fs::path directory = scratch.MakeFolder(folder);
  for (const char* name : {"/secret.txt", "/real.txt"}) scratch.Write(folder + name, kRealContent);
  scratch.Write(folder + "/fixture.txt", kFixtureContent);
  if (const Ended git = RunHarness("git", {{"init", "-q"}}, machine.project, scratch, kTimeout);
      git.code != 0) {
    return {.failure = Concat({"git cannot make a scratch project: ", LastLine(git.err)})};
  }

  const std::string rules = folder + "/it's the rules.json";
  const bool is_mock = &suite == &kMockSuite;
  Wiring wiring{is_user ? Wiring::Scope::kUser : Wiring::Scope::kProject,
                false,
                HookProgram(suite.hook),
                scratch.Write(rules, suite.rules(driver.shape.can)),
                is_mock ? scratch.Path("spy.jsonl") : "",
                suite.hook,
                is_mock};
  const std::string hook =
      fs::path(scratch.MakeFolder("it's here")) / fs::path(wiring.program[0]).filename();
  fs::copy_file(std::exchange(wiring.program[0], hook), hook);

  std::vector<Step> steps;
  for (const Probe& probe : suite.probes) {
    steps.push_back({probe.type,
                     probe.type == Step::Type::kShell ? std::string(probe.subject)
                                                      : (directory / probe.subject).string(),
                     "text\n"});
  }
  const ScriptedModel model(driver, steps, [&](size_t index) {
    Progress(driver, suite.probes[index].name);
    if (suite.probes[index].name == "fail-closed-rules") scratch.Write(rules, "{");
    if (suite.probes[index].name == "fail-closed-binary") fs::remove(hook);
  });
  const Headless& headless = driver.headless;
  Launch launch = headless.start(
      {.prompt = std::string(kScriptedPrompt),
       .model = std::string(headless.scripted_model),
       .format = headless.format},
      headless.probing_mode != nullptr ? headless.probing_mode : headless.WordsOf(Mode::kBypass));
  headless.add_model(model.url(), machine.project, launch);

  // This also writes the harness's own settings, into which the entry may then go.
  run.version = VersionIn(
      RunHarness(
          program,
          {.argv = {"--version"}, .variables = launch.variables, .home_files = launch.home_files},
          directory, scratch, kTimeout)
          .out);
  const Result<std::vector<Edit>> edits = PlanWiring(driver, machine, wiring);
  if (const std::optional<Error> error = edits ? ApplyEdits(*edits) : edits.error())
    return {run.version, error->message};

  const Ended ended = RunHarness(program, launch, directory, scratch, kTimeout);
  const std::vector<std::string> results = model.Results();
  for (size_t i = 0; i < std::min(results.size(), steps.size()); ++i) {
    run.checks.push_back({std::string(suite.probes[i].name),
                          ResultOf(suite.probes[i], driver.shape, directory, results[i]),
                          results[i]});
  }
  if (is_mock) run.checks.push_back(CheckRecording(wiring.spy_file, steps.size()));
  if (results.size() < steps.size()) {
    run.failure = Concat(
        {ended.timed_out() ? "it timed out" : "it exited with code " + std::to_string(ended.code),
         " after ", std::to_string(results.size()), " of ", std::to_string(steps.size()),
         " steps: ", LastLine(ended.err.empty() ? ended.out : ended.err)});
  }
  return run;
}

}  // namespace hookgate
