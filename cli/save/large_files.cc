#include "cli/save/large_files.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstring>

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/edit/copies.h"

namespace hookgate {
namespace {

constexpr std::string_view kLinksNote = "links";

ObjectId KeyOf(uint64_t first, uint64_t second) {
  ObjectId key{};
  std::memcpy(key.data(), &first, sizeof first);
  std::memcpy(key.data() + sizeof first, &second, sizeof second);
  return key;
}

int64_t SecondsNow() {
  return std::chrono::floor<std::chrono::seconds>(Now()).time_since_epoch().count();
}

bool IsSameFile(const FileInfo& a, const FileInfo& b) {
  return a.device == b.device && a.inode == b.inode;
}

}  // namespace

Result<LargeCopy> CopyLarge(const File& file, uint64_t size, CheckpointWriter& writer) {
  Store& store = writer.store();
  store.BeginChange();
  const std::string draft = store.path() + "/tmp_large";
  const Result<File> copy = CreatePrivateFile(draft);
  if (!copy) return copy.error();
  std::string buffer(size_t{256} << 10, '\0');
  uint64_t hash = 0;
  uint64_t copied = 0;
  Status status;
  while (copied < size && status) {
    const size_t count =
        ReadSome(file, std::span(buffer).first(std::min<uint64_t>(buffer.size(), size - copied)))
            .Or(0);
    if (count == 0) break;
    hash = Hash({buffer.data(), count}, hash);
    copied += count;
    status = WriteAll(*copy, {buffer.data(), count});
  }
  const ObjectId key = KeyOf(hash, copied);
  const std::string name = LargeName(Keeping::kCopied, key);
  const std::optional<FileInfo> earlier = TryInfoOf(store.LargePath(name));
  if (status && !(earlier && earlier->size == copied)) {
    if (!RenameFile(draft, store.LargePath(name))) status = Error{"a copy cannot be renamed"};
    if (status && !earlier) writer.NoteLarge(name, copied);
  }
  RemoveFile(draft);
  if (!status) return status.error();
  return LargeCopy{key, copied};
}

std::optional<ObjectId> CloneLarge(const File& file, const FileInfo& info,
                                   CheckpointWriter& writer) {
  const ObjectId key = KeyOf(Mix(info.inode) + info.device,
                             static_cast<uint64_t>(info.changed.time_since_epoch().count()));
  const std::string name = LargeName(Keeping::kLinked, key);
  const std::string path = writer.store().LargePath(name);
  if (Exists(path)) return key;
  writer.store().BeginChange();
  const std::string draft = writer.store().path() + "/tmp_large";
  const Result<File> clone = MakeClone(file, draft) ? OpenToRead(draft) : Error();
  if (!clone || !SetModified(*clone, info.modified) || !RenameFile(draft, path)) return {};
  writer.NoteLarge(name, 0);
  return key;
}

std::optional<ObjectId> LinkLarge(const std::string& path, const FileInfo& info, Keeping keeping,
                                  CheckpointWriter& writer) {
  // While the link lasts, no other file can get this inode. Git sets the times of its packs anew.
  const int64_t time = keeping == Keeping::kShared ? 0 : info.modified.time_since_epoch().count();
  const ObjectId key =
      KeyOf(Mix(info.inode) + info.device, Mix(info.size) + static_cast<uint64_t>(time));
  const std::string name = LargeName(keeping, key);
  const std::string link = writer.store().LargePath(name);
  if (MakeHardLink(path, link)) {
    writer.NoteLarge(name, 0);
    return key;
  }
  const std::optional<FileInfo> earlier = TryInfoOf(link);
  return earlier && IsSameFile(*earlier, info) ? std::optional(key) : std::nullopt;
}

// The note has "NAME SECONDS PATH\0" for each.
LinkWatch::LinkWatch(const Store& store) : store_(store) {
  const std::string note = store.ReadNote(kLinksNote);
  for (std::string_view record : absl::StrSplit(note, '\0', absl::SkipEmpty())) {
    Link link{std::string(TakeUntil(record, ' ')), 0, ""};
    if (!absl::SimpleAtoi(TakeUntil(record, ' '), &link.seconds)) continue;
    link.path = record;
    links_.push_back(std::move(link));
  }
}

void LinkWatch::Release(std::string_view command) {
  constexpr int64_t kPatienceSeconds = 3600;
  // A call that came again has a second record, and the later one counts.
  absl::flat_hash_map<std::string, int64_t> latest;
  for (const Link& link : links_) latest[link.name] = link.seconds;
  const size_t ended = std::erase_if(links_, [&](const Link& link) {
    if (link.seconds < latest[link.name]) return true;
    const std::optional<FileInfo> ours = TryInfoOf(store_.LargePath(link.name));
    const std::optional<FileInfo> theirs = TryInfoOf(link.path, Links::kDoNotFollow);
    if (!ours || !theirs || !IsSameFile(*ours, *theirs)) return true;
    if (SecondsNow() - link.seconds < kPatienceSeconds &&
        !absl::StrContains(command, BaseName(link.path)))
      return false;
    return RemoveFile(store_.LargePath(link.name));
  });
  is_changed_ = is_changed_ || ended > 0;
}

void LinkWatch::Add(const std::string& path, const ObjectId& key) {
  links_.push_back({LargeName(Keeping::kLinked, key), SecondsNow(), path});
  is_changed_ = true;
}

void LinkWatch::Keep() const {
  if (!is_changed_) return;
  std::string note;
  for (const Link& link : links_)
    absl::StrAppend(&note, link.name, " ", link.seconds, " ", link.path, std::string_view("\0", 1));
  store_.WriteNote(kLinksNote, note);
}

}  // namespace hookgate
