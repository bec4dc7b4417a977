#include "cli/save/snapshot.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "base/hash.h"
#include "base/text.h"

namespace hookgate {
namespace {

// Changes with the layout below, and with what counts as disposable.
constexpr std::string_view kNoteVersion = HOOKGATE_VERSION "/2";

// A note never leaves its machine, so it holds numbers as memory does.
class NoteWriter {
 public:
  explicit NoteWriter(std::string& text) : text_(text) {}

  template <typename... Values>
  void operator()(const Values&... values) {
    char bytes[(sizeof values + ...)];
    char* end = bytes;
    ((std::memcpy(end, &values, sizeof values), end += sizeof values), ...);
    text_.append(bytes, sizeof bytes);
  }
  void Text(std::string_view text) { text_.append(text).push_back('\0'); }

 private:
  std::string& text_;
};

// The store has checked that the note is whole.
class NoteReader {
 public:
  explicit NoteReader(std::string_view text) : rest_(text) {}

  bool is_done() const { return rest_.empty(); }

  template <typename... Values>
  void operator()(Values&... values) {
    if (rest_.size() < (sizeof values + ...)) return;
    ((std::memcpy(&values, rest_.data(), sizeof values), rest_.remove_prefix(sizeof values)), ...);
  }
  void Text(std::string& text) { text = TakeUntil(rest_, '\0'); }

 private:
  std::string_view rest_;
};

template <typename Io, typename AnyEntry>
void TransferEntry(Io& io, AnyEntry& entry) {
  io(entry.stamp, entry.size, entry.modified, entry.mode, entry.object, entry.keeping,
     entry.is_fresh, entry.is_unsteady);
  io.Text(entry.name);
}

uint64_t UnlistedBytesOf(const Folder& folder) {
  if (folder.kind != Folder::Kind::kHistory) return 0;
  uint64_t bytes = folder.unlisted_bytes;
  for (const DiskEntry& entry : folder.entries) {
    if (IsFolderMode(entry.mode) || entry.keeping != Keeping::kInGit) return 0;
    bytes += entry.size;
  }
  return bytes;
}

}  // namespace

bool DiskEntry::Update(const FileInfo& info, Time now) {
  using namespace std::chrono_literals;
  const auto ticks = [](Time time) {
    return static_cast<uint64_t>(time.time_since_epoch().count());
  };
  uint64_t new_stamp = 0;
  for (const uint64_t part : {ticks(info.changed), ticks(info.modified), info.size, info.inode,
                              uint64_t{info.permissions}})
    new_stamp = Mix(new_stamp + part);
  if (new_stamp == stamp && !is_fresh) return false;
  if (keeping != Keeping::kInGit && keeping != Keeping::kUndecided) object = {};
  keeping = Keeping::kUndecided;
  stamp = new_stamp;
  mode = ModeOf(info);
  size = IsFolderMode(mode) ? 0 : info.size;
  modified = info.modified;
  // A later write within one tick of the file system's clock would leave the times as they are.
  is_fresh = now - info.changed < (info.changed.time_since_epoch() % 1s == 0s ? 2000ms : 20ms);
  is_unsteady = false;
  return true;
}

DiskEntry* Folder::Find(std::string_view name) {
  const auto found = std::ranges::lower_bound(entries, name, {}, &DiskEntry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

std::string PathIn(std::string_view folder, std::string_view name) {
  return absl::StrCat(folder == "/" ? "" : folder, "/", name);
}

std::string NoteNameOf(std::string_view root) {
  return absl::StrCat(absl::Hex(Hash(root)), ".tree");
}

std::string NoteOf(const Snapshot& snapshot) {
  std::string text = absl::StrCat(snapshot.checkpoint, " ", kNoteVersion, "\n");
  size_t entries = 0;
  for (const auto& [path, folder] : snapshot.folders) entries += 2 + folder.entries.size();
  text.reserve(100 * entries);
  NoteWriter writer(text);
  writer.Text(snapshot.root);
  writer(snapshot.checkpoint, snapshot.checkpoint_tree, snapshot.checkpoint_owner,
         snapshot.ignore_stamp);
  for (const auto& [path, folder] : snapshot.folders) {
    writer.Text(path);
    TransferEntry(writer, folder.self);
    const uint64_t unlisted_bytes = UnlistedBytesOf(folder);
    const auto listed =
        std::span(folder.entries).first(unlisted_bytes > 0 ? 0 : folder.entries.size());
    writer(folder.kind, folder.about, unlisted_bytes, listed.size());
    for (const DiskEntry& entry : listed) TransferEntry(writer, entry);
  }
  return text;
}

Snapshot ReadSnapshot(std::string_view note, const std::string& root) {
  TakeUntil(note, ' ');
  if (TakeUntil(note, '\n') != kNoteVersion || TakeUntil(note, '\0') != root) return {.root = root};
  Snapshot snapshot{.root = root};
  NoteReader reader(note);
  reader(snapshot.checkpoint, snapshot.checkpoint_tree, snapshot.checkpoint_owner,
         snapshot.ignore_stamp);
  while (!reader.is_done()) {
    std::string path;
    reader.Text(path);
    Folder& folder = snapshot.folders.try_emplace(snapshot.folders.end(), std::move(path))->second;
    folder.is_changed = false;
    size_t count = 0;
    TransferEntry(reader, folder.self);
    reader(folder.kind, folder.about, folder.unlisted_bytes, count);
    folder.entries.resize(count);
    for (DiskEntry& entry : folder.entries) TransferEntry(reader, entry);
  }
  return snapshot;
}

}  // namespace hookgate
