// libraries.cmake says what this is for.
#include <git2.h>

int HookgateNotInThisPack(const char* message, const git_oid* id, size_t length) {
  (void)message, (void)id, (void)length;
  return GIT_ENOTFOUND;
}
