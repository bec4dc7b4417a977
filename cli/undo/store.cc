#include "cli/undo/store.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>

#include "base/path.h"
#include "base/sort.h"
#include "base/text.h"
#include "hook/state.h"
#include "os/edit/edit.h"
#include "os/edit/scratch.h"
#include "os/folder.h"

namespace hookgate {
namespace {

constexpr std::string_view kVersionFile = "/hookgate-version";
constexpr std::string_view kLastIdNote = "last-id";
constexpr size_t kMostPacks = 32;

// Every checkpoint is one pack, which appears whole or not at all. Searching for deltas would cost
// more time than a hook has.
constexpr std::string_view kStoreConfig = R"([core]
	repositoryformatversion = 0
	bare = true
	compression = 1
	protectNTFS = false
	protectHFS = false
[fastimport]
	unpackLimit = 0
[pack]
	window = 0
[repack]
	writeBitmaps = false
	updateServerInfo = false
[gc]
	auto = 0
)";

// The version comes last, so a store that has one is whole.
Status MakeStore(const std::string& path) {
  for (const char* folder : {"/objects/pack", "/refs/checkpoints", "/notes"})
    RETURN_IF_ERROR(MakeFolders(path + folder));
  RETURN_IF_ERROR(WriteFile(path + "/HEAD", "ref: refs/heads/none\n"));
  RETURN_IF_ERROR(WriteFile(path + "/config", kStoreConfig));
  const Edit version{absl::StrCat(path, kVersionFile), {}, absl::StrCat(kStoreVersion, "\n")};
  return ApplyEdits({&version, 1});
}

// Whether there is a store.
Result<bool> CheckVersion(const std::string& path) {
  const Result<Edit> file = OpenEdit(absl::StrCat(path, kVersionFile));
  if (!file) return file.error();
  const std::optional<std::string>& version = file->before;
  if (version && Trim(*version) != kStoreVersion)
    return Error{absl::StrCat("the store ", path, " is of a newer hookgate; upgrade hookgate")};
  return version.has_value();
}

// A pack's header ends in their number, high byte first.
uint64_t CountObjects(const std::string& pack) {
  const std::string header = ReadUpTo(pack, 11).Or("");
  if (header.size() < 12) return 0;
  uint64_t count = 0;
  for (const char byte : header.substr(8)) count = count << 8 | static_cast<uint8_t>(byte);
  return count;
}

}  // namespace

std::string StorePath() { return StatePath("checkpoints"); }

Result<std::optional<Store>> Store::Open() {
  const std::string path = StorePath();
  const Result<bool> exists = path.empty() ? false : CheckVersion(path);
  if (!exists) return exists.error();
  return *exists ? std::optional(Store(path)) : std::nullopt;
}

Result<Store> Store::Lock() {
  Store store(StorePath());
  const std::string& path = store.path_;
  if (path.empty()) return Error{"HOME is not set, so there is no place for the store"};
  RETURN_IF_ERROR(MakeFolders(path));
  Status is_private = SetPermissions(std::string(ParentPath(path)), 0700);
  if (is_private) is_private = SetPermissions(path, 0700);
  Result<File> folder = is_private ? OpenFolder(path) : is_private.error();
  if (!folder)
    return Error{absl::StrCat("cannot use the store ", path, ": ", folder.error().message)};
  store.lock_ = std::move(*folder);
  if (!TryLock(store.lock_, std::chrono::seconds(15)))
    return Error{absl::StrCat("another hookgate has kept the store ", path, " busy; try again")};
  const Result<bool> exists = CheckVersion(path);
  if (!exists) return exists.error();
  if (!*exists) RETURN_IF_ERROR(MakeStore(path));
  store.RemoveLitter();
  return store;
}

void Store::RemoveLitter() const {
  for (const char* folder : {"/", "/objects/pack/", "/refs/checkpoints/"}) {
    for (const auto& [name, is_folder, is_link] : ListFolder(path_ + folder)) {
      if (name.starts_with("tmp_") || name.starts_with(".tmp-") ||
          name.starts_with("fast_import_crash") || name.ends_with(".keep") ||
          name.ends_with(".lock"))
        RemoveFile(absl::StrCat(path_, folder, name));
    }
  }
}

std::vector<uint64_t> Store::Ids() const {
  std::vector<uint64_t> ids;
  const auto add = [&](std::string_view name) {
    if (uint64_t id = 0; absl::SimpleAtoi(name, &id)) ids.push_back(id);
  };
  for (const FolderEntry& entry : ListFolder(absl::StrCat(path_, "/", kCheckpointRefs)))
    add(entry.name);
  // Someone may have run `git gc` here.
  const std::string packed = ReadIfPossible(path_ + "/packed-refs").value_or("");
  for (const std::string_view line : RecordsOf(packed, '\n')) {
    if (absl::StrContains(line, kCheckpointRefs)) add(BaseName(line));
  }
  SortUnique(ids);
  return ids;
}

StoreSize Store::Size() const {
  StoreSize size;
  for (const FolderEntry& entry : ListFolder(path_ + "/objects/pack")) {
    const std::string file = absl::StrCat(path_, "/objects/pack/", entry.name);
    size.bytes += InfoOf(file).Or({}).size;
    if (!entry.name.ends_with(".pack")) continue;
    ++size.packs;
    size.objects += CountObjects(file);
  }
  return size;
}

Result<std::vector<Summary>> Store::Summaries() const {
  const Result<std::string> output =
      git_.Run({"for-each-ref", "--sort=-version:refname",
                "--format=%(refname:lstrip=2) %(contents)", std::string(kCheckpointRefs)});
  if (!output) return output.error();
  std::vector<Summary> summaries;
  for (std::string_view line : RecordsOf(*output, '\n')) {
    uint64_t id = 0;
    if (!absl::SimpleAtoi(TakeUntil(line, ' '), &id)) continue;
    Result<Summary> summary = ReadSummary(id, line);
    if (!summary) return summary.error();
    summaries.push_back(std::move(*summary));
  }
  return summaries;
}

uint64_t Store::NextId() const {
  uint64_t removed = 0;
  if (!absl::SimpleAtoi(ReadNote(kLastIdNote), &removed)) removed = 0;
  const std::vector<uint64_t> ids = Ids();
  return std::max(removed, ids.empty() ? 0 : ids.back()) + 1;
}

std::string Store::ReadNote(std::string_view name) const {
  return ReadUpTo(absl::StrCat(path_, "/notes/", name), kLongestOutput).Or("");
}

void Store::WriteNote(std::string_view name, std::string_view text) const {
  const std::string draft = path_ + "/tmp_note";
  const std::string note = absl::StrCat(path_, "/notes/", name);
  if (!WriteFile(draft, text) || !RenameFile(draft, note)) RemoveFile(note);
}

Status Store::Remove(const std::vector<uint64_t>& ids) const {
  if (ids.empty()) return {};
  WriteNote(kLastIdNote, absl::StrCat(NextId() - 1));
  std::string orders;
  for (const uint64_t id : ids) absl::StrAppend(&orders, "delete ", kCheckpointRefs, id, "\n");
  RETURN_IF_ERROR(git_.Run({"update-ref", "--stdin"}, orders));
  return {};
}

Status Store::Compact() const {
  const std::vector<uint64_t> ids = Ids();
  // Each other note starts with the id that it speaks of.
  for (const FolderEntry& entry : ListFolder(path_ + "/notes")) {
    const uint64_t id = std::strtoull(ReadNote(entry.name).c_str(), nullptr, 10);
    if (entry.name != kLastIdNote && !std::ranges::binary_search(ids, id))
      RemoveFile(absl::StrCat(path_, "/notes/", entry.name));
  }
  if (!ids.empty()) {
    RETURN_IF_ERROR(git_.Run({"repack", "-a", "-d", "-q"}));
    return {};
  }
  // This needs no room, so it works on a full disk.
  for (const FolderEntry& entry : ListFolder(path_ + "/objects/pack"))
    RemoveFile(absl::StrCat(path_, "/objects/pack/", entry.name));
  return {};
}

Status Store::Trim(const CheckpointLimits& limits) const {
  const auto remove_oldest = [&](std::vector<uint64_t> ids, size_t count) {
    ids.resize(count);
    return Remove(ids);
  };
  const auto is_over = [&] {
    const StoreSize size = Size();
    return size.bytes > static_cast<uint64_t>(limits.total_mib) << 20 ||
           size.objects > static_cast<uint64_t>(limits.total_files);
  };
  const auto most = static_cast<size_t>(limits.count);
  if (const std::vector<uint64_t> ids = Ids(); ids.size() > most)
    RETURN_IF_ERROR(remove_oldest(ids, ids.size() - most));
  // To compact copies the whole store, so a quarter goes at a time.
  for (bool has_compacted = false; is_over(); has_compacted = true) {
    const std::vector<uint64_t> ids = Ids();
    if (ids.size() < 2 && has_compacted) break;
    RETURN_IF_ERROR(remove_oldest(ids, (ids.size() + 2) / 4));
    RETURN_IF_ERROR(Compact());
  }
  if (Size().packs > kMostPacks) RETURN_IF_ERROR(git_.Run({"repack", "-d", "-q", "--geometric=2"}));
  return {};
}

}  // namespace hookgate
