#include "cli/undo/scan.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "base/hash.h"
#include "base/path.h"
#include "cli/undo/store.h"
#include "os/clock.h"
#include "os/folder.h"
#include "os/real_disk.h"

namespace hookgate {
namespace {

constexpr uint64_t kLargestIgnoredFile = uint64_t{8} << 20;

std::optional<DiskEntry> EntryOf(std::string path, const FileInfo& info, Time now) {
  using namespace std::chrono_literals;
  const uint32_t mode = ModeOf(info);
  if (mode == 0) return {};
  if (IsFolderMode(mode)) return DiskEntry{std::move(path), mode, 0, kFolderMode};
  // A later write within one tick of the file system's clock would leave the times as they are.
  const auto tick = info.changed.time_since_epoch() % 1s == 0s ? 2000ms : 20ms;
  const auto ticks = [](Time time) {
    return static_cast<uint64_t>(time.time_since_epoch().count());
  };
  uint64_t stamp = now - info.changed < tick ? ticks(now) : 0;
  for (const uint64_t part :
       {ticks(info.changed), ticks(info.modified), info.size, info.inode, uint64_t{mode}})
    stamp = Mix(stamp + part);
  return DiskEntry{std::move(path), mode, info.size, stamp};
}

struct Listing {
  std::string folder;
  std::vector<DiskEntry> entries{};
  Status status{};
};

void Fill(Listing& listing) {
  const Time now = Now();
  const std::string start = listing.folder == "/" ? "/" : listing.folder + "/";
  listing.status = ForEachEntry(listing.folder, [&](const char* name, const FileInfo& info) {
    if (std::optional<DiskEntry> entry = EntryOf(absl::StrCat(start, name), info, now))
      listing.entries.push_back(std::move(*entry));
  });
}

// It stops once it is far past `room`.
void FillAll(std::vector<Listing>& listings, size_t room) {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> found = 0;
  const auto work = [&] {
    for (size_t i = next++; i < listings.size() && found <= 2 * room; i = next++) {
      Fill(listings[i]);
      found += listings[i].entries.size();
    }
  };
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 <
         std::min<size_t>({listings.size() / 16, std::thread::hardware_concurrency(), 8}))
    helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
}

// Without git, or outside a repository, there are none.
absl::flat_hash_set<std::string> AskForIgnored(const std::string& root,
                                               const std::vector<std::string>& words,
                                               const std::string& input) {
  const Result<Git> git = Git::OfUser(root);
  const std::string output = git ? git->Try(words, input).Or({}).value_or("") : "";
  absl::flat_hash_set<std::string> paths;
  for (const std::string_view name : RecordsOf(output, '\0'))
    paths.insert(AbsolutePath(root, name));
  return paths;
}

}  // namespace

std::optional<DiskEntry> LookAt(const std::string& path) {
  const std::optional<FileInfo> info = TryInfoOf(path, Links::kDoNotFollow);
  return info ? EntryOf(path, *info, Now()) : std::nullopt;
}

Scanner::Scanner(TrackedFiles& tracked, size_t most_entries)
    : tracked_(tracked),
      room_(most_entries),
      skipped_{kRealDisk.Resolve(ParentPath(StorePath())), "/proc", "/sys", "/dev"} {}

Result<bool> Scanner::Walk(const DoomedPath& doomed, bool skips_unreadable,
                           std::vector<DiskEntry>& entries) {
  const std::string own_git = doomed.path + "/.git";
  std::vector<Listing> level = {{doomed.path}};
  while (!level.empty()) {
    FillAll(level, room_);
    size_t count = 0;
    for (const Listing& listing : level) count += listing.entries.size();
    if (count > 2 * room_) return false;
    for (Listing& listing : std::exchange(level, {})) {
      if (!listing.status && !skips_unreadable)
        return Error{
            absl::StrCat("cannot read ", listing.folder, ": ", listing.status.error().message)};
      for (DiskEntry& entry : listing.entries) {
        if (IsFolderMode(entry.mode)) {
          if (skipped_.contains(entry.path) || (!doomed.takes_own_git && entry.path == own_git) ||
              (!doomed.takes_output && tracked_.IsSpareOutput(entry.path)))
            continue;
          level.push_back({entry.path});
        }
        if (!skips_unreadable && !found_.insert(entry.path).second) continue;
        if (room_ == 0) return false;
        --room_;
        entries.push_back(std::move(entry));
      }
    }
  }
  return true;
}

Result<bool> Scanner::Add(const DoomedPath& doomed, std::vector<DiskEntry>& entries) {
  const std::optional<DiskEntry> root = LookAt(doomed.path);
  if (!root || std::ranges::any_of(skipped_, [&](const std::string& folder) {
        return PathWithin(folder, doomed.path) && !doomed.path.starts_with("/dev/shm/");
      }))
    return true;
  const bool is_new = found_.insert(doomed.path).second;
  if (is_new && room_ == 0) return false;
  if (is_new) {
    --room_;
    entries.push_back(*root);
  }
  return IsFolderMode(root->mode) && (is_new || doomed.takes_output)
             ? Walk(doomed, /*skips_unreadable=*/false, entries)
             : true;
}

Result<bool> Scanner::AddTree(const std::string& root, bool is_lean,
                              std::vector<DiskEntry>& entries) {
  if (is_lean)
    skipped_.merge(AskForIgnored(
        root, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"},
        ""));
  Result<bool> fits =
      Walk({.path = root, .takes_own_git = false}, /*skips_unreadable=*/true, entries);
  if (!fits || !*fits) return fits;
  std::string large;
  for (const DiskEntry& entry : entries) {
    // git refuses a path in a submodule, and then answers for no other.
    if (entry.size > kLargestIgnoredFile &&
        kRealDisk.FindAbove(ParentPath(entry.path), ".git") == kRealDisk.FindAbove(root, ".git"))
      large.append(entry.path).push_back('\0');
  }
  if (large.empty()) return true;
  const absl::flat_hash_set<std::string> ignored =
      AskForIgnored(root, {"check-ignore", "-z", "--stdin"}, large);
  std::erase_if(entries, [&](const DiskEntry& entry) { return ignored.contains(entry.path); });
  return true;
}

}  // namespace hookgate
