// A checkpoint, in version 1 of the store. Plain git must be able to read it, and yet it must hold
// what git does not: every mode, empty folders, and any name.
//
// The store is a bare repository. refs/checkpoints/ID is a commit without a parent. Its message is
// a Summary, as one line of JSON, and its tree has
//
//   files/PATH   the bytes of a file or the text of a link, by its absolute path
//   tree/PATH    the same, for a checkpoint of a whole project
//   staged/PATH  the version in the index, if it is neither committed nor in the file
//   modes        "OCTAL PATH\0" for each folder, and each file whose mode is not 644 or 755
//   packs/N      the objects that only the refs of the N-th repository held
//
// A name that starts with `%`, `.git` or `git~` gets a `%` before it, as git refuses some of those.

#ifndef HOOKGATE_CLI_UNDO_FORMAT_H_
#define HOOKGATE_CLI_UNDO_FORMAT_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

inline constexpr std::string_view kStoreVersion = "1";
inline constexpr std::string_view kCheckpointRefs = "refs/checkpoints/";
inline constexpr std::string_view kStashRef = "refs/stash";

// A mode is a type and permissions, with the numbers that git and POSIX give them.
inline constexpr uint32_t kFileMode = 0100000;
inline constexpr uint32_t kFolderMode = 0040000;
inline constexpr uint32_t kLinkMode = 0120000;
inline constexpr uint32_t kPermissionBits = 07777;

constexpr bool IsFileMode(uint32_t mode) { return (mode & ~kPermissionBits) == kFileMode; }
constexpr bool IsFolderMode(uint32_t mode) { return (mode & ~kPermissionBits) == kFolderMode; }
constexpr bool IsLinkMode(uint32_t mode) { return (mode & ~kPermissionBits) == kLinkMode; }

// Zero for what cannot be saved: a device, a socket or a pipe.
uint32_t ModeOf(const FileInfo& info);

struct SavedRef {
  std::string name;
  std::string object;
  std::string message{};  // Of a stash entry. Those come newest first.
};

struct SavedRefs {
  std::string repository;  // Its git directory.
  std::vector<SavedRef> refs{};
};

struct Summary {
  uint64_t id = 0;  // It is not in the message.
  std::string time{};
  std::string harness{};  // Empty if `hookgate undo` made it.
  std::string command{};
  std::vector<std::string> projects{};  // The call's own is the last.
  uint64_t files = 0;
  std::vector<SavedRefs> repositories{};
};

std::string MessageOf(const Summary& summary);
Result<Summary> ReadSummary(uint64_t id, std::string_view message);

// `folder` is one of the tree's.
std::string StoredPath(std::string_view folder, std::string_view path);

// The absolute path of one that StoredPath made.
std::string RealPath(std::string_view stored);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_FORMAT_H_
