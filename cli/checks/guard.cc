#include "cli/checks/guard.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "cli/checks/canary.h"

namespace hookgate {
namespace {

Result<Guard> ExamineEntry(const Registration& registration, const Machine& machine,
                           bool is_quick) {
  using enum Guard::State;
  const std::string rewire = "Run: " + registration.RewireCommand();
  if (const std::string_view flaw = FlawOfEntry(registration); !flaw.empty())
    return Guard{kOff, {}, absl::StrCat("the entry in ", registration.path, " ", flaw), rewire};
  const Result<Finding> canary = RunCanary(registration, machine);
  if (!canary) return canary.error();
  if (canary->level != Finding::Level::kPass)
    return Guard{kOff, {}, canary->message, canary->command.empty() ? canary->action : rewire};
  Result<std::vector<Obstacle>> obstacles = FindObstacles(registration, machine, is_quick);
  if (!obstacles) return obstacles.error();
  if (obstacles->empty()) return Guard{kOn, {}, canary->message};
  const Obstacle worst = std::ranges::min(*obstacles, {}, &Obstacle::is_trust);
  return Guard{worst.is_trust ? kNeedsTrust : kOff, {}, worst.problem, worst.action};
}

}  // namespace

std::string_view NameOf(Guard::State state) {
  constexpr std::string_view kNames[] = {"on", "needs trust", "off", "not wired"};
  return kNames[static_cast<size_t>(state)];
}

Result<Guard> ExamineGuard(const Driver& driver, const Machine& machine, bool is_quick) {
  Findings broken;
  Machine at_root = machine;
  at_root.directory = machine.project;
  std::vector<Registration> registrations = FindRegistrations(driver, at_root, broken);
  Guard best{.message = "nothing guards its calls", .action = "Run: hookgate setup --apply"};
  if (!broken.empty()) best = {Guard::State::kOff, {}, broken[0].message, broken[0].action};
  // One entry that works is enough.
  for (const Registration& registration : registrations) {
    Result<Guard> own = ExamineEntry(registration, at_root, is_quick);
    if (!own) return own;
    if (best.state == Guard::State::kNotWired || own->state == Guard::State::kOn ||
        (best.state == Guard::State::kOff && own->state == Guard::State::kNeedsTrust))
      best = std::move(*own);
    if (best.state == Guard::State::kOn) break;
  }
  best.registrations = std::move(registrations);
  return best;
}

std::string FromHome(const std::string& path, const Machine& machine) {
  const std::optional<std::string_view> within =
      machine.home.size() > 1 ? PathWithin(machine.home, path) : std::nullopt;
  return within ? absl::StrCat("~", *within) : path;
}

}  // namespace hookgate
