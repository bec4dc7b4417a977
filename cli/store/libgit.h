// What every use of libgit2 needs. It has no threads, and runs no hook, filter or other program.
#ifndef HOOKGATE_CLI_STORE_LIBGIT_H_
#define HOOKGATE_CLI_STORE_LIBGIT_H_

#include <git2.h>

#include <utility>

#include "base/result.h"
#include "cli/store/format.h"

namespace hookgate {

// Before any other call of the library.
void StartLibgit();

// Of a function's return code.
Status LibgitStatus(int code);

git_oid ToOid(const ObjectId& id);
ObjectId FromOid(const git_oid& oid);

// Owns what a function makes, as in `git_tree_lookup(tree.out(), ...)`.
template <typename T, void (*Free)(T*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : pointer_(std::exchange(other.pointer_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  ~Owned() {
    if (pointer_ != nullptr) Free(pointer_);
  }

  T** out() { return &pointer_; }
  T* get() const { return pointer_; }

 private:
  T* pointer_ = nullptr;
};

using LibgitRepository = Owned<git_repository, git_repository_free>;

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_LIBGIT_H_
