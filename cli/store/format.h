// A checkpoint, in version 2 of the store. Plain git must be able to read it, and yet it must hold
// what git does not: every mode, empty folders, any name, and what was left out.
//
// The store is a bare repository. refs/checkpoints/ID is a commit without a parent. Its message is
// a Summary, as one line of JSON, and its tree has
//
//   tree/PATH    the project: the bytes of a file or the text of a link, by its absolute path
//   tree-N/PATH  the same for a further checkout, or a git folder that lies outside the project
//   files/PATH   the same for the other paths that the call names
//
// A name that starts with `%`, `.git` or `git~` gets a `%` before it, as git refuses some of those.
// A folder's `%about` has a Remark on each entry of which the tree does not tell all. A remark on
// `.` says that the folder itself was saved, and is not just on the way to something.
//
// Large files are not in git, so that one can go while its checkpoint stays. Each is a plain file
// in the store's folder `large`, under the name that its remark gives.
//
// A checkpoint of version 1 is read as it is. It has no `%about`, but has
//
//   modes        "OCTAL PATH\0" for each folder, and each file whose mode is not 644 or 755
//   staged/PATH  the version in the index, if it is neither committed nor in the file
//   packs/N      the objects that only the refs of the summary's N-th repository held
#ifndef HOOKGATE_CLI_STORE_FORMAT_H_
#define HOOKGATE_CLI_STORE_FORMAT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/enums.h"
#include "base/result.h"
#include "os/file.h"

namespace hookgate {

inline constexpr std::string_view kCheckpointRefs = "refs/checkpoints/";
inline constexpr std::string_view kStashRef = "refs/stash";
inline constexpr std::string_view kAboutName = "%about";

// A SHA-1, as git names an object. All zeros is none.
using ObjectId = std::array<uint8_t, 20>;

std::string HexOf(const ObjectId& id);
std::optional<ObjectId> ParseObjectId(std::string_view hex);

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

// What has become of a file or a folder.
enum class Keeping : uint8_t {
  kUndecided,  // Only while a checkpoint is being made.
  kInGit,
  kCopied,  // Into `large`.
  kLinked,  // Into `large`, by a hard link or a clone, as the call destroys it.
  kShared,  // A hard link in `large` to a file of git's history, which never changes.
  // The rest are left out.
  kDisposable,
  kNoRoom,
  kTooMany,
  kUnreadable,
  kDropped,  // It was in `large`, and is there no more.
};

constexpr bool IsLarge(Keeping keeping) {
  return IsAnyOf(keeping, Keeping::kCopied, Keeping::kLinked, Keeping::kShared);
}
constexpr bool IsLeftOut(Keeping keeping) { return keeping >= Keeping::kDisposable; }

// As a remark and a report spell it.
std::string_view NameOf(Keeping keeping);

// Why something is left out, to follow "as".
std::string_view ReasonFor(Keeping keeping);

// The name in `large`. It starts with the name of its Keeping.
std::string LargeName(Keeping keeping, const ObjectId& key);

// In `%about` it is "KEEPING OCTAL SIZE MODIFIED UNSTEADY LARGE NAME\0". A field that does not
// apply is 0, or empty.
struct Remark {
  std::string name{};
  Keeping keeping = Keeping::kInGit;
  uint32_t mode = 0;
  uint64_t size = 0;
  Time modified{};
  bool is_unsteady = false;  // It changed each time that it was read.
  std::string large{};
};

void AppendRemark(std::string& about, const Remark& remark);
Result<std::vector<Remark>> ReadRemarks(std::string_view about);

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
  std::string harness{};  // Empty if a verb of hookgate made it.
  std::string command{};
  std::vector<std::string> projects{};    // The call's own is the last.
  uint64_t files = 0;                     // Those of git's own folders do not count.
  uint64_t left_out = 0;                  // Nor does what is disposable.
  std::vector<SavedRefs> repositories{};  // In version 1 only.
  std::string session{};
  bool is_of_call = true;  // Else it only notes a moment, which `command` names.
};

std::string MessageOf(const Summary& summary);
Result<Summary> ReadSummary(uint64_t id, std::string_view message);

// A name as a tree has it, and back.
std::string StoredName(std::string_view name);
std::string_view RealName(std::string_view stored);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_FORMAT_H_
