#include "cli/store/reader.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <cstdlib>

#include "base/path.h"
#include "base/text.h"
#include "os/memory.h"

namespace hookgate {
namespace {

using ItemsByPath = std::map<std::string, SavedItem>;

class ItemReader {
 public:
  ItemReader(const Store& store, const Objects& objects) : store_(store), objects_(objects) {}

  Result<SavedItems> Read(const ObjectId& commit) {
    const Result<CommitParts> parts = objects_.ReadCommit(commit);
    const Result<std::vector<TreeEntry>> tops =
        parts ? objects_.ReadTree(parts->tree) : parts.error();
    if (!tops) return tops.error();
    ItemsByPath all, staged;
    SavedItems items;
    for (const TreeEntry& top : *tops) {
      if (top.name == "files" || top.name.starts_with("tree"))
        RETURN_IF_ERROR(AddFolder("", top.object, all));
      if (top.name == "staged") RETURN_IF_ERROR(AddFolder("", top.object, staged));
    }
    for (const TreeEntry& top : *tops) {
      if (top.name == "modes") RETURN_IF_ERROR(AddModes(top.object, all));
      if (top.name == "packs") RETURN_IF_ERROR(AddPacks(top.object, items));
    }
    for (auto& [path, item] : all) {
      if (path != AbsolutePath("/", path)) return Error{"it names " + path};
      (IsLeftOut(item.keeping) ? items.left_out : items.files).push_back(std::move(item));
    }
    for (auto& [path, item] : staged) items.staged.push_back(std::move(item));
    return items;
  }

 private:
  // What one part of the checkpoint has left out, another may hold.
  static void Add(SavedItem item, ItemsByPath& items) {
    const auto [entry, is_new] = items.try_emplace(item.path, item);
    if (!is_new && IsLeftOut(entry->second.keeping)) entry->second = std::move(item);
  }

  Status AddFolder(const std::string& folder, const ObjectId& tree, ItemsByPath& items) {
    const Result<std::vector<TreeEntry>> entries = objects_.ReadTree(tree);
    if (!entries) return entries.error();
    const TreeEntry* about = nullptr;
    for (const TreeEntry& entry : *entries) {
      const std::string path = absl::StrCat(folder, "/", RealName(entry.name));
      if (entry.name == kAboutName) {
        about = &entry;
      } else if (IsFolderMode(entry.mode)) {
        RETURN_IF_ERROR(AddFolder(path, entry.object, items));
      } else {
        const Result<uint64_t> size = objects_.SizeOf(entry.object);
        if (!size) return size.error();
        Add({.path = path, .mode = entry.mode, .object = entry.object, .size = *size}, items);
      }
    }
    return about == nullptr ? Status() : AddRemarks(folder, about->object, items);
  }

  Status AddRemarks(const std::string& folder, const ObjectId& about, ItemsByPath& items) {
    const Result<std::string> text = objects_.ReadBlob(about);
    const Result<std::vector<Remark>> remarks = text ? ReadRemarks(*text) : text.error();
    if (!remarks) return remarks.error();
    for (const Remark& remark : *remarks) {
      const std::string path = remark.name != "." ? absl::StrCat(folder, "/", remark.name)
                               : folder.empty()   ? "/"
                                                  : folder;
      if (remark.keeping != Keeping::kInGit || IsFolderMode(remark.mode)) {
        const bool is_dropped = IsLarge(remark.keeping) && !IsStillKept(remark);
        Add({path,
             remark.mode,
             is_dropped ? Keeping::kDropped : remark.keeping,
             {},
             remark.large,
             remark.size,
             remark.modified,
             remark.is_unsteady},
            items);
      } else if (const auto item = items.find(path); item != items.end()) {
        item->second.mode = remark.mode;
        item->second.is_unsteady = remark.is_unsteady;
      }
    }
    return {};
  }

  // If a call left a linked file in place after all, a later write has changed both.
  bool IsStillKept(const Remark& remark) const {
    const std::optional<FileInfo> info = TryInfoOf(store_.LargePath(remark.large));
    return info && info->size == remark.size &&
           (remark.keeping != Keeping::kLinked || info->modified == remark.modified);
  }

  Status AddModes(const ObjectId& modes, ItemsByPath& items) {
    const Result<std::string> text = objects_.ReadBlob(modes);
    if (!text) return text.error();
    for (std::string_view line : absl::StrSplit(*text, '\0', absl::SkipEmpty())) {
      const auto mode = static_cast<uint32_t>(
          std::strtoul(std::string(TakeUntil(line, ' ')).c_str(), nullptr, 8));
      const std::string path(line);
      if (IsFolderMode(mode)) {
        Add({path, mode}, items);
      } else if (items.contains(path)) {
        items[path].mode = mode;
      }
    }
    return {};
  }

  Status AddPacks(const ObjectId& tree, SavedItems& items) {
    const Result<std::vector<TreeEntry>> entries = objects_.ReadTree(tree);
    if (!entries) return entries.error();
    for (const TreeEntry& entry : *entries) items.packs[entry.name] = entry.object;
    return {};
  }

  const Store& store_;
  const Objects& objects_;
};

}  // namespace

Result<SavedItems> ReadItems(const Store& store, uint64_t id) {
  const Result<const Objects*> objects = store.objects();
  Result<SavedItems> items =
      objects ? ItemReader(store, **objects).Read(store.Commits()[id]) : objects.error();
  if (!items) return Error{absl::StrCat("checkpoint ", id, " is damaged: ", items.error().message)};
  return items;
}

Status WithContent(const Store& store, const SavedItem& item,
                   const std::function<Status(std::string_view bytes)>& use) {
  if (!IsLarge(item.keeping)) {
    const Result<const Objects*> objects = store.objects();
    const Result<std::string> bytes = objects ? (*objects)->ReadBlob(item.object) : objects.error();
    return bytes ? use(*bytes) : bytes.error();
  }
  if (item.size == 0) return use("");
  const Result<File> file = OpenToRead(store.LargePath(item.large));
  const Result<std::string_view> bytes = file ? MapFile(*file, item.size) : file.error();
  if (!bytes) return bytes.error();
  Status status = use(*bytes);
  UnmapFile(*bytes);
  return status;
}

}  // namespace hookgate
