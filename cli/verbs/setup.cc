#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "cli/checks/guard.h"
#include "cli/core/machine.h"
#include "cli/flags/verbs.h"
#include "cli/policy/layers.h"
#include "cli/settings/plan.h"
#include "cli/store/store.h"
#include "os/edit/folder_lock.h"

namespace hookgate {
namespace {

struct SetupOptions {
  std::vector<std::string> harnesses;  // With none, those that are detected.
  bool apply = false;
};

struct HarnessSetup {
  const Driver* driver;
  std::string path;  // Of the file that holds the entry.
  std::vector<Edit> edits{};
};

// An entry that is there keeps its flags. A plugin or an administrator's entry needs no second one.
Result<HarnessSetup> PlanSetup(const Driver& driver, const Machine& machine) {
  Wiring wiring{
      .scope = Wiring::Scope::kUser, .program = HookProgram("gate"), .keeps_spy_file = true};
  Findings ignored;
  std::string elsewhere;
  bool has_own = false;
  for (const Registration& registration : FindRegistrations(driver, machine, ignored)) {
    if (registration.route != Route::kWired) elsewhere = registration.path;
    if (registration.route != Route::kWired || !registration.is_user) continue;
    has_own = true;
    wiring.rules = registration.rules;
  }
  if (!elsewhere.empty() && !has_own) return HarnessSetup{&driver, elsewhere};
  wiring.approves = HasAction({{TrustedLayer(wiring.rules)}}, Action::Type::kApprove);
  Result<std::vector<Edit>> edits = PlanWiring(driver, machine, wiring);
  if (!edits) return edits.error();
  return HarnessSetup{&driver, UserFileOf(driver, machine), std::move(*edits)};
}

// Adds to `steps` what is left for the person to do.
Status ReportSetup(const HarnessSetup& setup, const Machine& machine, bool is_written,
                   std::vector<std::string>& steps, Report& report) {
  const std::string_view id = setup.driver->shape.id;
  const bool changes = std::ranges::any_of(setup.edits, &Edit::changes);
  Data data = {{"id", id}, {"path", setup.path}, {"changed", changes}};
  report.Line({absl::StrFormat("%-13s", id),
               !changes     ? "already wired in "
               : is_written ? "wired in "
                            : "would be wired in ",
               FromHome(setup.path, machine)});
  for (const std::string& note : NotesOnLostEdits(*setup.driver, setup.edits))
    report.Line({"             ", note});
  if (is_written) {
    const Result<Guard> guard = ExamineGuard(*setup.driver, machine, /*is_quick=*/false);
    if (!guard) return guard.error();
    const bool is_on = guard->state == Guard::State::kOn;
    report.Line({"             ",
                 is_on                                       ? ""
                 : guard->state == Guard::State::kNeedsTrust ? "the hook answers, but "
                                                             : "it is off: ",
                 guard->message});
    report.ok = report.ok && (is_on || guard->state == Guard::State::kNeedsTrust);
    if (!is_on) steps.push_back(guard->action);
    data.update({{"state", NameOf(guard->state)},
                 {"message", guard->message},
                 {"step", TextOrNull(guard->action)}});
  }
  report.data["harnesses"].push_back(data);
  return {};
}

Result<Report> Setup(const SetupOptions& options) {
  const Machine machine = ThisMachine();
  if (!machine.home.starts_with('/')) return Error{"HOME is not set"};
  const Result<File> lock = options.apply ? LockFolder(machine.home) : File();
  if (!lock) return lock.error();
  std::vector<HarnessSetup> setups;
  std::vector<Edit> edits;
  for (const Driver* driver : ChooseDrivers(options.harnesses)) {
    if (options.harnesses.empty() && !IsDetected(*driver, machine)) continue;
    const Result<HarnessSetup> setup = PlanSetup(*driver, machine);
    if (!setup) return setup.error();
    setups.push_back(*setup);
    edits.insert(edits.end(), setup->edits.begin(), setup->edits.end());
  }
  if (setups.empty()) return Error{"no harness was detected; name one of: " + ListShapes()};
  if (options.apply) RETURN_IF_ERROR(ApplyEdits(edits));

  const bool changes = std::ranges::any_of(edits, &Edit::changes);
  const bool is_written = options.apply || !changes;
  Report report{.data = {{"applied", options.apply}, {"changed", changes}}};
  std::vector<std::string> steps;
  for (const HarnessSetup& setup : setups)
    RETURN_IF_ERROR(ReportSetup(setup, machine, is_written, steps, report));
  if (const Status writable = CheckStoreIsWritable();
      is_written && !writable && HasAction({{TrustedLayer()}}, Action::Type::kCheckpoint)) {
    steps.push_back(absl::StrCat("Make room for checkpoints: ", writable.error().message, "."));
    report.ok = false;
  }
  report.data["steps"] = steps;
  report.Line({});
  if (!is_written) {
    report.Line(
        {"Nothing was written. `hookgate setup --apply` writes this, and `hookgate wire --user` "
         "shows the exact changes."});
  } else if (steps.empty()) {
    report.Line(
        {"Agents that you start from now on are guarded, in every project. `hookgate timeline` "
         "will show what they did."});
  } else {
    report.Line({steps.size() == 1 ? "One step is left:" : "These steps are left:"});
    for (const std::string& step : steps) report.Line({"  ", step});
  }
  return report;
}

}  // namespace

void AddSetupVerb(Verbs& verbs) {
  auto& options = verbs.Keep<SetupOptions>();
  CLI::App& verb =
      verbs.Add("setup", "Guard your agents in every project, and check that the hook answers",
                [&] { return Setup(options); });
  AddHarnesses(verb, options.harnesses);
  verb.add_flag("--apply", options.apply, "Write the change");
}

}  // namespace hookgate
