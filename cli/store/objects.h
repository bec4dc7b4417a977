// The store's git objects, as libgit2 reads them.
#ifndef HOOKGATE_CLI_STORE_OBJECTS_H_
#define HOOKGATE_CLI_STORE_OBJECTS_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/store/format.h"
#include "cli/store/libgit.h"

namespace hookgate {

struct TreeEntry {
  std::string name;
  uint32_t mode;
  ObjectId object;
};

struct CommitParts {
  ObjectId tree;
  std::string message;
};

class Objects {
 public:
  static Result<Objects> Open(const std::string& store);

  bool Has(const ObjectId& id) const;
  Result<uint64_t> SizeOf(const ObjectId& id) const;

  // These fail if the content does not match its name.
  Result<std::string> ReadBlob(const ObjectId& id) const;
  Result<std::vector<TreeEntry>> ReadTree(const ObjectId& id) const;
  Result<CommitParts> ReadCommit(const ObjectId& id) const;

  // Writes a new pack, in which like objects are deltas of each other, and gives its name.
  Result<std::string> PackWithDeltas(std::span<const ObjectId> ids,
                                     const std::string& folder) const;

 private:
  Objects() = default;

  Owned<git_odb, git_odb_free> database_;
  LibgitRepository repository_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_OBJECTS_H_
