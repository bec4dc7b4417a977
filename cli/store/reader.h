// What one checkpoint holds, in either version.
#ifndef HOOKGATE_CLI_STORE_READER_H_
#define HOOKGATE_CLI_STORE_READER_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/store/store.h"

namespace hookgate {

struct SavedItem {
  std::string path;
  uint32_t mode = 0;
  Keeping keeping = Keeping::kInGit;
  ObjectId object{};    // Of a file or a link that is in git.
  std::string large{};  // The name of one that is not.
  uint64_t size = 0;
  Time modified{};  // Only of a file that is not in git.
  bool is_unsteady = false;
};

// One folder of a checkpoint, without what lies deeper.
struct SavedFolder {
  uint32_t mode = 0;  // 0 if it is only on the way to something.

  // Sorted, each with its name for a path. One that is in git has no size yet, and if it is a
  // folder, it has its tree for an object and no permissions.
  std::vector<SavedItem> items{};

  // Null if there is none.
  const SavedItem* Find(std::string_view name) const;
};

Result<SavedFolder> ReadFolder(const Objects& objects, const ObjectId& tree);

// Whether the store has this file's content.
bool IsStillKept(const Store& store, const SavedItem& item);

struct SavedItems {
  std::vector<SavedItem> files;  // Sorted by path, so a folder comes before what is in it.
  std::vector<SavedItem> left_out;

  // In version 1 only.
  std::vector<SavedItem> staged;
  std::map<std::string, ObjectId> packs;
};

// A large file that has gone from the store, or has changed there, counts as left out.
Result<SavedItems> ReadItems(const Store& store, uint64_t id);

// Gives `use` the bytes of a file or the text of a link.
Status WithContent(const Store& store, const SavedItem& item,
                   const std::function<Status(std::string_view bytes)>& use);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_READER_H_
