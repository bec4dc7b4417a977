#include "cli/checks/committed.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "base/path.h"
#include "base/text.h"
#include "cli/checks/instructions.h"
#include "cli/checks/registration.h"
#include "cli/checks/rules.h"
#include "cli/core/git.h"
#include "cli/policy/examples.h"
#include "cli/policy/layers.h"
#include "cli/settings/plan.h"
#include "drivers/places.h"

namespace hookgate {
namespace {

using enum Finding::Level;

// An archive that is no checkout has only what was committed.
Status CheckTracked(const std::string& path, const std::string& harness, const Machine& machine,
                    Findings& findings) {
  if (machine.checkout.empty() ||
      (machine.checkout == machine.main_checkout && !Exists(machine.checkout + "/.git/HEAD")))
    return {};
  const Result<Git> git = Git::OfUser(machine.checkout);
  const Result<std::string> listed =
      git ? git->Run({"--literal-pathspecs", "ls-files", "--", path}) : git.error();
  if (!listed) return listed.error();
  if (listed->empty())
    findings.push_back({kBlock, harness, "committed",
                        "git does not track " + path + ", so a clone lacks it", "Commit it.",
                        "git add --force " + ShellWord(path)});
  return {};
}

Status CheckCommittedRules(const std::string& path, const Machine& machine, Findings& findings) {
  if (!Exists(path)) {
    findings.push_back({kBlock, "", "rules", "there is no " + path,
                        "Write the project's rules, and commit them.", "hookgate init"});
    return {};
  }
  Arena arena;
  const Layer layer{{path}};
  const Result<CompiledLayer> compiled = CompileLayer(layer, arena);
  Report tested;
  if (compiled) TestLayer(layer, *compiled, tested);
  const bool is_right = compiled && tested.ok;
  findings.push_back({is_right ? kPass : kBlock, "", "rules",
                      compiled ? std::string(LastLine(tested.text)) : compiled.error().message,
                      is_right ? "" : "Fix " + path + ".",
                      is_right ? "" : "hookgate test " + ShellWord(path)});
  if (compiled && compiled->ruleset.observes)
    findings.push_back(
        {kWarn, "", "observe", path + " only observes, so its rules and packs stop nothing"});
  if (compiled && !compiled->ruleset.sources.empty()) {
    CheckSources(layer, findings);
    RETURN_IF_ERROR(CheckTracked(AbsolutePath(ParentPath(path), kLockName), "", machine, findings));
    for (const std::string_view pack : compiled->ruleset.packs) {
      if (Contains(pack, "/"))
        RETURN_IF_ERROR(CheckTracked(AbsolutePath(ParentPath(path), MirrorFolder(pack) + ".json"),
                                     "", machine, findings));
    }
  }
  return CheckTracked(path, "", machine, findings);
}

// Whether `wire --portable` would leave it as it is.
bool IsCurrent(const Registration& registration, const Machine& machine) {
  for (const bool approves : {false, true}) {
    const Result<std::vector<Edit>> edits = PlanWiring(*registration.driver, machine,
                                                       {.scope = Wiring::Scope::kPortable,
                                                        .program = {"gate"},
                                                        .rules = registration.rules,
                                                        .keeps_spy_file = true,
                                                        .approves = approves});
    if (edits && std::ranges::none_of(*edits, [&](const Edit& edit) {
          return edit.path == registration.path && edit.changes();
        }))
      return true;
  }
  return false;
}

Status CheckCommittedEntry(const Registration& registration, const Machine& machine,
                           Findings& findings) {
  const std::string id(registration.driver->shape.id);
  findings.push_back(
      IsCurrent(registration, machine)
          ? Finding{kPass, id, "registration", "wired in " + registration.path}
          : Finding{kBlock, id, "entry",
                    "the entry in " + registration.path + " is stale, or holds one machine's paths",
                    "Wire it again, and commit that.",
                    "hookgate wire " + id + " --portable --apply"});
  const Result<std::vector<Obstacle>> obstacles = FindObstacles(registration, machine);
  if (!obstacles) return obstacles.error();
  for (const Obstacle& obstacle : *obstacles) {
    if (!obstacle.is_trust)
      findings.push_back({kBlock, id, "enabled", obstacle.problem, obstacle.action});
  }
  return CheckTracked(registration.path, id, machine, findings);
}

}  // namespace

Result<Findings> CheckCommitted(std::span<const Driver* const> drivers, bool named,
                                const Machine& machine, Data& data) {
  Machine clone = machine;
  // What this machine has installed, set or trusted is beside the point.
  clone.home = "/nonexistent";
  clone.directory = machine.project;
  clone.variables = {{"HOOKGATE_SYSTEM_ROOT", clone.home}};
  Findings findings;
  std::set<std::string> files;
  for (const Driver* driver : drivers) {
    const std::string id(driver->shape.id);
    Findings unloadable;
    std::vector<Registration> registrations = FindRegistrations(*driver, clone, unloadable);
    findings.insert(findings.end(), unloadable.begin(), unloadable.end());
    std::erase_if(registrations, [&](const Registration& found) {
      return !driver->files.personal_file.empty() &&
             found.path.ends_with(driver->files.personal_file);
    });
    for (const Registration& registration : registrations) {
      RETURN_IF_ERROR(CheckCommittedEntry(registration, clone, findings));
      files.insert(registration.rules.empty() ? ProjectRulesPath(clone.project)
                                              : registration.rules);
    }
    const bool has_settings =
        std::ranges::any_of(WordsIn(driver->files.project_files), [&](std::string_view name) {
          return Exists(AbsolutePath(WiredFolder(*driver, clone), name));
        });
    if (registrations.empty() && unloadable.empty() && (named || has_settings))
      findings.push_back({kBlock, id, "registration", "not wired in the project's files",
                          "Wire it, and commit that.",
                          "hookgate wire " + id + " --portable --apply"});
  }
  if (findings.empty())
    findings.push_back({kBlock, "", "registration", "no harness is wired in the project's files",
                        "Wire those that your team uses, and commit that.",
                        "hookgate wire --portable --apply"});
  if (files.empty()) files.insert(ProjectRulesPath(clone.project));
  for (const std::string& file : files) RETURN_IF_ERROR(CheckCommittedRules(file, clone, findings));
  data["attach"] = CheckInstructions(clone.project, findings);
  if (data["attach"].is_object() && data["attach"]["state"] == "stale")
    findings.back().level = kBlock;
  return findings;
}

}  // namespace hookgate
