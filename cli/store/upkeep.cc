#include "cli/store/upkeep.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>

#include "cli/store/journal.h"
#include "os/folder.h"

namespace hookgate {
namespace {

constexpr uint64_t kPacksToMerge = 32;
// A pack that one call has written for a few changes is below both.
constexpr size_t kFewObjects = 128;
constexpr uint64_t kFewBytes = 1 << 20;

uint64_t MostBytes(const CheckpointLimits& limits) {
  return static_cast<uint64_t>(limits.total_mib) << 20;
}

bool IsPastSize(const StoreTally& tally, const CheckpointLimits& limits) {
  return tally.bytes > MostBytes(limits) ||
         tally.objects > static_cast<uint64_t>(limits.total_files);
}

// One project's part of the store, by one measure.
struct Share {
  uint64_t weight = 0;
  std::deque<std::pair<std::string, uint64_t>> large;     // Names and weights.
  std::deque<std::pair<uint64_t, uint64_t>> checkpoints;  // Ids and weights.
};

enum class Measure : uint8_t { kBytes, kObjects, kCheckpoints };

// Once the total is past `limit`, evicts until it is within `goal`.
void EvictBy(Measure measure, uint64_t limit, uint64_t goal, const std::vector<Holding>& holdings,
             Eviction& eviction) {
  std::map<std::string, Share> shares;
  uint64_t total = 0;
  for (const Holding& holding : holdings) {
    if (std::ranges::count(eviction.checkpoints, holding.id) > 0) continue;
    Share& share = shares[holding.project];
    const bool may_go = &holding != &holdings.back();
    uint64_t weight = measure == Measure::kBytes     ? holding.bytes
                      : measure == Measure::kObjects ? holding.objects
                                                     : 1;
    // A checkpoint that went would take its large files along, grace or not.
    const bool has_grace = std::ranges::any_of(
        holding.large, [](const LargeFile& file) { return file.has_grace && file.bytes > 0; });
    if (may_go && !has_grace) share.checkpoints.emplace_back(holding.id, weight);
    for (const LargeFile& file : holding.large) {
      if (measure != Measure::kBytes || file.has_grace || file.bytes == 0) continue;
      if (may_go) share.large.emplace_back(file.name, file.bytes);
      weight += file.bytes;
    }
    share.weight += weight;
    total += weight;
  }
  if (total <= limit) return;
  const uint64_t fair = goal / shares.size();
  while (total > goal) {
    Share* heaviest = nullptr;
    for (auto& [project, share] : shares) {
      const bool can_give =
          share.weight > fair && !(share.large.empty() && share.checkpoints.empty());
      if (can_give && (heaviest == nullptr || share.weight > heaviest->weight)) heaviest = &share;
    }
    if (heaviest == nullptr) return;
    const auto give = [&](auto& from, auto& to) {
      to.push_back(from.front().first);
      heaviest->weight -= from.front().second;
      total -= from.front().second;
      from.pop_front();
    };
    if (heaviest->large.empty()) {
      give(heaviest->checkpoints, eviction.checkpoints);
    } else {
      give(heaviest->large, eviction.large);
    }
  }
}

Status ReplaceWithDeltas(Store& store, const std::vector<std::string>& packs,
                         const std::vector<ObjectId>& ids) {
  const Result<const Objects*> objects = store.objects();
  const Result<std::string> made =
      objects ? (*objects)->PackWithDeltas(ids, store.PackFolder()) : objects.error();
  if (!made) return made.error();
  for (const std::string& pack : packs) {
    if (pack != *made) store.RemovePack(pack);
  }
  store.ForgetObjects();
  return {};
}

// Versions of one file or folder then take little more room than one.
Status MergeSmallPacks(Store& store) {
  std::vector<std::string> packs;
  std::vector<ObjectId> ids;
  for (const std::string& name : store.Packs()) {
    const std::string pack = absl::StrCat(store.PackFolder(), "/", name);
    if (packs.size() == 2 * kPacksToMerge || InfoOf(pack + ".pack").Or({}).size >= kFewBytes)
      continue;
    const Result<std::vector<PackedObject>> objects = ReadPackIndex(pack);
    if (!objects || objects->size() >= kFewObjects) continue;
    packs.push_back(name);
    for (const PackedObject& object : *objects) ids.push_back(object.id);
  }
  return packs.size() < 2 ? Status() : ReplaceWithDeltas(store, packs, ids);
}

Status Rewrite(Store& store, const PackUse& use) {
  const Result<std::string> old =
      ReadUpTo(absl::StrCat(store.PackFolder(), "/", use.name, ".pack"), INT32_MAX);
  if (!old) return old.error();
  const auto packed = [&](const PackedObject& object) {
    return std::string_view(*old).substr(object.offset, object.size);
  };
  if (std::ranges::any_of(use.needed, IsDelta, packed)) {
    std::vector<ObjectId> ids(use.needed.size());
    std::ranges::transform(use.needed, ids.begin(), &PackedObject::id);
    return ReplaceWithDeltas(store, {use.name}, ids);
  }
  PackWriter writer;
  for (const PackedObject& object : use.needed) writer.AddPacked(object.id, packed(object));
  RETURN_IF_ERROR(writer.WriteInto(store.PackFolder(), /*must_outlast_power_loss=*/true));
  store.RemovePack(use.name);
  return {};
}

void RemoveStaleNotes(const Store& store) {
  const std::string folder = store.path() + "/notes/";
  for (const FolderEntry& entry : ListFolder(folder)) {
    if (!entry.name.ends_with(".tree") && !entry.name.ends_with(".last")) continue;
    // Such a note starts with the id of its checkpoint.
    if (!store.Has(std::strtoull(store.ReadNote(entry.name).c_str(), nullptr, 10)))
      RemoveFile(folder + entry.name);
  }
}

Status Evict(Store& store, const CheckpointLimits& limits) {
  store.ForgetObjects();
  const Result<Census> census = TakeCensus(store);
  if (!census) return census.error();
  const Eviction eviction = ChooseEviction(census->holdings, limits);
  for (const std::string& name : eviction.large) RemoveFile(store.LargePath(name));
  return store.RemoveCheckpoints(eviction.checkpoints);
}

}  // namespace

Eviction ChooseEviction(const std::vector<Holding>& holdings, const CheckpointLimits& limits) {
  Eviction eviction;
  // Each goal is below its limit, so that the next save need not evict again. Space is also evicted
  // just short of its limit, or what no checkpoint needs would soon push it over once more.
  const auto count = static_cast<uint64_t>(limits.count);
  const uint64_t bytes = MostBytes(limits);
  const auto objects = static_cast<uint64_t>(limits.total_files);
  EvictBy(Measure::kCheckpoints, count, count - count / 50, holdings, eviction);
  EvictBy(Measure::kBytes, bytes / 10 * 9, bytes / 5 * 4, holdings, eviction);
  EvictBy(Measure::kObjects, objects / 10 * 9, objects / 5 * 4, holdings, eviction);
  return eviction;
}

Result<uint64_t> Compact(Store& store) {
  store.BeginChange();
  store.ForgetObjects();
  Result<Census> census = TakeCensus(store);
  if (!census) return census.error();
  RemoveStaleNotes(store);
  TrimJournal(store).IgnoreError();
  for (const std::string& name : census->spare_large) RemoveFile(store.LargePath(name));
  std::ranges::sort(census->packs, {}, &PackUse::needed_bytes);
  uint64_t left = 0;
  for (const PackUse& use : census->packs) {
    if (use.spare_bytes == 0) continue;
    if (use.needed.empty()) {
      store.RemovePack(use.name);
      continue;
    }
    // Without its bases, a delta takes more room than it did.
    const uint64_t room = 2 * (use.needed_bytes + use.spare_bytes) + kFewBytes;
    if (RoomToWrite(store.path()).Or(0) < room || !Rewrite(store, use)) left += use.spare_bytes;
  }
  store.ForgetObjects();
  store.tally().removed = 0;
  store.tally() = store.Recount();
  return left;
}

Status KeepUp(Store& store, const CheckpointLimits& limits) {
  StoreTally& tally = store.tally();
  const auto most = static_cast<uint64_t>(limits.count);
  if (tally.new_packs < kPacksToMerge && tally.checkpoints <= most && !IsPastSize(tally, limits))
    return {};
  store.BeginChange();
  store.ForgetObjects();
  if (tally.new_packs >= kPacksToMerge) {
    MergeSmallPacks(store).IgnoreError();
    tally.new_packs = 0;
  }
  tally = store.Recount();
  const bool is_past_size = IsPastSize(tally, limits);
  if (tally.checkpoints <= most && !is_past_size) return {};
  RETURN_IF_ERROR(Evict(store, limits));
  if (is_past_size || tally.removed >= most / 4) RETURN_IF_ERROR(Compact(store));
  tally = store.Recount();
  return {};
}

}  // namespace hookgate
