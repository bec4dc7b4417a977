#include "cli/save/scan.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <thread>
#include <utility>

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "hook/state.h"
#include "os/clock.h"
#include "os/folder.h"
#include "os/real_disk.h"
#include "rules/git/repository.h"

namespace hookgate {
namespace {

using FolderKind = Folder::Kind;

// A folder that is entered watches itself. A file of history may be touched, but never changes.
bool NeedsLook(const DiskEntry& entry) {
  return entry.keeping != Keeping::kShared &&
         !(IsFolderMode(entry.mode) && entry.keeping == Keeping::kInGit);
}

// A lock that came back would stop git, and a draft is nobody's work.
bool IsPassing(std::string_view name, FolderKind kind) {
  return IsAnyOf(kind, FolderKind::kGit, FolderKind::kHistory) &&
         (name.ends_with(".lock") || name.starts_with("tmp_"));
}

// Sets `folder.self.keeping`. What is known of an entry that has not changed stays.
void List(const std::string& path, Folder& folder, size_t room) {
  const Time now = Now();
  std::vector<DiskEntry> entries;
  const Status listed = ForEachEntry(path, [&](const char* name, const FileInfo& info) {
    if (ModeOf(info) == 0 || IsPassing(name, folder.kind)) return true;
    const DiskEntry* known = folder.Find(name);
    const bool is_known =
        known != nullptr && IsFolderMode(known->mode) == (info.type == FileType::kFolder);
    DiskEntry& entry = entries.emplace_back(is_known ? *known : DiskEntry{name});
    if (NeedsLook(entry) && entry.Update(info, now)) folder.is_changed = true;
    return entries.size() <= room;
  });
  if (std::exchange(folder.unlisted_bytes, 0) > 0 || entries.size() != folder.entries.size())
    folder.is_changed = true;
  std::ranges::sort(entries, {}, &DiskEntry::name);
  folder.entries = std::move(entries);
  folder.self.keeping = !listed                        ? Keeping::kUnreadable
                        : folder.entries.size() > room ? Keeping::kTooMany
                                                       : Keeping::kInGit;
}

// While a folder's own stamp is the same, so are the names in it.
void Refresh(const std::string& path, Folder& folder, size_t room) {
  const Time now = Now();
  const Result<File> opened = OpenFolder(path);
  const Result<FileInfo> own = opened ? InfoOf(*opened) : opened.error();
  if (!own) {
    folder.self.keeping = Keeping::kUnreadable;
    return;
  }
  const uint32_t mode = folder.self.mode;
  if (folder.self.Update(*own, now)) {
    folder.is_changed = folder.is_changed || folder.self.mode != mode;
    return List(path, folder, room);
  }
  if (folder.kind == FolderKind::kHistory) return;
  for (DiskEntry& entry : folder.entries) {
    if (!NeedsLook(entry)) continue;
    const std::optional<FileInfo> info = InfoIn(*opened, entry.name.c_str());
    if (!info || ModeOf(*info) == 0) return List(path, folder, room);
    if (entry.Update(*info, now)) folder.is_changed = true;
  }
}

// This is nearly all that an unchanged project costs, so it uses several cores.
void RefreshAllButHistory(Snapshot& snapshot, size_t room) {
  constexpr size_t kEntriesPerThread = 300;
  constexpr size_t kMostThreads = 8;
  std::vector<std::pair<const std::string, Folder>*> folders;
  size_t entries = 0;
  for (auto& each : snapshot.folders) {
    if (each.second.self.mode == 0 || each.second.kind == FolderKind::kHistory) continue;
    folders.push_back(&each);
    entries += each.second.entries.size();
  }
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < folders.size(); i = next++)
      Refresh(folders[i]->first, folders[i]->second, room);
  };
  const size_t threads = std::min<size_t>(
      {entries / kEntriesPerThread, std::thread::hardware_concurrency(), kMostThreads});
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < threads) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
}

// Of what tells whether a folder is ignored, and whether it holds tracked files.
uint64_t IgnoreStampOf(Snapshot& snapshot, const Disposables& disposables) {
  uint64_t stamp = 0;
  for (auto& [path, folder] : snapshot.folders) {
    if (folder.kind == FolderKind::kHistory) continue;
    const bool is_of_git = folder.kind == FolderKind::kGit;
    for (const char* name : {is_of_git ? "index" : ".gitignore", is_of_git ? "exclude" : ".git"}) {
      const DiskEntry* entry = folder.Find(name);
      if (entry != nullptr && !IsFolderMode(entry->mode)) stamp = Mix(stamp + entry->stamp);
    }
  }
  std::vector<std::string> outside = {disposables.home() + "/.config/git/ignore"};
  if (!snapshot.folders.contains(PathIn(snapshot.root, ".git"))) {
    if (const auto repository = git::FindRepository(snapshot.root, kRealDisk)) {
      outside.push_back(repository->own_folder + "/index");
      outside.push_back(repository->checkout + "/.gitignore");
    }
  }
  for (const std::string& path : outside) {
    if (const std::optional<FileInfo> info = TryInfoOf(path))
      stamp = Mix(stamp + static_cast<uint64_t>(info->changed.time_since_epoch().count()));
  }
  return stamp;
}

bool IsGitFolder(Folder& folder) {
  return folder.Find("HEAD") != nullptr && folder.Find("objects") != nullptr &&
         folder.Find("refs") != nullptr;
}

// Builds a snapshot from the top down, out of the folders of an earlier one where it has them.
class Walk {
 public:
  Walk(Snapshot earlier, const ScanLimits& limits, Disposables& disposables)
      : earlier_(std::move(earlier)), limits_(limits), disposables_(disposables) {
    RefreshAllButHistory(earlier_, limits.entries);
    has_new_ignores_ =
        !earlier_.folders.empty() && IgnoreStampOf(earlier_, disposables) != earlier_.ignore_stamp;
    has_git_changed_ = std::ranges::any_of(earlier_.folders, [](const auto& each) {
      return each.second.kind == FolderKind::kGit && each.second.is_changed;
    });
  }

  // A path must come after the folders above it.
  void Add(const PathToScan& given) {
    const std::optional<FileInfo> info = TryInfoOf(given.path, Links::kDoNotFollow);
    if (!info || ModeOf(*info) == 0 || given.path == "/" || IsOutOfBounds(given.path)) return;
    if (IsBelowScanned(given.path)) return;
    Folder& parent = WayTo(ParentPath(given.path));
    DiskEntry& entry = EntryIn(parent, BaseName(given.path));
    if (NeedsLook(entry)) entry.Update(*info, Now());
    if (!IsFolderMode(entry.mode)) return;
    takes_disposable_ = given.takes_disposable;
    Enter({&parent, &entry, given.path, FolderKind::kWork});
    while (!queue_.empty()) Enter(queue_.extract(queue_.begin()).mapped());
  }

  Snapshot Finish() {
    Snapshot snapshot = std::move(earlier_);
    snapshot.folders = std::move(folders_);
    if (!snapshot.root.empty()) snapshot.ignore_stamp = IgnoreStampOf(snapshot, disposables_);
    return snapshot;
  }

 private:
  struct Pending {
    Folder* parent;
    DiskEntry* entry;
    std::string path;
    FolderKind kind;
  };

  bool IsOutOfBounds(std::string_view path) const {
    return (!state_.empty() && PathWithin(state_, path)) || PathWithin("/proc", path) ||
           PathWithin("/sys", path);
  }

  bool IsBelowScanned(std::string_view path) const {
    while (path != "/") {
      path = ParentPath(path);
      if (const auto found = folders_.find(path); found != folders_.end())
        return found->second.self.mode != 0;
    }
    return false;
  }

  static DiskEntry& EntryIn(Folder& folder, std::string_view name) {
    if (DiskEntry* entry = folder.Find(name)) return *entry;
    folder.is_changed = true;
    return *folder.entries.insert(
        std::ranges::lower_bound(folder.entries, name, {}, &DiskEntry::name),
        DiskEntry{std::string(name)});
  }

  Folder& WayTo(std::string_view path) {
    if (const auto found = folders_.find(path); found != folders_.end()) return found->second;
    if (path != "/") {
      Folder& parent = WayTo(ParentPath(path));
      DiskEntry& entry = EntryIn(parent, BaseName(path));
      entry.mode = kFolderMode;
      Decide(parent, entry, Keeping::kInGit);
    }
    auto known = earlier_.folders.extract(std::string(path));
    return known ? folders_.insert(std::move(known)).position->second : folders_[std::string(path)];
  }

  static void Decide(Folder& parent, DiskEntry& entry, Keeping keeping) {
    if (std::exchange(entry.keeping, keeping) != keeping) parent.is_changed = true;
  }

  void Enter(const Pending& pending) {
    const auto& [parent, entry, path, kind] = pending;
    size_t& used = kind == FolderKind::kHistory ? history_entries_ : entries_;
    const size_t room = limits_.entries - used;
    auto known = earlier_.folders.extract(path);
    const bool is_hopeless =
        room == 0 || (entry->keeping == Keeping::kTooMany && entry->size > room) ||
        (!known && parent->self.mode != 0 && std::chrono::steady_clock::now() > limits_.deadline);
    if (!known && is_hopeless) return Decide(*parent, *entry, Keeping::kTooMany);
    Folder folder = known ? std::move(known.mapped()) : Folder{.kind = kind};
    if (folder.kind == FolderKind::kHistory && kind != folder.kind) folder = {.kind = kind};
    if (folder.self.mode == 0 || (kind == FolderKind::kHistory && has_git_changed_))
      Refresh(path, folder, room);
    if (folder.entries.size() > room) folder.self.keeping = Keeping::kTooMany;
    Decide(*parent, *entry, folder.self.keeping);
    if (folder.self.keeping == Keeping::kTooMany) entry->size = folder.entries.size();
    if (folder.self.keeping != Keeping::kInGit) return;
    used += folder.entries.size();
    folder.kind = kind;
    if (IsGitFolder(folder)) {
      folder.kind = FolderKind::kGit;
      std::erase_if(folder.entries,
                    [](const DiskEntry& each) { return IsPassing(each.name, FolderKind::kGit); });
    }
    QueueSubfolders(path, folders_[path] = std::move(folder));
  }

  void QueueSubfolders(const std::string& path, Folder& folder) {
    for (DiskEntry& entry : folder.entries) {
      if (!IsFolderMode(entry.mode)) continue;
      std::string inner = PathIn(path, entry.name);
      const auto found = earlier_.folders.find(inner);
      Folder* known = found == earlier_.folders.end() ? nullptr : &found->second;
      if (IsDisposable(inner, entry, known, folder.kind)) {
        Decide(folder, entry, Keeping::kDisposable);
        continue;
      }
      const FolderKind kind = KindOf(inner, entry, known, folder);
      queue_.emplace(std::max(kind, FolderKind::kGit),
                     Pending{&folder, &entry, std::move(inner), kind});
    }
  }

  // To ask git takes a millisecond, so an earlier answer stands while nothing speaks against it.
  bool IsDisposable(const std::string& path, const DiskEntry& entry, Folder* known,
                    FolderKind above) {
    if (IsOutOfBounds(path)) return true;
    if (takes_disposable_ || IsAnyOf(above, FolderKind::kGit, FolderKind::kHistory)) return false;
    if (known == nullptr && entry.keeping != Keeping::kUndecided && !has_new_ignores_)
      return entry.keeping == Keeping::kDisposable;
    if (known != nullptr) {
      const auto has_new = [&](const char* mark) {
        const DiskEntry* file = known->Find(mark);
        return file != nullptr && (has_new_ignores_ || file->keeping == Keeping::kUndecided);
      };
      if (!(has_new_ignores_ && IsBuildOutput(entry.name)) &&
          std::ranges::none_of(kDisposableMarks, has_new))
        return false;
    }
    return disposables_.IsDisposable(path);
  }

  FolderKind KindOf(const std::string& path, const DiskEntry& entry, const Folder* known,
                    Folder& parent) {
    if (parent.kind == FolderKind::kGit && IsOneOf(entry.name, "objects lfs") &&
        IsGitFolder(parent))
      return FolderKind::kHistory;
    if (parent.kind != FolderKind::kWork) return parent.kind;
    if (known != nullptr)
      return known->kind == FolderKind::kIgnored ? FolderKind::kIgnored : FolderKind::kWork;
    const bool is_ignored = entry.keeping == Keeping::kTooMany ||
                            (entry.name != ".git" && disposables_.IsIgnored(path));
    return is_ignored ? FolderKind::kIgnored : FolderKind::kWork;
  }

  Snapshot earlier_;
  const ScanLimits& limits_;
  Disposables& disposables_;
  const std::string state_ = StatePath().empty() ? "" : kRealDisk.Resolve(StatePath());
  bool has_new_ignores_ = false;
  bool has_git_changed_ = false;  // Else no object that matters is new.
  bool takes_disposable_ = false;
  std::map<std::string, Folder, std::less<>> folders_;
  // Work and git's folder share the first turn. Within a turn, the shallow come first.
  std::multimap<FolderKind, Pending> queue_;
  size_t entries_ = 0;
  size_t history_entries_ = 0;
};

}  // namespace

Snapshot ScanTree(Snapshot earlier, const ScanLimits& limits, Disposables& disposables) {
  const std::string root = earlier.root;
  Walk walk(std::move(earlier), limits, disposables);
  walk.Add({root});
  return walk.Finish();
}

Snapshot ScanPaths(std::vector<PathToScan> paths, const ScanLimits& limits,
                   Disposables& disposables) {
  // Of two entries for one path, the wider comes first.
  std::ranges::sort(paths, {}, [](const PathToScan& each) {
    return std::pair(std::string_view(each.path), !each.takes_disposable);
  });
  const auto is_same = [](const PathToScan& a, const PathToScan& b) { return a.path == b.path; };
  paths.erase(std::unique(paths.begin(), paths.end(), is_same), paths.end());
  Walk walk({}, limits, disposables);
  for (const PathToScan& path : paths) walk.Add(path);
  return walk.Finish();
}

}  // namespace hookgate
