// Writes into the user's folders, and never through a symbolic link. Paths are absolute and normal.
#ifndef HOOKGATE_OS_EDIT_PLACER_H_
#define HOOKGATE_OS_EDIT_PLACER_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

class Placer {
 public:
  // Both replace a file or a link at once. The folders above are made.
  Status PutFile(const std::string& path, uint32_t permissions, std::string_view bytes);
  Status PutLink(const std::string& path, const std::string& target);

  // Takes the place of a file. It stays open to its owner until SetFolderPermissions.
  Status PutFolder(const std::string& path);
  Status SetFolderPermissions(const std::string& folder, uint32_t permissions);

 private:
  Status Enter(std::string_view folder);
  // `make` is given the name of a draft, in the folder of `path`.
  Status Replace(const std::string& path, const std::function<Status(const char* draft)>& make);

  std::string entered_;
  File folder_;
};

}  // namespace hookgate

#endif  // HOOKGATE_OS_EDIT_PLACER_H_
