// The folder that holds the checkpoints. cli/store/format.h says what one is.
#ifndef HOOKGATE_CLI_STORE_STORE_H_
#define HOOKGATE_CLI_STORE_STORE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/store/format.h"
#include "cli/store/objects.h"
#include "os/file.h"

namespace hookgate {

// Empty without a home.
std::string StorePath();

// The store's folder, or else the nearest above it that exists.
std::string NearestFolderOfStore();

// Whether the user may write there, and there is room.
Status CheckStoreIsWritable();

// What the store holds. It is carried from one save to the next, so that none has to count.
struct StoreTally {
  uint64_t last_id = 0;
  uint64_t checkpoints = 0;
  uint64_t objects = 0;
  uint64_t bytes = 0;        // That count towards the limit.
  uint64_t grace_bytes = 0;  // Of what calls have destroyed in the last day and is kept by a link.
  uint64_t new_packs = 0;    // Since small ones were last merged.
  uint64_t removed = 0;      // Checkpoints whose space is not freed yet.
};

// A file of the folder `large`.
struct LargeFile {
  std::string name;
  uint64_t bytes;  // That its removal would free. None while it has another name.
  bool has_grace;
};

class Store {
 public:
  // To read. Nothing if no checkpoint was ever made.
  static Result<std::optional<Store>> Open();

  // The same, but then it is one with no checkpoints.
  static Result<Store> OpenOrEmpty();

  // To change it, alone. It is made if need be, and rid of what a killed writer has left.
  static Result<Store> Lock();

  const std::string& path() const { return path_; }
  std::string PackFolder() const { return path_ + "/objects/pack"; }
  std::string LargePath(std::string_view name) const;

  // It is opened when first asked for, and after ForgetObjects.
  Result<const Objects*> objects() const;
  void ForgetObjects() { objects_.reset(); }

  // The commit of each checkpoint.
  std::map<uint64_t, ObjectId> Commits() const;
  bool Has(uint64_t id) const;

  Result<Summary> SummaryOf(uint64_t id) const;

  // Newest first. One that cannot be read is passed over, and `damage` then says why.
  std::vector<Summary> Summaries(Status& damage) const;

  // Each without its ending.
  std::vector<std::string> Packs() const;
  std::vector<LargeFile> LargeFiles() const;
  StoreTally Recount() const;

  // Notes only spare work, so one may be lost. An absent or torn one is empty.
  std::string ReadNote(std::string_view name) const;

  // The rest need the lock.
  void WriteNote(std::string_view name, std::string_view text) const;

  // Changes lie between these two. If the second never comes, the next Lock clears up.
  void BeginChange();
  void EndChange();
  StoreTally& tally() { return tally_; }

  // Its id is the next after the tally's last.
  Result<uint64_t> AddCheckpoint(const ObjectId& commit);

  // This frees no space yet, and needs none.
  Status RemoveCheckpoints(const std::vector<uint64_t>& ids);

  void RemovePack(const std::string& name) const;

 private:
  explicit Store(std::string path) : path_(std::move(path)) {}

  std::string RefPath(uint64_t id) const;
  Result<Summary> SummaryOf(uint64_t id, const ObjectId& commit) const;
  void RemoveLitter() const;

  std::string path_;
  File lock_;
  StoreTally tally_;
  bool is_changing_ = false;
  mutable std::optional<Objects> objects_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_STORE_H_
