#include "cli/store/libgit.h"

#include <algorithm>
#include <iterator>

namespace hookgate {

void StartLibgit() {
  static bool has_started = false;
  if (std::exchange(has_started, true)) return;
  git_libgit2_init();
  // Nothing that a repository configures is run, so it does not matter whose it is.
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  // The store may have more packs than a process may open files.
  git_libgit2_opts(GIT_OPT_SET_MWINDOW_FILE_LIMIT, size_t{128});
  // A pack that it writes takes the place of older ones.
  git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1);
  // With these, it can still tell what is ignored. With refs in tables it finds no commit, and so
  // takes every file for new work.
  const char* tolerated[] = {"partialclone", "refstorage", "relativeworktrees"};
  git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, tolerated, std::size(tolerated));
}

Status LibgitStatus(int code) {
  if (code >= 0) return {};
  return Error{git_error_last()->message};
}

git_oid ToOid(const ObjectId& id) {
  git_oid oid{};
  std::ranges::copy(id, oid.id);
  return oid;
}

ObjectId FromOid(const git_oid& oid) {
  ObjectId id{};
  std::copy_n(oid.id, id.size(), id.begin());
  return id;
}

}  // namespace hookgate
