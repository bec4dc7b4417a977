// What the pure code may ask about files. This one has none; os/real_disk.h has the machine's.
#ifndef HOOKGATE_BASE_DISK_H_
#define HOOKGATE_BASE_DISK_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

// Paths are absolute and normal. What cannot be examined counts as missing.
class Disk {
 public:
  enum class Entry : uint8_t { kMissing, kFile, kFolder, kLink };

  // A symbolic link at the end is not followed.
  virtual Entry Look(std::string_view /*path*/) const { return Entry::kMissing; }

  // The content of a regular file of at most `limit` bytes.
  virtual std::optional<std::string> Read(std::string_view /*path*/, size_t /*limit*/) const {
    return {};
  }

  struct Name {
    std::string text;
    Entry entry;
  };

  // What is in a folder, in no order.
  virtual std::vector<Name> List(std::string_view /*folder*/) const { return {}; }

  // With the symbolic links followed in as much of it as exists.
  virtual std::string Resolve(std::string_view path) const { return std::string(path); }

  // Not so for one that cannot be read.
  virtual bool IsEmptyFolder(std::string_view /*path*/) const { return false; }
  // Whether a file system has its root at this folder.
  virtual bool IsMountPoint(std::string_view /*path*/) const { return false; }

  // The nearest folder at or above `directory` that holds an entry of this name.
  std::optional<std::string_view> FindAbove(std::string_view directory,
                                            std::string_view name) const;
};

inline constexpr Disk kEmptyDisk;

// Holds nothing but a git repository, for calls that are made up.
class MadeUpDisk final : public Disk {
 public:
  MadeUpDisk(std::string_view project, std::string_view branch)
      : project_(project), branch_(branch) {}

  Entry Look(std::string_view path) const override;
  std::optional<std::string> Read(std::string_view path, size_t limit) const override;

 private:
  std::string_view project_;
  std::string_view branch_;
};

}  // namespace hookgate

#endif  // HOOKGATE_BASE_DISK_H_
