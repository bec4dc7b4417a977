// Puts the parts of one checkpoint into the store, which must be locked.
#ifndef HOOKGATE_CLI_SAVE_WRITER_H_
#define HOOKGATE_CLI_SAVE_WRITER_H_

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/save/snapshot.h"
#include "cli/store/pack.h"
#include "cli/store/store.h"

namespace hookgate {

class CheckpointWriter {
 public:
  explicit CheckpointWriter(Store& store) : store_(store) {}
  CheckpointWriter(const CheckpointWriter&) = delete;

  // Without a checkpoint that needs them, the files that it has made go again.
  ~CheckpointWriter();

  Store& store() { return store_; }

  // `known` is an object that the store has, and that this is likely to be again.
  Result<ObjectId> AddObject(ObjectType type, std::string_view content, const ObjectId& known);

  // Of a file that is new in `large`.
  void NoteLarge(const std::string& name, uint64_t bytes);

  // Writes the trees, the commit and the notes, and gives the checkpoint's id. If `may_repeat`, and
  // the first snapshot's last checkpoint holds just the same, that one will do. A call shares only
  // one that a call of its own session has made.
  Result<uint64_t> Commit(std::span<Snapshot> snapshots, Summary summary, bool may_repeat);

 private:
  Status WriteFolder(Folder& folder);
  Status WriteFolders(Snapshot& snapshot);
  Result<uint64_t> WriteCommit(const ObjectId& tree, const Summary& summary);
  Status WritePack();

  Store& store_;
  PackWriter pack_;
  absl::flat_hash_set<ObjectId> added_;
  std::vector<std::string> new_packs_;
  std::vector<std::string> new_large_;
  StoreTally growth_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_WRITER_H_
