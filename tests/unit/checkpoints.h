#ifndef HOOKGATE_TESTS_UNIT_CHECKPOINTS_H_
#define HOOKGATE_TESTS_UNIT_CHECKPOINTS_H_

#include <algorithm>

#include "cli/save/gather.h"
#include "cli/save/keeper.h"
#include "cli/save/moments.h"
#include "cli/undo/restore.h"
#include "tests/unit/home.h"

namespace hookgate {

using Ids = std::vector<uint64_t>;

class Checkpoints : public InHome {
 protected:
  // Sorted, and from the project.
  template <typename Item>
  Strings NamesOf(const std::vector<Item>& items) const {
    Strings names;
    for (const Item& item : items) names.push_back(item.path.substr(project.size() + 1));
    std::ranges::sort(names);
    return names;
  }

  uint64_t SaveAt(const std::string& name) const {
    return SaveReplaced({project + "/" + name}, {.projects = {project}}, {}).OrAbort();
  }

  // `meanwhile` is a script that runs between the scan and the reading.
  uint64_t SaveProject(const CheckpointLimits& limits = {},
                       const std::string& meanwhile = "") const {
    Store store = Store::Lock().OrAbort();
    const Environment environment{home};
    Disposables disposables(environment);
    disposables.AddProject(project);
    SavePlan plan{.trees = {project}};
    std::vector<Snapshot> snapshots =
        Gather(plan, &store, {static_cast<size_t>(limits.call_files)}, disposables);
    if (!meanwhile.empty()) Shell(meanwhile);
    CheckpointWriter writer(store);
    LinkWatch links(store);
    EXPECT_EQ(MessageOf(KeepFiles(snapshots, limits, Deadline::max(), {&writer, &links})), "ok");
    const uint64_t id =
        writer.Commit(snapshots, {.projects = {project}}, /*may_repeat=*/true).OrAbort();
    store.EndChange();
    return id;
  }

  static Store OpenStore() { return Store::Open().OrAbort().value(); }

  static Ids IdsInStore() {
    Ids ids;
    for (const auto& [id, commit] : OpenStore().Commits()) ids.push_back(id);
    return ids;
  }

  static Result<Report> Undo(uint64_t id, const RestoreOptions& options,
                             const CheckpointLimits& limits = {}) {
    const Store store = OpenStore();
    Status damage;
    for (const Summary& summary : store.Summaries(damage)) {
      if (summary.id == id) return Restore(store, summary, options, limits);
    }
    return Error{"the test has no such checkpoint"};
  }
};

}  // namespace hookgate

#endif  // HOOKGATE_TESTS_UNIT_CHECKPOINTS_H_
