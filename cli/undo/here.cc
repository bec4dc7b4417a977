#include "cli/undo/here.h"

#include <algorithm>

#include "base/path.h"
#include "cli/core/machine.h"
#include "os/file.h"
#include "os/real_disk.h"
#include "rules/location.h"

namespace hookgate {

ProjectHere::ProjectHere()
    : root_(kRealDisk.Resolve(ThisMachine().project)),
      is_marked_(Exists(root_ + "/.git") || Exists(AbsolutePath(root_, kProjectFolder))) {}

bool ProjectHere::IsAmong(const std::vector<std::string>& projects) const {
  return is_marked_ ? std::ranges::count(projects, root_) > 0 : IsInAny(projects, root_);
}

}  // namespace hookgate
