#include "cli/save/writer.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/path.h"
#include "hook/spy_log.h"
#include "os/clock.h"

namespace hookgate {
namespace {

// It bounds the memory of a save, and what must be copied to free a part of a pack.
constexpr size_t kLargestPack = size_t{32} << 20;

// To ask the store takes half a millisecond at first. Below these, a second copy costs less, and
// the next merge of packs drops it.
constexpr size_t kBytesWorthAsking = 32 << 10;
constexpr size_t kObjectsWorthAsking = 32;

struct TreeLine {
  std::string key;  // Git sorts a folder as if its name ended in a slash.
  std::string_view mode;
  const ObjectId* object;
};

TreeLine LineFor(std::string name, uint32_t mode, const ObjectId& object) {
  if (IsFolderMode(mode)) return {std::move(name) + "/", "40000", &object};
  return {std::move(name),
          IsLinkMode(mode)     ? "120000"
          : (mode & 0100) != 0 ? "100755"
                               : "100644",
          &object};
}

std::string TreeOf(std::vector<TreeLine> lines) {
  std::ranges::sort(lines, {}, &TreeLine::key);
  std::string tree;
  for (const auto& [key, mode, object] : lines) {
    tree.append(mode).append(" ").append(key, 0, key.find('/')).push_back('\0');
    tree.append(reinterpret_cast<const char*>(object->data()), object->size());
  }
  return tree;
}

// Times and sizes are given only where they are needed, so that a folder's `%about` seldom changes.
void AddRemarkOn(const DiskEntry& entry, std::string& about) {
  const bool is_usual = IsFolderMode(entry.mode) || IsLinkMode(entry.mode) ||
                        IsAnyOf(entry.mode, kFileMode | 0644, kFileMode | 0755);
  if (entry.keeping == Keeping::kInGit && is_usual && !entry.is_unsteady) return;
  Remark remark{.name = entry.name,
                .keeping = entry.keeping,
                .mode = entry.mode,
                .is_unsteady = entry.is_unsteady};
  if (entry.keeping != Keeping::kInGit && !IsFolderMode(entry.mode)) {
    remark.size = entry.size;
    remark.modified = entry.modified;
  }
  if (IsLarge(entry.keeping)) remark.large = LargeName(entry.keeping, entry.object);
  AppendRemark(about, remark);
}

void CountEntries(const Snapshot& snapshot, Summary& summary) {
  for (const auto& [path, folder] : snapshot.folders) {
    if (IsAnyOf(folder.kind, Folder::Kind::kGit, Folder::Kind::kHistory)) continue;
    for (const DiskEntry& entry : folder.entries) {
      if (IsLeftOut(entry.keeping)) {
        summary.left_out += entry.keeping == Keeping::kDisposable ? 0 : 1;
      } else if (!IsFolderMode(entry.mode)) {
        ++summary.files;
      }
    }
  }
}

}  // namespace

CheckpointWriter::~CheckpointWriter() {
  for (const std::string& name : new_packs_) store_.RemovePack(name);
  for (const std::string& name : new_large_) RemoveFile(store_.LargePath(name));
}

Result<ObjectId> CheckpointWriter::AddObject(ObjectType type, std::string_view content,
                                             const ObjectId& known) {
  const ObjectId id = IdOf(type, content);
  if (id == known || !added_.insert(id).second) return id;
  if (content.size() >= kBytesWorthAsking || added_.size() >= kObjectsWorthAsking) {
    const Result<const Objects*> objects = store_.objects();
    if (objects && (*objects)->Has(id)) return id;
  }
  pack_.Add(id, type, content);
  if (pack_.size() >= kLargestPack) RETURN_IF_ERROR(WritePack());
  return id;
}

void CheckpointWriter::NoteLarge(const std::string& name, uint64_t bytes) {
  new_large_.push_back(name);
  growth_.bytes += bytes;
}

Status CheckpointWriter::WritePack() {
  constexpr uint64_t kIndexBytes = 1100;
  constexpr uint64_t kIndexBytesEach = 28;
  if (pack_.count() == 0) return {};
  store_.BeginChange();
  growth_.objects += pack_.count();
  growth_.bytes += pack_.size() + kIndexBytes + kIndexBytesEach * pack_.count();
  const Result<WrittenPack> written =
      pack_.WriteInto(store_.PackFolder(), /*must_outlast_power_loss=*/false);
  if (!written) return written.error();
  if (written->is_new) new_packs_.push_back(written->name);
  return {};
}

Status CheckpointWriter::WriteFolder(Folder& folder) {
  std::vector<TreeLine> lines;
  std::string about;
  if (folder.self.mode != 0) AppendRemark(about, {.name = ".", .mode = folder.self.mode});
  for (const DiskEntry& entry : folder.entries) {
    // One that is still undecided has gone since the scan.
    if (entry.keeping == Keeping::kUndecided) continue;
    if (entry.keeping == Keeping::kInGit)
      lines.push_back(LineFor(StoredName(entry.name), entry.mode, entry.object));
    AddRemarkOn(entry, about);
  }
  if (!about.empty()) {
    const Result<ObjectId> blob = AddObject(ObjectType::kBlob, about, folder.about);
    if (!blob) return blob.error();
    lines.push_back(LineFor(std::string(kAboutName), kFileMode, folder.about = *blob));
  }
  const Result<ObjectId> tree =
      AddObject(ObjectType::kTree, TreeOf(std::move(lines)), folder.self.object);
  if (!tree) return tree.error();
  folder.self.object = *tree;
  return {};
}

// From the inside out, and only those in or below which something has changed.
Status CheckpointWriter::WriteFolders(Snapshot& snapshot) {
  for (auto each = snapshot.folders.rbegin(); each != snapshot.folders.rend(); ++each) {
    auto& [path, folder] = *each;
    if (!folder.is_changed) continue;
    RETURN_IF_ERROR(WriteFolder(folder));
    if (path == "/") break;
    Folder& parent = snapshot.folders.find(ParentPath(path))->second;
    if (std::exchange(parent.Find(BaseName(path))->object, folder.self.object) !=
        folder.self.object)
      parent.is_changed = true;
  }
  return {};
}

Result<uint64_t> CheckpointWriter::WriteCommit(const ObjectId& tree, const Summary& summary) {
  const int64_t seconds =
      std::chrono::floor<std::chrono::seconds>(Now()).time_since_epoch().count();
  const std::string text = absl::StrFormat(
      "tree %s\nauthor hookgate <> %d +0000\ncommitter hookgate <> %d +0000\n\n%s\n", HexOf(tree),
      seconds, seconds, MessageOf(summary));
  const Result<ObjectId> commit = AddObject(ObjectType::kCommit, text, {});
  if (!commit) return commit.error();
  RETURN_IF_ERROR(WritePack());
  store_.BeginChange();
  Result<uint64_t> id = store_.AddCheckpoint(*commit);
  if (!id) return id;
  StoreTally& tally = store_.tally();
  tally.bytes += growth_.bytes;
  tally.objects += growth_.objects;
  tally.new_packs += new_packs_.size();
  return id;
}

Result<uint64_t> CheckpointWriter::Commit(std::span<Snapshot> snapshots, Summary summary,
                                          bool may_repeat) {
  std::vector<TreeLine> tops;
  for (Snapshot& snapshot : snapshots) {
    RETURN_IF_ERROR(WriteFolders(snapshot));
    const std::string name = snapshot.root.empty() ? "files"
                             : tops.empty()        ? "tree"
                                                   : absl::StrCat("tree-", tops.size());
    tops.push_back(LineFor(name, kFolderMode, snapshot.folders.begin()->second.self.object));
  }
  const Snapshot& first = snapshots.front();
  const Result<ObjectId> tree =
      AddObject(ObjectType::kTree, TreeOf(std::move(tops)), first.checkpoint_tree);
  if (!tree) return tree.error();
  uint64_t owner = summary.is_of_call ? Hash(summary.session, Hash(summary.harness)) : 0;
  const bool repeats = may_repeat && *tree == first.checkpoint_tree &&
                       (owner == 0 || owner == first.checkpoint_owner);
  if (repeats) owner = first.checkpoint_owner;
  if (!repeats) {
    AppendTime(summary.time, Now());
    for (const Snapshot& snapshot : snapshots) CountEntries(snapshot, summary);
  }
  Result<uint64_t> id = repeats ? first.checkpoint : WriteCommit(*tree, summary);
  if (!id) return id;
  new_packs_.clear();
  new_large_.clear();
  for (Snapshot& snapshot : snapshots) {
    const bool is_news =
        snapshot.checkpoint != *id || std::ranges::any_of(snapshot.folders, [](const auto& each) {
          return each.second.is_changed;
        });
    snapshot.checkpoint = *id;
    snapshot.checkpoint_tree = *tree;
    snapshot.checkpoint_owner = owner;
    if (is_news && !snapshot.root.empty())
      store_.WriteNote(NoteNameOf(snapshot.root), NoteOf(snapshot));
  }
  return id;
}

}  // namespace hookgate
