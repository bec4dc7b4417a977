// Decides which files get room in a checkpoint, and saves their content.
#ifndef HOOKGATE_CLI_SAVE_KEEPER_H_
#define HOOKGATE_CLI_SAVE_KEEPER_H_

#include <span>
#include <string>
#include <string_view>

#include "base/result.h"
#include "cli/save/large_files.h"
#include "cli/save/scan.h"
#include "cli/save/snapshot.h"
#include "cli/save/writer.h"
#include "rules/ruleset.h"

namespace hookgate {

// What SQLite keeps beside a database. One without the other is out of date, or damaged.
inline constexpr std::string_view kCompanionEndings[] = {"-wal", "-journal"};

// Where the content goes. Without these, the files are only marked as they would be.
struct KeepingPlaces {
  CheckpointWriter* writer = nullptr;
  LinkWatch* links = nullptr;
};

// Sets the `keeping` of each file that is not saved yet. What the call destroys comes first, then
// the small before the large, and git's history last. An error is of the store.
Status KeepFiles(std::span<Snapshot> snapshots, const CheckpointLimits& limits, Deadline deadline,
                 const KeepingPlaces& places);

// `gate` waits twice as long. On a very slow disk, what the call does not name is then left out.
inline constexpr std::chrono::seconds kTimeForBystanders{10};

// Keeps the files, and commits them as CheckpointWriter does. It leaves the store's tally to be
// written.
Result<uint64_t> WriteCheckpoint(Store& store, std::span<Snapshot> snapshots,
                                 const Summary& summary, const CheckpointLimits& limits,
                                 Deadline deadline, bool may_repeat);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_KEEPER_H_
