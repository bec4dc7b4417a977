#include "cli/store/census.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

namespace hookgate {
namespace {

class CensusTaker {
 public:
  CensusTaker(const Store& store, const Objects& objects) : store_(store), objects_(objects) {}

  Census Take() {
    std::vector<std::pair<std::string, std::vector<PackedObject>>> packs;
    for (const std::string& name : store_.Packs()) {
      Result<std::vector<PackedObject>> index =
          ReadPackIndex(absl::StrCat(store_.PackFolder(), "/", name));
      if (!index) continue;
      for (const PackedObject& object : *index) sizes_[object.id] = object.size;
      packs.emplace_back(name, std::move(*index));
    }
    for (const LargeFile& file : store_.LargeFiles()) unclaimed_.emplace(file.name, file);

    Census census;
    const std::map<uint64_t, ObjectId> commits = store_.Commits();
    for (auto each = commits.rbegin(); each != commits.rend(); ++each) {
      Holding& holding = census.holdings.emplace_back(Holding{each->first});
      if (!ClaimCommit(each->second, holding)) census.damaged.push_back(holding.id);
    }
    std::ranges::reverse(census.holdings);
    for (const auto& [name, file] : unclaimed_) census.spare_large.push_back(name);
    for (const auto& [name, objects] : packs) census.packs.push_back(UseOf(name, objects));
    return census;
  }

 private:
  // False if a newer checkpoint has it.
  bool Claim(const ObjectId& id, Holding& holding) {
    if (!claimed_.insert(id).second) return false;
    constexpr uint64_t kIndexBytes = 28;
    const auto size = sizes_.find(id);
    holding.bytes += size == sizes_.end() ? 0 : size->second + kIndexBytes;
    ++holding.objects;
    return true;
  }

  // These three say whether all is there.
  bool ClaimCommit(const ObjectId& id, Holding& holding) {
    Claim(id, holding);
    const Result<CommitParts> commit = objects_.ReadCommit(id);
    if (!commit) return false;
    if (const Result<Summary> summary = ReadSummary(holding.id, commit->message))
      holding.project = summary->projects.back();
    return ClaimTree(commit->tree, holding) && !holding.project.empty();
  }

  bool ClaimTree(const ObjectId& id, Holding& holding) {
    if (!Claim(id, holding)) return true;
    const Result<std::vector<TreeEntry>> entries = objects_.ReadTree(id);
    if (!entries) return false;
    bool is_whole = true;
    for (const TreeEntry& entry : *entries) {
      if (IsFolderMode(entry.mode)) {
        is_whole &= ClaimTree(entry.object, holding);
      } else if (entry.name == kAboutName) {
        is_whole &= ClaimLarge(entry.object, holding);
      } else if (Claim(entry.object, holding)) {
        is_whole &= objects_.Has(entry.object);
      }
    }
    return is_whole;
  }

  bool ClaimLarge(const ObjectId& about, Holding& holding) {
    Claim(about, holding);
    if (!read_abouts_.insert(about).second) return true;
    const Result<std::string> text = objects_.ReadBlob(about);
    const Result<std::vector<Remark>> remarks = text ? ReadRemarks(*text) : text.error();
    if (!remarks) return false;
    for (const Remark& remark : *remarks) {
      if (auto file = unclaimed_.extract(remark.large))
        holding.large.push_back(std::move(file.mapped()));
    }
    return true;
  }

  PackUse UseOf(const std::string& name, const std::vector<PackedObject>& objects) {
    PackUse use{name};
    for (const PackedObject& object : objects) {
      const bool is_needed = claimed_.erase(object.id) > 0;
      (is_needed ? use.needed_bytes : use.spare_bytes) += object.size;
      if (is_needed) use.needed.push_back(object);
    }
    return use;
  }

  const Store& store_;
  const Objects& objects_;
  absl::flat_hash_map<ObjectId, uint32_t> sizes_;
  absl::flat_hash_set<ObjectId> claimed_;
  absl::flat_hash_set<ObjectId> read_abouts_;
  absl::flat_hash_map<std::string, LargeFile> unclaimed_;
};

}  // namespace

Result<Census> TakeCensus(const Store& store) {
  const Result<const Objects*> objects = store.objects();
  if (!objects) return objects.error();
  return CensusTaker(store, **objects).Take();
}

}  // namespace hookgate
