#include "rules/git/index.h"

#include "base/path.h"
#include "base/text.h"
#include "rules/git/bytes.h"

namespace hookgate::git {
namespace {

constexpr uint64_t kSubmoduleMode = 0160000;

// A split index keeps most of its entries in another file.
bool IsSplit(ByteReader extensions, size_t hash_size) {
  while (extensions.rest().size() > hash_size) {
    if (extensions.Take(4) == "link") return true;
    extensions.Take(extensions.TakeNumber(4));
  }
  return false;
}

enum class Wanted : uint8_t { kAll, kSubmodules };

// Relative to the checkout. Nothing if the index cannot be read.
std::optional<std::vector<std::string>> PathsIn(std::string_view index, size_t hash_size,
                                                Wanted wanted) {
  ByteReader reader(index);
  const bool has_magic = reader.Take(4) == "DIRC";
  const uint64_t version = reader.TakeNumber(4);
  if (!has_magic || version < 2 || version > 4) return {};
  std::vector<std::string> paths;
  std::string previous;  // Version 4 gives a path as a change to the one before it.
  for (uint64_t count = reader.TakeNumber(4); count > 0 && !reader.is_cut_short(); --count) {
    const size_t left = reader.rest().size();
    reader.Take(24);  // Two times, a device and an inode.
    const uint64_t mode = reader.TakeNumber(4);
    reader.Take(12 + hash_size);  // An owner, a group, a size and an object.
    const bool has_more_flags = (reader.TakeNumber(2) & 0x4000) != 0;
    reader.Take(has_more_flags ? 2 : 0);
    const uint64_t dropped = version == 4 ? reader.TakeVarint() : 0;
    std::string_view path = reader.Take(reader.rest().find('\0'));
    if (version == 4) {
      previous.resize(previous.size() - std::min<uint64_t>(dropped, previous.size()));
      path = previous += path;
    }
    // Zeros end the path. Before version 4, they also fill the entry to a multiple of eight bytes.
    reader.Take(version == 4 ? 1 : 8 - (left - reader.rest().size()) % 8);
    if (wanted == Wanted::kAll || (mode & 0170000) == kSubmoduleMode) paths.emplace_back(path);
  }
  if (reader.is_cut_short() || IsSplit(reader, hash_size)) return {};
  return paths;
}

std::optional<std::vector<std::string>> ReadPaths(const Repository& repository,
                                                  const Config& config, Wanted wanted,
                                                  const Disk& disk) {
  const std::string file = repository.own_folder + "/index";
  if (disk.Look(file) == Disk::Entry::kMissing) return std::vector<std::string>();
  const size_t hash_size = config.Extension("extensions.objectformat") == "sha256" ? 32 : 20;
  return PathsIn(disk.Read(file, kLargestTable).value_or(""), hash_size, wanted);
}

}  // namespace

std::optional<std::vector<std::string>> ReadTrackedPaths(const Repository& repository,
                                                         const Config& config, const Disk& disk) {
  return ReadPaths(repository, config, Wanted::kAll, disk);
}

Result<std::vector<Repository>> ReadSubmodules(const Repository& repository, const Config& config,
                                               const Disk& disk) {
  const auto paths = ReadPaths(repository, config, Wanted::kSubmodules, disk);
  if (!paths) return Error{repository.own_folder + "/index cannot be read for its submodules"};
  std::vector<Repository> submodules;
  for (const std::string& path : *paths) {
    const std::string checkout = AbsolutePath(repository.checkout, path);
    if (disk.Look(checkout + "/.git") != Disk::Entry::kMissing)
      submodules.push_back(OpenRepository(checkout, checkout + "/.git", disk));
  }
  return submodules;
}

}  // namespace hookgate::git
