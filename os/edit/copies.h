// Files of hookgate's own that hold what a user's file held. An error does not name the file.
#ifndef HOOKGATE_OS_EDIT_COPIES_H_
#define HOOKGATE_OS_EDIT_COPIES_H_

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

// Empty, and for the user alone. It takes the place of one that is there.
Result<File> CreatePrivateFile(const std::string& path);

// Writes over the start of a private file, which is made if need be. This is several times quicker
// than to replace it, but a kill may leave it torn, and it never gets shorter.
Status OverwriteStart(const std::string& path, std::initializer_list<std::string_view> parts);

// Waits until the content would outlast a loss of power.
Status Flush(const File& file);

// Gives the file at `from` a second name. Both must be on one file system.
Status MakeHardLink(const std::string& from, const std::string& to);

// A new file that shares the blocks of `from` until either changes. Few file systems can do it.
Status MakeClone(const File& from, const std::string& to);

// It differs each time that the machine is started.
std::string BootId();

}  // namespace hookgate

#endif  // HOOKGATE_OS_EDIT_COPIES_H_
