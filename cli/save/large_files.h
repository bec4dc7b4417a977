// Keeps files in the store's folder `large`.
#ifndef HOOKGATE_CLI_SAVE_LARGE_FILES_H_
#define HOOKGATE_CLI_SAVE_LARGE_FILES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/save/snapshot.h"
#include "cli/save/writer.h"
#include "os/file.h"

namespace hookgate {

struct LargeCopy {
  ObjectId key;
  uint64_t size;  // Less than was asked for, if the file could not be read to there.
};

// Equal content is kept once. An error is of the store.
Result<LargeCopy> CopyLarge(const File& file, uint64_t size, CheckpointWriter& writer);

// These two cost no time and no room, and give nothing where they cannot be done.
std::optional<ObjectId> CloneLarge(const File& file, const FileInfo& info,
                                   CheckpointWriter& writer);
// `keeping` is kLinked or kShared.
std::optional<ObjectId> LinkLarge(const std::string& path, const FileInfo& info, Keeping keeping,
                                  CheckpointWriter& writer);

// A call may never run, and a file that stays must not keep a second name: gzip and others refuse
// it. So each link is watched until its file has gone.
class LinkWatch {
 public:
  explicit LinkWatch(const Store& store);

  // Takes away the links of files that are still there, if this later call names them or enough
  // time has passed. Until then, their own call may still be waiting for the person.
  void Release(std::string_view command);

  void Add(const std::string& path, const ObjectId& key);

  // Writes the list to the store.
  void Keep() const;

 private:
  struct Link {
    std::string name;
    int64_t seconds;
    std::string path;
  };

  const Store& store_;
  std::vector<Link> links_;
  bool is_changed_ = false;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_LARGE_FILES_H_
