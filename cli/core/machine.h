// This machine, and the harnesses on it.
#ifndef HOOKGATE_CLI_CORE_MACHINE_H_
#define HOOKGATE_CLI_CORE_MACHINE_H_

#include <string>
#include <vector>

#include "drivers/driver.h"

namespace hookgate {

// Its project is the nearest folder with a repository or rules of its own, else the directory.
Machine ThisMachine();

// The same, for a harness that is started in another directory.
Machine MachineAt(const std::string& directory);

// The harness's executable on PATH, else empty.
std::string FindProgramOf(const Driver& driver, const Machine& machine);

// Whether it is installed, or has left its files here.
bool IsDetected(const Driver& driver, const Machine& machine);

// The harnesses with these ids, in the usual order. With no ids, all.
std::vector<const Driver*> ChooseDrivers(const std::vector<std::string>& ids);

// The words that start `gate` or `mock`: the one beside this executable if it is of this release,
// else this one's verb. For kRefreshHook it is this executable alone. A symbolic link by which it
// is installed is kept, as that outlives an upgrade.
std::vector<std::string> HookProgram(const std::string& hook);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_MACHINE_H_
