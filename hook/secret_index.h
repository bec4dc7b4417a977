// Where a project has secret files. To look through it takes milliseconds, so the cache keeps their
// paths, and no value, for a minute or until the root folder changes.
#ifndef HOOKGATE_HOOK_SECRET_INDEX_H_
#define HOOKGATE_HOOK_SECRET_INDEX_H_

#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

std::vector<std::string> IndexedSecretFiles(std::string_view root);
// For when one may have been added further down.
void ForgetSecretFiles(std::string_view root);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_SECRET_INDEX_H_
