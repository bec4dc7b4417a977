#include "cli/store/reader.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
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

  Status AddFolder(const std::string& path, const ObjectId& tree, ItemsByPath& items) {
    Result<SavedFolder> folder = ReadFolder(objects_, tree);
    if (!folder) return folder.error();
    if (folder->mode != 0) Add({path.empty() ? "/" : path, folder->mode}, items);
    for (SavedItem& item : folder->items) {
      item.path = absl::StrCat(path, "/", item.path);
      if (item.keeping == Keeping::kInGit && IsFolderMode(item.mode)) {
        RETURN_IF_ERROR(AddFolder(item.path, item.object, items));
        continue;
      }
      if (item.keeping == Keeping::kInGit) {
        const Result<uint64_t> size = objects_.SizeOf(item.object);
        if (!size) return size.error();
        item.size = *size;
      }
      if (IsLarge(item.keeping) && !IsStillKept(store_, item)) item.keeping = Keeping::kDropped;
      Add(std::move(item), items);
    }
    return {};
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

const SavedItem* SavedFolder::Find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(items, name, {}, &SavedItem::path);
  return found != items.end() && found->path == name ? &*found : nullptr;
}

Result<SavedFolder> ReadFolder(const Objects& objects, const ObjectId& tree) {
  const Result<std::vector<TreeEntry>> entries = objects.ReadTree(tree);
  if (!entries) return entries.error();
  SavedFolder folder;
  folder.items.reserve(entries->size());
  std::string about;
  for (const TreeEntry& entry : *entries) {
    if (entry.name != kAboutName) {
      folder.items.push_back(
          {.path = std::string(RealName(entry.name)), .mode = entry.mode, .object = entry.object});
      continue;
    }
    Result<std::string> text = objects.ReadBlob(entry.object);
    if (!text) return text.error();
    about = std::move(*text);
  }
  const auto sort = [&] {
    if (!std::ranges::is_sorted(folder.items, {}, &SavedItem::path))
      std::ranges::sort(folder.items, {}, &SavedItem::path);
  };
  sort();
  const Result<std::vector<Remark>> remarks = ReadRemarks(about);
  if (!remarks) return remarks.error();
  std::vector<SavedItem> beside_git;
  for (const Remark& remark : *remarks) {
    if (remark.name == ".") {
      folder.mode = remark.mode;
    } else if (remark.keeping != Keeping::kInGit) {
      beside_git.push_back({remark.name,
                            remark.mode,
                            remark.keeping,
                            {},
                            remark.large,
                            remark.size,
                            remark.modified,
                            remark.is_unsteady});
    } else if (const SavedItem* found = folder.Find(remark.name)) {
      SavedItem& item = folder.items[static_cast<size_t>(found - folder.items.data())];
      item.mode = remark.mode;
      item.is_unsteady = remark.is_unsteady;
    }
  }
  std::ranges::move(beside_git, std::back_inserter(folder.items));
  sort();
  for (const SavedItem& item : folder.items) {
    if (item.path.empty() || IsOneOf(item.path, ". ..") || item.path.find('/') != kNotFound)
      return Error{"it has the name " + item.path};
  }
  return folder;
}

// If a call left a linked file in place after all, a later write has changed both.
bool IsStillKept(const Store& store, const SavedItem& item) {
  if (!IsLarge(item.keeping)) return item.keeping == Keeping::kInGit;
  const std::optional<FileInfo> info = TryInfoOf(store.LargePath(item.large));
  return info && info->size == item.size &&
         (item.keeping != Keeping::kLinked || info->modified == item.modified);
}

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
