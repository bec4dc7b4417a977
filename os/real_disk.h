#ifndef HOOKGATE_OS_REAL_DISK_H_
#define HOOKGATE_OS_REAL_DISK_H_

#include "base/disk.h"

namespace hookgate {

class RealDisk final : public Disk {
 public:
  Entry Look(std::string_view path) const override;
  std::optional<std::string> Read(std::string_view path, size_t limit) const override;
  std::vector<Name> List(std::string_view folder) const override;
  std::string Resolve(std::string_view path) const override;
  bool IsEmptyFolder(std::string_view path) const override;
  bool IsMountPoint(std::string_view path) const override;
};

inline constexpr RealDisk kRealDisk;

}  // namespace hookgate

#endif  // HOOKGATE_OS_REAL_DISK_H_
