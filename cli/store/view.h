// Looks into many checkpoints, and reads only the folders that are asked for.
#ifndef HOOKGATE_CLI_STORE_VIEW_H_
#define HOOKGATE_CLI_STORE_VIEW_H_

#include <absl/container/flat_hash_map.h>

#include <map>
#include <memory>
#include <string>

#include "cli/store/reader.h"

namespace hookgate {

// A version of a path is a SavedItem. Its mode is 0 where nothing was there.
inline bool IsAbsent(const SavedItem& item) { return item.mode == 0 && !IsLeftOut(item.keeping); }

// A folder that is left out, or whatever lies in one.
inline bool IsUnseen(const SavedItem& item) {
  return IsLeftOut(item.keeping) && (item.mode == 0 || IsFolderMode(item.mode));
}

// What cannot be read counts as empty, and `status` then says so.
class CheckpointView {
 public:
  explicit CheckpointView(const Store& store) : store_(store), commits_(store.Commits()) {}

  const Store& store() const { return store_; }
  const Status& status() const { return status_; }

  // Checkpoint 0 is always there, and holds nothing.
  bool Has(uint64_t id) const { return id == 0 || commits_.contains(id); }

  // Its parts, each of which stands for `/`.
  const std::vector<SavedItem>& TopsOf(uint64_t id);

  SavedItem At(uint64_t id, std::string_view path);

  // `path` is relative, and may be a single name.
  SavedItem Within(const SavedItem& folder, std::string_view path);

  // Empty unless it is a folder that was saved.
  std::shared_ptr<const SavedFolder> List(const SavedItem& folder);

  uint64_t SizeOf(const SavedItem& file);

  // Empty for what is no file or link, or is not in the store.
  std::string TextOf(const SavedItem& file);

  // For folders, only the permissions count.
  bool IsSameVersion(const SavedItem& earlier, const SavedItem& later);
  bool HasSameContent(const SavedItem& earlier, const SavedItem& later);

 private:
  template <typename T>
  T OrNoted(Result<T> result) {
    if (!result && status_) status_ = Error{"the store is damaged: " + result.error().message};
    return std::move(result).Or({});
  }

  const Store& store_;
  const std::map<uint64_t, ObjectId> commits_;
  Status status_;
  std::map<uint64_t, std::vector<SavedItem>> tops_;
  absl::flat_hash_map<ObjectId, std::shared_ptr<const SavedFolder>> folders_;
  size_t items_in_folders_ = 0;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_VIEW_H_
