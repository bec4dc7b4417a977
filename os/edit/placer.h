// Writes into the user's folders, and never through a symbolic link. Paths are absolute and normal.
#ifndef HOOKGATE_OS_EDIT_PLACER_H_
#define HOOKGATE_OS_EDIT_PLACER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

class Placer {
 public:
  // Both take the place of a file or a link, and make the folders above. A kill may leave the path
  // empty, but never half a file, and where the system has files without a name, no draft either.
  Status PutFile(const std::string& path, uint32_t permissions, std::string_view bytes);
  Status PutLink(const std::string& path, const std::string& target);

  // Takes the place of a file. It stays open to its owner until SetFolderPermissions.
  Status PutFolder(const std::string& path);
  Status SetFolderPermissions(const std::string& folder, uint32_t permissions);

  // A file, a link or an empty folder.
  Status Remove(const std::string& path);

 private:
  Status Enter(std::string_view folder);
  // Both write into the folder that was entered last.
  Status PutUnnamed(const File& file, const std::string& name) const;
  Status PutByDraft(const std::string& name, uint32_t permissions, std::string_view bytes) const;

  std::string entered_;
  File folder_;
};

}  // namespace hookgate

#endif  // HOOKGATE_OS_EDIT_PLACER_H_
