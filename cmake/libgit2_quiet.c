// libraries.cmake says what this is for.
#include <git2.h>

int hookgate_not_in_this_pack(const char* message, const git_oid* id, size_t length) {
  (void)message, (void)id, (void)length;
  return GIT_ENOTFOUND;
}
