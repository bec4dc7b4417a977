// Whether a call is seen to destroy something that its checkpoint lacks.
#ifndef HOOKGATE_CLI_SAVE_RISKS_H_
#define HOOKGATE_CLI_SAVE_RISKS_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/save/plan.h"
#include "cli/save/snapshot.h"

namespace hookgate {

struct LeftOut {
  std::string path;
  Keeping keeping;
  FileFate fate;
  bool is_history;
};

// All but what is disposable.
std::vector<LeftOut> ListLeftOut(std::span<const Snapshot> snapshots);

// The first such thing, and why it is left out.
std::optional<Error> FindRisk(const SavePlan& plan, std::span<const LeftOut> left_out,
                              const Facts& facts, Disposables& disposables);

// The same, if nothing at all could be saved.
bool RisksAnything(const SavePlan& plan, const Facts& facts, Disposables& disposables);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_RISKS_H_
