#include "cli/undo/writer.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/hash.h"
#include "base/text.h"
#include "hook/spy_log.h"
#include "os/clock.h"

namespace hookgate {
namespace {

// A larger one could not be read back through a pipe.
constexpr uint64_t kLargestFile = kLongestOutput - (1 << 20);
constexpr size_t kStampSize = sizeof(uint64_t);

// Each entry's stamp, its path and a NUL.
std::string StampsOf(const std::vector<DiskEntry>& entries) {
  std::string stamps;
  stamps.reserve(entries.empty() ? 0 : entries.size() * (entries.back().path.size() + 16));
  for (const DiskEntry& entry : entries)
    stamps.append(reinterpret_cast<const char*>(&entry.stamp), kStampSize)
        .append(entry.path)
        .push_back('\0');
  return stamps;
}

// A note is "ID KEY\nREST". It counts while that checkpoint is there.
struct Note {
  Note(const Store& store, std::string_view name) : text(store.ReadNote(name)), rest(text) {
    id = std::strtoull(text.c_str(), nullptr, 10);
    TakeUntil(rest, ' ');
    key = TakeUntil(rest, '\n');
    if (!std::ranges::binary_search(store.Ids(), id)) key = rest = "";
  }

  const std::string text;
  uint64_t id = 0;
  std::string_view key;
  std::string_view rest;
};

std::string Quoted(std::string_view folder, std::string_view path) {
  return absl::StrCat("\"",
                      absl::StrReplaceAll(StoredPath(folder, path),
                                          {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}}),
                      "\"");
}

void AddBlob(std::string_view mode, std::string_view path, std::string_view bytes,
             std::string& stream) {
  absl::StrAppend(&stream, "M ", mode, " inline ", path, "\ndata ", bytes.size(), "\n", bytes,
                  "\n");
}

// Nothing if it has gone since.
Result<std::optional<std::string>> ReadEntry(const DiskEntry& entry) {
  using Bytes = std::optional<std::string>;
  const auto cannot = [&](const Error& cause) {
    return Error{absl::StrCat("cannot read ", entry.path, ": ", cause.message)};
  };
  if (IsLinkMode(entry.mode)) {
    std::error_code error;
    std::string target = std::filesystem::read_symlink(entry.path, error);
    if (error == std::errc::no_such_file_or_directory) return Bytes();
    if (error) return cannot({error.message()});
    return Bytes(std::move(target));
  }
  const Result<File> file = OpenIfPresent(entry.path, Links::kDoNotFollow);
  if (file && !*file) return Bytes();
  Result<std::string> bytes = file ? ReadUpTo(*file, kLargestFile) : file.error();
  if (!bytes) return cannot(bytes.error());
  if (bytes->size() > kLargestFile) return cannot({"it is past the limit of 255 MiB for one file"});
  return Bytes(std::move(*bytes));
}

Status AddEntry(std::string_view folder, const DiskEntry& entry, std::string& stream) {
  const auto read = ReadEntry(entry);
  if (!read) return read.error();
  if (const std::optional<std::string>& bytes = *read)
    AddBlob(IsLinkMode(entry.mode)     ? "120000"
            : (entry.mode & 0100) != 0 ? "100755"
                                       : "100644",
            Quoted(folder, entry.path), *bytes, stream);
  return {};
}

// Adds the orders that turn the old tree into one without what has gone or changed. Gives the
// entries that must then be added.
std::vector<const DiskEntry*> StartTree(const Note& old, const std::vector<DiskEntry>& tree,
                                        std::string& stream) {
  absl::flat_hash_map<std::string_view, std::string_view> stamps;
  for (std::string_view rest = old.rest; rest.size() > kStampSize;) {
    const std::string_view stamp = rest.substr(0, kStampSize);
    rest.remove_prefix(kStampSize);
    stamps[TakeUntil(rest, '\0')] = stamp;
  }
  std::vector<const DiskEntry*> changed;
  const auto is_same = [&](const DiskEntry& entry) {
    const auto found = stamps.find(entry.path);
    if (found == stamps.end() ||
        found->second != std::string_view(reinterpret_cast<const char*>(&entry.stamp), kStampSize))
      return false;
    stamps.erase(found);
    return true;
  };
  for (const DiskEntry& entry : tree) {
    if (!is_same(entry) && !IsFolderMode(entry.mode)) changed.push_back(&entry);
  }
  if (!old.key.empty()) absl::StrAppend(&stream, "M 040000 ", old.key, " tree\n");
  for (const auto& [path, stamp] : stamps)
    absl::StrAppend(&stream, "D ", Quoted("tree", path), "\n");
  return changed;
}

// Also counts the files.
std::string ModesOf(Contents& contents) {
  absl::flat_hash_set<std::string_view> counted;
  std::string modes;
  for (const std::vector<DiskEntry>* entries : {&contents.files, &contents.tree}) {
    for (const DiskEntry& entry : *entries) {
      if (entries == &contents.files ? !counted.insert(entry.path).second
                                     : counted.contains(entry.path))
        continue;
      contents.summary.files += IsFolderMode(entry.mode) ? 0 : 1;
      if (!IsLinkMode(entry.mode) && entry.mode != (kFileMode | 0644) &&
          entry.mode != (kFileMode | 0755))
        absl::StrAppendFormat(&modes, "%o %s%c", entry.mode, entry.path, '\0');
    }
  }
  return modes;
}

}  // namespace

uint64_t BytesOf(const Contents& contents) {
  uint64_t bytes = 0;
  for (const DiskEntry& entry : contents.files) bytes += entry.size;
  for (const auto& [path, text] : contents.staged) bytes += text.size();
  for (const std::string& pack : contents.packs) bytes += pack.size();
  return bytes;
}

Result<std::optional<uint64_t>> WriteCheckpoint(const Store& store, Contents contents,
                                                uint64_t most_bytes) {
  Summary& summary = contents.summary;
  const std::string name = absl::StrCat(absl::Hex(Hash(summary.projects.back())));
  const std::string stamps = StampsOf(contents.tree);
  uint64_t hash = Hash(stamps, Hash(StampsOf(contents.files)));
  for (const DiskEntry& entry : contents.tree) hash = Mix(hash + entry.mode);
  for (const auto& [path, text] : contents.staged) hash = Hash(text, hash);
  for (const std::string& pack : contents.packs) hash = Hash(pack, hash + Hash(summary.command));
  const std::string fingerprint = absl::StrCat(absl::Hex(hash));
  if (const Note last(store, name + ".last"); contents.may_repeat && last.key == fingerprint)
    return std::optional(last.id);

  const Time now = Now();
  summary.id = store.NextId();
  AppendTime(summary.time, now);
  const std::string modes = ModesOf(contents);
  const std::string message = MessageOf(summary);
  std::string stream = absl::StrFormat(
      "feature done\ncommit %s%d\ncommitter hookgate <> %d +0000\ndata %d\n%s\n", kCheckpointRefs,
      summary.id, std::chrono::floor<std::chrono::seconds>(now).time_since_epoch().count(),
      message.size(), message);
  std::vector<const DiskEntry*> changed;
  if (!contents.tree.empty())
    changed = StartTree(Note(store, name + ".tree"), contents.tree, stream);
  uint64_t bytes = BytesOf(contents);
  for (const DiskEntry* entry : changed) bytes += entry->size;
  if (bytes > most_bytes) return std::optional<uint64_t>();

  stream.reserve(stream.size() + bytes + modes.size() +
                 200 * (changed.size() + contents.files.size()));
  for (const DiskEntry* entry : changed) AddEntry("tree", *entry, stream).IgnoreError();
  for (const DiskEntry& entry : contents.files) {
    if (!IsFolderMode(entry.mode)) RETURN_IF_ERROR(AddEntry("files", entry, stream));
  }
  for (const auto& [path, text] : contents.staged)
    AddBlob("100644", Quoted("staged", path), text, stream);
  for (size_t i = 0; i < contents.packs.size(); ++i)
    AddBlob("100644", absl::StrCat("packs/", i), contents.packs[i], stream);
  AddBlob("100644", "modes", modes, stream);
  stream += "ls \"tree\"\n\ndone\n";
  const Result<std::string> output = store.git().Run(
      {"fast-import", "--quiet", "--depth=0", "--big-file-threshold=1m"}, std::move(stream));
  if (!output) return output.error();

  // "040000 tree OBJECT\ttree"
  if (const std::vector<std::string_view> fields = SplitAtSpaces(*output); fields.size() == 4)
    store.WriteNote(name + ".tree", absl::StrCat(summary.id, " ", fields[2], "\n", stamps));
  store.WriteNote(name + ".last", absl::StrCat(summary.id, " ", fingerprint, "\n"));
  return std::optional(summary.id);
}

}  // namespace hookgate
