#include "cli/doctor/doctor.h"

#include <algorithm>
#include "base/text.h"
#include "cli/doctor/instructions.h"
#include "cli/doctor/live.h"
#include "cli/doctor/wiring.h"
#include "cli/machine.h"
#include "cli/policy.h"
#include "cli/run/temporary_entry.h"
#include "gate/layers.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

using enum Finding::Level;

constexpr std::string_view kLevelNames[] = {"PASS", "WARN", "BLOCK"};
constexpr std::string_view kResultNames[] = {"honoured", "unsupported", "ignored"};

// Says where a project's file tries to do what only the user's may.
void CheckReach(const Layer& layer, const Ruleset& ruleset, const Ruleset& users,
                Findings& findings) {
  const auto warn = [&](std::string_view problem) {
    findings.push_back(
        {kWarn, "", "trust",
         Concat({layer.file.path, " ", problem, ": a project's file can only tighten"}),
         "Move that to " + UserRulesPath() + "."});
  };
  for (const Rule& rule : users.rules) {
    if (std::ranges::count(ruleset.disabled, rule.id) > 0)
      warn(Concat({"disables `", rule.id, "`, which still applies"}));
  }
  const auto changes = std::ranges::find_if(
      ruleset.rules, [](const Rule& rule) { return ChangesCall(rule.action.type); });
  if (changes != ruleset.rules.end())
    warn(Concat({"has a ", NameOf(changes->action.type), " in ",
                 DescribeRule(changes->index, changes->id), ", which denies instead"}));
}

Findings CheckRules() {
  Arena arena;
  Findings findings;
  Ruleset users;
  for (const Layer& layer : ChooseLayers({}, arena)) {
    const Result<CompiledLayer> compiled = CompileLayer(layer, arena);
    if (!compiled) {
      findings.push_back({kBlock, "", "rules", compiled.error().message,
                          "Fix " + layer.file.path + "; until then, gate blocks every call.",
                          "hookgate compile " + ShellWord(layer.file.path)});
      continue;
    }
    const Ruleset& ruleset = compiled->ruleset;
    findings.push_back(
        {kPass, "", "rules", Concat({NameOf(layer), ": ", Count(ruleset.rules.size(), "rule")})});
    if (layer.authority == Authority::kProject) CheckReach(layer, ruleset, users, findings);
    if (layer.authority != Authority::kUser) continue;
    users = ruleset;
    if (!users.packs.empty() &&
        std::ranges::find_first_of(users.packs, kDefaultPacks) == users.packs.end()) {
      findings.push_back({kWarn, "", "rules",
                          "the `packs` of " + layer.file.path +
                              " replace the default ones, so git and filesystem are off",
                          "Add git and filesystem to `packs` there, if you want them."});
    }
  }
  return findings;
}

void CleanUpAfterRuns(Findings& findings) {
  for (const Result<std::string>& file : TakeBackAbandonedEntries()) {
    findings.push_back(
        file ? Finding{kPass, "", "run", "took the hook of a killed `hookgate run` out of " + *file}
             : Finding{kWarn, "", "run", file.error().message,
                       "Repair that file, then run doctor again."});
  }
}

void AddLiveRun(const std::string& id, const LiveRun& run, Findings& findings, Data& runs) {
  const std::string version = run.version.empty() ? "" : "version " + run.version + ": ";
  Data checks = Data::object();
  for (const auto& [name, result, saw] : run.checks) {
    const std::string_view word = kResultNames[static_cast<size_t>(result)];
    checks[name] = {{"result", word}, {"model_saw", saw}};
    Finding& finding =
        findings.emplace_back(Finding{kPass, id, name, Concat({version, name, " is ", word})});
    if (result == LiveCheck::Result::kUnsupported)
      finding.message += ", so the hook denies instead";
    if (result != LiveCheck::Result::kIgnored) continue;
    finding.level = kBlock;
    finding.message += "; the model saw: " + saw.substr(0, 200);
    finding.action = "Do not rely on hookgate with this version of " + id + ", and report this.";
  }
  if (!run.failure.empty())
    findings.push_back(
        {kBlock, id, "live", version + run.failure, "Check that " + id + " itself starts."});
  runs.push_back({{"id", id},
                  {"version", TextOrNull(run.version)},
                  {"from_subdirectory", run.from_subdirectory},
                  {"checks", checks}});
}

Findings CheckLive(const DoctorOptions& options, const Machine& machine, Data& runs) {
  Findings findings;
  runs = Data::array();
  for (const Driver* driver : ChooseDrivers(options.harnesses)) {
    const std::string id(driver->shape.id);
    const std::string program = FindProgramOf(*driver, machine);
    if (program.empty()) {
      if (!options.harnesses.empty())
        findings.push_back({kBlock, id, "live", "it is not installed", "Put " + id + " on PATH."});
    } else if (driver->headless.add_model == nullptr) {
      findings.push_back(
          {kWarn, id, "live", "not tested: hookgate cannot run it against a scripted model"});
    } else {
      AddLiveRun(id,
                 RunLive(*driver, program, options.user, options.mock ? kMockSuite : kGateSuite),
                 findings, runs);
    }
  }
  if (findings.empty())
    findings.push_back({kBlock, "", "live", "no harness is on PATH", "Install a harness."});
  return findings;
}

void AddFindings(const Findings& findings, Report& report) {
  const Finding* next = nullptr;
  for (const Finding& finding : findings) {
    const std::string_view level = kLevelNames[static_cast<size_t>(finding.level)];
    report.Line({level, finding.level == kBlock ? "  " : "   ",
                 finding.harness.empty() ? finding.check : finding.harness, ": ", finding.message});
    report.data["findings"].push_back({{"level", level},
                                       {"harness", TextOrNull(finding.harness)},
                                       {"check", finding.check},
                                       {"message", finding.message}});
    report.ok = report.ok && finding.level != kBlock;
    if (!finding.action.empty() && (next == nullptr || finding.level > next->level))
      next = &finding;
  }
  report.data["next_action"] = TextOrNull(next == nullptr ? std::string_view() : next->action);
  report.data["next_command"] = TextOrNull(next == nullptr ? std::string_view() : next->command);
  if (next == nullptr) return;
  report.Line({});
  report.Line({"Next action: ", next->action});
  if (!next->command.empty()) report.Line({"Next command: ", next->command});
}

}  // namespace

Result<Report> Doctor(const DoctorOptions& options) {
  const Machine machine = ThisMachine();
  Report report;
  Findings findings =
      options.live ? CheckLive(options, machine, report.data["live"]) : CheckRules();
  if (!options.live) {
    CleanUpAfterRuns(findings);
    for (Finding& finding :
         CheckWiring(ChooseDrivers(options.harnesses), !options.harnesses.empty(), machine))
      findings.push_back(std::move(finding));
    report.data["attach"] = CheckInstructions(machine.project, findings);
  }
  AddFindings(findings, report);
  return report;
}

}  // namespace hookgate
