#include "cli/store/journal.h"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>

#include "base/enums.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/sort.h"
#include "hook/spy_log.h"
#include "hook/state.h"
#include "os/edit/edit.h"
#include "os/folder.h"

namespace hookgate {
namespace {

constexpr uint64_t kJournalVersion = 1;
constexpr std::string_view kEntryTypes[] = {"call", "turn-start", "turn-end", "gap"};

// Past this, its older half goes.
constexpr size_t kLargestJournal = size_t{8} << 20;

std::string JournalPath() { return StatePath("sessions.jsonl"); }

std::string SessionField(std::string_view session) {
  return absl::StrCat(R"(,"session":)", JsonString(session));
}

std::string LineOf(const JournalEntry& entry) {
  std::string line =
      absl::StrCat(R"({"version":)", kJournalVersion, R"(,"type":")",
                   kEntryTypes[static_cast<size_t>(entry.type)], "\"", SessionField(entry.session));
  const auto add_text = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) absl::StrAppend(&line, ",\"", key, "\":", JsonString(text));
  };
  const auto add_paths = [&](std::string_view key, const std::vector<std::string>& paths) {
    if (paths.empty()) return;
    absl::StrAppend(&line, ",\"", key, "\":[");
    for (const std::string& path : paths)
      absl::StrAppend(&line, JsonString(absl::CEscape(path)), ",");
    line.back() = ']';
  };
  add_text("time", entry.time);
  add_text("harness", entry.harness);
  add_text("command", entry.command);
  add_text("event", entry.event);
  add_text("rewinds", entry.rewinds);
  add_paths("projects", entry.projects);
  add_paths("trees", entry.areas.trees);
  add_paths("paths", entry.areas.paths);
  add_paths("edited", entry.edited);
  if (entry.checkpoint != 0) absl::StrAppend(&line, R"(,"checkpoint":)", entry.checkpoint);
  if (entry.type == JournalEntry::Type::kCall)
    absl::StrAppend(&line, R"(,"limits":[)", entry.limits.call_mib, ",", entry.limits.call_files,
                    ",", entry.limits.total_mib, "]");
  return line + "}\n";
}

uint64_t NumberIn(const Json* json) {
  uint64_t number = 0;
  return json != nullptr && absl::SimpleAtoi(json->token, &number) ? number : 0;
}

JournalEntry EntryOf(const Json& json, JournalEntry::Type type, Arena& arena) {
  const auto text = [&](std::string_view key) { return std::string(json.TextOf(key, arena)); };
  const auto paths = [&](std::string_view key) {
    std::vector<std::string> all;
    const Json* list = json.Find(key);
    if (list == nullptr) return all;
    for (const Json& item : *list) {
      std::string path;
      if (absl::CUnescape(item.Text(arena), &path) && path == AbsolutePath("/", path))
        all.push_back(std::move(path));
    }
    return all;
  };
  JournalEntry entry{.type = type,
                     .time = text("time"),
                     .harness = text("harness"),
                     .session = text("session"),
                     .checkpoint = NumberIn(json.Find("checkpoint")),
                     .areas = {paths("trees"), paths("paths")},
                     .command = text("command"),
                     .projects = paths("projects"),
                     .edited = paths("edited"),
                     .event = text("event"),
                     .rewinds = text("rewinds")};
  const Json* limits = json.Find("limits");
  const Json* item = limits == nullptr ? nullptr : limits->first;
  for (int32_t* limit :
       {&entry.limits.call_mib, &entry.limits.call_files, &entry.limits.total_mib}) {
    if (item == nullptr) break;
    *limit = static_cast<int32_t>(NumberIn(item));
    item = item->next;
  }
  return entry;
}

using SessionKey = std::pair<std::string, std::string>;

SessionKey KeyOf(const JournalEntry& entry) { return {entry.harness, entry.session}; }

Status RewriteJournal(const std::vector<JournalEntry>& entries) {
  Result<Edit> edit = OpenEdit(JournalPath());
  if (!edit) return edit.error();
  if (!edit->before) return {};
  std::string text;
  for (const JournalEntry& entry : entries) text += LineOf(entry);
  edit->after = std::move(text);
  return ApplyEdits({&*edit, 1});
}

Status DropOlderHalf() {
  const Result<std::vector<JournalEntry>> entries = ReadJournal();
  if (!entries) return entries.error();
  const auto middle = entries->begin() + static_cast<ptrdiff_t>((entries->size() + 1) / 2);
  std::set<SessionKey> cut;
  std::vector<JournalEntry> kept;
  for (auto entry = entries->begin(); entry != middle; ++entry) {
    if (entry->type == JournalEntry::Type::kCall && cut.insert(KeyOf(*entry)).second)
      kept.push_back({JournalEntry::Type::kGap, entry->time, entry->harness, entry->session});
  }
  kept.insert(kept.end(), middle, entries->end());
  return RewriteJournal(kept);
}

}  // namespace

std::vector<std::string> Areas::All() const {
  std::vector<std::string> all = trees;
  all.insert(all.end(), paths.begin(), paths.end());
  return all;
}

bool Areas::Covers(std::string_view path) const {
  return IsInAny(trees, path) || IsInAny(paths, path);
}

void Areas::Add(const Areas& more) {
  for (const std::string& tree : more.trees) {
    if (std::ranges::count(trees, tree) == 0) trees.push_back(tree);
  }
  paths.insert(paths.end(), more.paths.begin(), more.paths.end());
  SortUnique(paths);
}

Status AddToJournal(JournalEntry entry) {
  const std::string path = JournalPath();
  if (path.empty()) return Error{"HOME is not set"};
  const std::optional<FileInfo> info = TryInfoOf(path);
  if (!info) RETURN_IF_ERROR(MakePrivateFolders(StatePath()));
  if (info && info->size > kLargestJournal) DropOlderHalf().IgnoreError();
  AppendTime(entry.time, Now());
  const Result<File> file = OpenToAppend(path.c_str());
  const Result<FileInfo> opened = file ? InfoOf(*file) : file.error();
  const Status added = opened ? AppendLines(*file, opened->size, LineOf(entry)) : opened.error();
  if (added) return {};
  return Error{absl::StrCat("cannot write ", path, ": ", added.error().message)};
}

Result<std::vector<JournalEntry>> ReadJournal(std::string_view session) {
  std::vector<JournalEntry> entries;
  const std::string path = JournalPath();
  if (!Exists(path)) return entries;
  const Result<std::string> text = ReadUpTo(path, 8 * kLargestJournal);
  if (!text) return Error{absl::StrCat("cannot read ", path, ": ", text.error().message)};
  const std::string wanted = session.empty() ? "" : SessionField(session);
  for (const std::string_view line : absl::StrSplit(*text, '\n', absl::SkipEmpty())) {
    if (!wanted.empty() && !Contains(line, wanted)) continue;
    Arena arena;
    const Json* json = ParseEventJson(Pad(line, arena), arena).Or(nullptr);
    if (json == nullptr || !json->is_object()) continue;
    if (NumberIn(json->Find("version")) > kJournalVersion)
      return Error{path + " was written by a newer hookgate; upgrade this one"};
    const auto* type = std::ranges::find(kEntryTypes, json->TextOf("type", arena));
    if (type != std::end(kEntryTypes))
      entries.push_back(EntryOf(*json, static_cast<JournalEntry::Type>(type - kEntryTypes), arena));
  }
  return entries;
}

Status TrimJournal(const Store& store) {
  Result<std::vector<JournalEntry>> entries = ReadJournal();
  if (!entries) return entries.error();
  const std::map<uint64_t, ObjectId> commits = store.Commits();
  std::set<SessionKey> alive;
  for (const JournalEntry& entry : *entries) {
    if (commits.contains(entry.checkpoint)) alive.insert(KeyOf(entry));
  }
  // The newest may be the start of a session that has saved nothing yet.
  if (!entries->empty() && entries->back().type == JournalEntry::Type::kTurnStart)
    alive.insert(KeyOf(entries->back()));
  const auto is_dead = [&](const JournalEntry& entry) { return !alive.contains(KeyOf(entry)); };
  return std::erase_if(*entries, is_dead) == 0 ? Status() : RewriteJournal(*entries);
}

}  // namespace hookgate
