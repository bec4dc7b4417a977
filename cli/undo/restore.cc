#include "cli/undo/restore.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "cli/core/inputs.h"
#include "cli/core/progress.h"
#include "cli/undo/comparison.h"
#include "cli/undo/refs.h"
#include "cli/undo/writer.h"
#include "os/edit/placer.h"
#include "os/real_disk.h"

namespace hookgate {
namespace {

using State = Difference::State;

constexpr size_t kMostListed = 200;

Result<std::vector<Difference>> Select(const std::vector<SavedItem>& items, const Summary& summary,
                                       const RestoreOptions& options) {
  std::vector<bool> is_chosen(items.size(), options.paths.empty());
  for (const std::string& given : options.paths) {
    const std::string path = AbsolutePath("/", AbsoluteOrEmpty(given));
    const std::string real = AbsolutePath(kRealDisk.Resolve(ParentPath(path)), BaseName(path));
    bool is_found = false;
    for (size_t i = 0; i < items.size(); ++i) {
      if (PathWithin(path, items[i].path) || PathWithin(real, items[i].path))
        is_chosen[i] = is_found = true;
    }
    if (!is_found)
      return Error{absl::StrCat("checkpoint ", summary.id, " holds nothing at ", path)};
  }
  const std::string to =
      options.to.empty() ? "" : kRealDisk.Resolve(AbsolutePath("/", AbsoluteOrEmpty(options.to)));
  std::vector<Difference> differences;
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string& path = items[i].path;
    const std::string_view within = PathWithin(summary.projects.back(), path).value_or(path);
    if (is_chosen[i])
      differences.push_back(
          {&items[i], to.empty() ? path : AbsolutePath(to, absl::StrCat(".", within))});
  }
  return differences;
}

// The id of the checkpoint of what is about to be overwritten, if there is any.
Result<std::optional<uint64_t>> SaveOverwritten(const std::vector<Difference>& differences,
                                                const Summary& summary,
                                                const CheckpointLimits& limits) {
  Contents contents{{.command = absl::StrCat("hookgate undo ", summary.id, " --apply"),
                     .projects = summary.projects}};
  for (const Difference& difference : differences) {
    if (auto entry = difference.state == State::kChanged ? LookAt(difference.path) : std::nullopt)
      contents.files.push_back(std::move(*entry));
  }
  if (contents.empty()) return std::optional<uint64_t>();
  const Result<Store> store = Store::Lock();
  auto id = store ? WriteCheckpoint(*store, std::move(contents),
                                    static_cast<uint64_t>(limits.call_mib) << 20)
                  : store.error();
  if (id && *id) return id;
  return Error{absl::StrCat(
      "nothing is restored, as what would be overwritten cannot be saved first: ",
      id ? "it is past `checkpoints.max_call_mib`" : id.error().message, ". Use --to or --path.")};
}

Status PutBack(const Store& store, std::vector<Difference>& differences) {
  std::vector<Difference*> folders, files;
  std::vector<const SavedItem*> items;
  for (Difference& difference : differences) {
    if (difference.state != State::kMissing && difference.state != State::kChanged) continue;
    (IsFolderMode(difference.item->mode) ? folders : files).push_back(&difference);
    if (!IsFolderMode(difference.item->mode)) items.push_back(difference.item);
  }
  const auto note = [](Difference& difference, const Status& status) {
    if (!status)
      std::tie(difference.state, difference.obstacle) =
          std::pair(State::kBlocked, status.error().message);
  };
  Placer placer;
  Progress progress("Restoring", files.size());
  for (Difference* folder : folders) note(*folder, placer.PutFolder(folder->path));
  Status read = ForEachContent(store, items, [&](size_t index, const std::string& bytes) {
    Difference& file = *files[index];
    const uint32_t mode = file.item->mode;
    note(file, IsLinkMode(mode) ? placer.PutLink(file.path, bytes)
                                : placer.PutFile(file.path, mode & kPermissionBits, bytes));
    progress.Step();
  });
  std::ranges::reverse(folders);
  for (Difference* folder : folders)
    note(*folder, placer.SetFolderPermissions(folder->path, folder->item->mode & kPermissionBits));
  return read;
}

// Returns how many come back.
size_t ReportFiles(const std::vector<Difference>& differences, Report& report) {
  constexpr std::string_view kStates[] = {"same", "missing", "changed", "blocked"};
  const std::string here = WorkingDirectory();
  size_t listed = 0;
  size_t restored = 0;
  for (const Difference& difference : differences) {
    if (difference.state == State::kSame) continue;
    const bool is_blocked = difference.state == State::kBlocked;
    const uint32_t mode = difference.item->mode;
    const std::string_view state = kStates[static_cast<size_t>(difference.state)];
    report.ok = report.ok && !is_blocked;
    restored += is_blocked ? 0 : 1;
    report.data["entries"].push_back({{"path", difference.path},
                                      {"type", IsFolderMode(mode) ? "folder"
                                               : IsLinkMode(mode) ? "link"
                                                                  : "file"},
                                      {"state", state},
                                      {"diff", TextOrNull(difference.diff)},
                                      {"error", TextOrNull(difference.obstacle)}});
    if (++listed > kMostListed && !is_blocked) continue;
    const std::string_view within = PathWithin(here, difference.path).value_or("");
    report.Line({"  ", state, "  ", within.empty() ? difference.path : within.substr(1),
                 IsFolderMode(mode) ? "/" : "", is_blocked ? ": " : "", difference.obstacle});
    report.Verbatim(difference.diff);
  }
  if (listed > kMostListed)
    report.Line({"  ... ", std::to_string(listed), " in all; --format json lists each"});
  return restored;
}

// The same.
size_t RestoreRepository(const Store& store, const Summary& summary, size_t index, bool apply,
                         Report& report) {
  constexpr std::string_view kStates[] = {"missing", "same", "changed"};
  const SavedRefs& saved = summary.repositories[index];
  Result<std::vector<RefState>> states = StatesOf(saved);
  if (states && apply &&
      std::ranges::any_of(*states, [](RefState state) { return state != RefState::kThere; })) {
    const auto pack =
        store.git().ReadObjects({ObjectName(summary.id, absl::StrCat("packs/", index))});
    if (const Status restored = pack ? RestoreRefs(saved, pack->front()) : pack.error(); !restored)
      states = restored.error();
  }
  size_t restored = 0;
  for (size_t i = 0; i < saved.refs.size(); ++i) {
    const SavedRef& ref = saved.refs[i];
    if (states && (*states)[i] == RefState::kThere) continue;
    const std::string_view state = states ? kStates[static_cast<size_t>((*states)[i])] : "blocked";
    const std::string error = !states ? states.error().message
                              : state == "changed"
                                  ? "that name is in use, so it stays; `git branch NAME " +
                                        ref.object + "` names the old commit"
                                  : "";
    report.ok = report.ok && states;
    restored += states ? 1 : 0;
    report.Line({"  ", state, "  ", ref.name, " at ", ref.object.substr(0, 12),
                 ref.message.empty() ? "" : " ", ref.message, error.empty() ? "" : ": ", error});
    report.data["refs"].push_back({{"repository", saved.repository},
                                   {"name", ref.name},
                                   {"object", ref.object},
                                   {"state", state},
                                   {"error", TextOrNull(error)}});
  }
  return restored;
}

}  // namespace

Data DescribeCheckpoint(const Summary& summary) {
  Data refs = Data::array();
  for (const SavedRefs& saved : summary.repositories) {
    for (const SavedRef& ref : saved.refs) refs.push_back(ref.name);
  }
  return {{"id", std::to_string(summary.id)},
          {"time", summary.time},
          {"harness", TextOrNull(summary.harness)},
          {"command", summary.command},
          {"files", summary.files},
          {"refs", refs},
          {"project", summary.projects.back()}};
}

Result<Report> Restore(const Store& store, const Summary& summary, const RestoreOptions& options,
                       const CheckpointLimits& limits) {
  const Result<SavedItems> items = ReadItems(store, summary.id);
  if (!items) return items.error();
  Result<std::vector<Difference>> differences = Select(items->files, summary, options);
  if (!differences) return differences.error();
  RETURN_IF_ERROR(Compare(store, /*wants_diffs=*/!options.apply, *differences));
  std::optional<uint64_t> overwritten;
  if (options.apply) {
    const auto id = SaveOverwritten(*differences, summary, limits);
    if (!id) return id.error();
    overwritten = *id;
    RETURN_IF_ERROR(PutBack(store, *differences));
  }

  Report report{
      .data = {{"checkpoint", DescribeCheckpoint(summary)},
               {"applied", options.apply},
               {"overwritten_in", overwritten ? Data(std::to_string(*overwritten)) : Data()},
               {"entries", Data::array()},
               {"refs", Data::array()},
               {"staged", Data::array()}}};
  report.Line({"Checkpoint ", std::to_string(summary.id), ", of ", summary.time,
               ", before: ", summary.command});
  size_t restored = ReportFiles(*differences, report);
  for (size_t i = 0; i < summary.repositories.size() && options.paths.empty() && options.to.empty();
       ++i)
    restored += RestoreRepository(store, summary, i, options.apply, report);
  for (const SavedItem& item : items->staged) {
    report.Line({"The index is left alone. What was staged of ", item.path, " is shown by: git -C ",
                 ShellWord(store.path()), " show ", item.object});
    report.data["staged"].push_back({{"path", item.path}, {"object", item.object}});
  }
  if (restored > 0)
    report.Line({options.apply ? "Restored " : "--apply restores ", Count(restored, "item"), "."});
  if (restored == 0 && report.ok) report.Line({"All is as the checkpoint has it."});
  if (overwritten)
    report.Line({"What that overwrote is in checkpoint ", std::to_string(*overwritten), "."});
  if (!report.ok) report.Line({"Move what is in the way, or restore elsewhere with --to."});
  return report;
}

}  // namespace hookgate
