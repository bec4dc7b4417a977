#include "os/process/pager.h"

#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "os/environment.h"
#include "os/posix.h"
#include "os/system.h"

namespace hookgate {

bool ShowInPager(std::string_view text) {
  constexpr int kNotFoundByShell = 127;
  const char* pager = VariableOrNull("PAGER");
  if (pager != nullptr && *pager == '\0') return false;
  // It then shows colours, and ends at once if the text fits the screen.
  setenv("LESS", "FRX", /*overwrite=*/0);
  // NOLINTNEXTLINE(cert-env33-c): PAGER is a line of shell, and the user's own.
  FILE* pipe = popen(pager != nullptr ? pager : "less 2>/dev/null", "w");
  if (pipe == nullptr) return false;
  // The person may quit early, and Ctrl-C is for the pager.
  SurviveFailedWrites();
  (void)std::signal(SIGINT, SIG_IGN);
  WriteDescriptor(fileno(pipe), text);
  const int status = pclose(pipe);
  return !WIFEXITED(status) || WEXITSTATUS(status) != kNotFoundByShell;
}

}  // namespace hookgate
