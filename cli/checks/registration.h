#ifndef HOOKGATE_CLI_CHECKS_REGISTRATION_H_
#define HOOKGATE_CLI_CHECKS_REGISTRATION_H_

#include <string>
#include <vector>

#include "cli/checks/finding.h"
#include "cli/settings/entries.h"

namespace hookgate {

// An entry, and where it was found.
struct Registration {
  const Driver* driver = nullptr;
  std::string path;
  bool is_user = false;
  Entry entry;

  std::string rules{};  // The absolute paths that its flags name, or empty.
  std::string spy_file{};
  Route route = Route::kWired;

  // The `hookgate wire` that would write it afresh.
  std::string RewireCommand() const;
};

// Those that the harness would load in `machine.directory`, at both scopes, from its administrator
// and from hookgate's plugin. A file that it cannot load adds a finding instead.
std::vector<Registration> FindRegistrations(const Driver& driver, const Machine& machine,
                                            Findings& findings, std::string_view hook = "gate");

// Why the entry itself cannot guard, to follow "the entry". Else empty.
std::string_view FlawOfEntry(const Registration& registration);

// Whether its file has `gate` on each event of a turn that the harness has.
bool HasTurnEntries(const Registration& registration);
// Whether `gate` is given the results of calls there.
bool HasResultEntries(const Registration& registration);

// Why the harness would not run it there. It may start the harness to find out, unless `is_quick`.
Result<std::vector<Obstacle>> FindObstacles(const Registration& registration,
                                            const Machine& machine, bool is_quick = false);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CHECKS_REGISTRATION_H_
