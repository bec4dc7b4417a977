#include "cli/flags/stand_in.h"
#include "cli/flags/verbs.h"
#include "cli/runner/run.h"

namespace hookgate {

void AddListVerb(Verbs& verbs) {
  AddConfigured(verbs, verbs.app, verbs.Keep<RunOptions>(), "list",
                "Show what run can do with each harness",
                [](const Config& config) { return ListHarnesses(AllDrivers(), config); });
}

}  // namespace hookgate
