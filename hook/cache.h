// The folder of compiled images. Whatever goes wrong here only costs a compilation.
//
// An entry is the text of a rules file and of the files beside it that it needs, its image, their
// names, and a checksummed Stamp. The entry's own modification time is when that text was last
// seen. Editors replace a file with another inode, so a symbolic link that is named after its path
// leads to its last entry.
#ifndef HOOKGATE_HOOK_CACHE_H_
#define HOOKGATE_HOOK_CACHE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "os/clock.h"
#include "os/folder.h"

namespace hookgate {

// What the file system says of a rules file, and how the file is read.
struct Stamp {
  uint64_t device = 0;
  uint64_t inode = 0;
  uint64_t variant = 0;  // Of the build and the implied packs.
  uint64_t size = 0;
  Time modified{};
  Time changed{};       // The latest of all the files.
  uint64_t others = 0;  // A hash of the stamps of the files beside it.

  bool operator==(const Stamp&) const = default;

  // An edit after this time gives another stamp. One before may fall in the same clock tick.
  Time SettledAt() const;
};

// A mapped entry. The mapping lasts until the process ends, which unmaps it for less.
struct CacheEntry {
  File file;
  Stamp stamp;
  Time verified;
  std::string_view text;
  std::string_view image;
  std::string_view others;  // Paths from the rules file's folder, each ended by a zero.

  // Records that the rules file held `text` at `time`.
  void MarkVerified(Time time) const;
};

class Cache {
 public:
  static constexpr uint64_t kMostBytes = uint64_t{128} << 20;
  static constexpr size_t kMostEntries = 256;

  // It is $XDG_CACHE_HOME/hookgate, which is used only if nobody else can write to it.
  const std::string& path() const;

  // The entry for the same file and variant, whose stamp may be older.
  std::optional<CacheEntry> Find(const Stamp& stamp);

  // The image that was last noted for a file at this absolute path, else nothing.
  std::string_view LastImageOf(const std::string& path, const Stamp& stamp) const;
  void NoteLast(const std::string& path, const Stamp& stamp) const;

  // Creates the folder if need be. The error says why it cannot be used.
  Status Prepare();

  // Replaces the entry by a rename, and removes the oldest entries beyond the limits.
  Status Store(const Stamp& stamp, Time verified, std::string_view text, std::string_view image,
               std::string_view others);

  // Keeps a text that is too long for a command line, and gives its path. It goes as entries do.
  Result<std::string> KeepText(std::string_view text);

  // A text that is kept under a key for a short time. `modified` tells when it was put there.
  std::optional<MappedFile> FindNote(std::string_view key);
  void PutNote(std::string_view key, std::string_view text, Time time);
  void DropNote(std::string_view key);
  // Why nothing could be stored. It changes nothing.
  Status Check();

 private:
  Status Open();
  std::optional<CacheEntry> Map(const std::string& name, uint64_t variant, Links links) const;
  Status Write(const std::string& name, std::initializer_list<std::string_view> parts,
               Time modified);
  void Evict(std::string_view keep) const;

  mutable std::optional<std::string> found_path_;
  std::optional<PrivateFolder> folder_;
};

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_CACHE_H_
