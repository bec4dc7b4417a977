#include "cli/undo/restore.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "base/path.h"
#include "base/secrets.h"
#include "base/sort.h"
#include "base/text.h"
#include "cli/core/inputs.h"
#include "cli/core/progress.h"
#include "cli/save/keeper.h"
#include "cli/save/moments.h"
#include "cli/undo/left_out.h"
#include "cli/undo/refs.h"
#include "cli/undo/repositories.h"
#include "os/edit/placer.h"
#include "os/real_disk.h"

namespace hookgate {
namespace {

using State = Difference::State;

constexpr size_t kMostListed = 200;

// The part of a checkpoint that was asked for.
struct Selection {
  std::vector<const SavedItem*> files{};
  std::vector<const SavedItem*> left_out{};
  std::vector<LiveRepository> repositories{};
};

// Each as it was given, as it really is, and with what belongs to a database.
Result<std::vector<std::string>> PathsAskedFor(const SavedItems& items, const Summary& summary,
                                               const RestoreOptions& options) {
  std::vector<std::string> all;
  for (const std::string& given : options.paths) {
    const std::string path = AbsolutePath("/", AbsoluteOrEmpty(given));
    const std::vector<std::string> own = {
        path, AbsolutePath(kRealDisk.Resolve(ParentPath(path)), BaseName(path))};
    const auto is_held = [&](const SavedItem& item) { return IsInAny(own, item.path); };
    const auto is_left_out = [&](const SavedItem& item) {
      return is_held(item) || PathWithin(item.path, own[1]);
    };
    if (std::ranges::none_of(items.files, is_held) &&
        std::ranges::none_of(items.left_out, is_left_out))
      return Error{absl::StrCat("checkpoint ", summary.id, " holds nothing at ", path)};
    all.insert(all.end(), own.begin(), own.end());
    for (const std::string_view ending : kCompanionEndings)
      all.push_back(absl::StrCat(own[1], ending));
  }
  return all;
}

Result<Selection> Select(const Store& store, const SavedItems& items, const Summary& summary,
                         const RestoreOptions& options) {
  const Result<std::vector<std::string>> paths = PathsAskedFor(items, summary, options);
  if (!paths) return paths.error();
  Selection selection;
  for (const SavedItem& item : items.files) {
    if (paths->empty() || IsInAny(*paths, item.path)) selection.files.push_back(&item);
  }
  // Who names a file in git's folder gets it as a file.
  const std::vector<std::string> git_folders = FindGitFolders(items);
  if (options.to.empty() && std::ranges::none_of(*paths, [&](const std::string& path) {
        return IsInAny(git_folders, path);
      }))
    selection.repositories = SetAsideLiveRepositories(store, items, selection.files);
  for (const SavedItem& item : items.left_out) {
    const auto is_below = [&](const std::string& path) {
      return PathWithin(item.path, path).has_value();
    };
    // Git moves its objects from file to file, and rewrites its index.
    const auto is_its = [&](const LiveRepository& each) {
      return PathWithin(each.folder, item.path).has_value();
    };
    if ((paths->empty() || IsInAny(*paths, item.path) || std::ranges::any_of(*paths, is_below)) &&
        std::ranges::none_of(selection.repositories, is_its))
      selection.left_out.push_back(&item);
  }
  if (!paths->empty()) selection.repositories.clear();
  return selection;
}

std::vector<Difference> PlaceEach(const Selection& selection, const Summary& summary,
                                  const RestoreOptions& options) {
  const std::string to =
      options.to.empty() ? "" : kRealDisk.Resolve(AbsolutePath("/", AbsoluteOrEmpty(options.to)));
  std::vector<Difference> differences;
  differences.reserve(selection.files.size());
  for (const SavedItem* item : selection.files) {
    const std::string_view within =
        PathWithin(summary.projects.back(), item->path).value_or(item->path);
    differences.push_back(
        {item, to.empty() ? item->path : AbsolutePath(to, absl::StrCat(".", within))});
  }
  return differences;
}

// SQLite would apply a later log to the database that comes back, and so damage it.
std::vector<std::string> FindStaleCompanions(const Store& store, const SavedItems& items,
                                             const std::vector<Difference>& differences) {
  std::vector<std::string> paths;
  for (const Difference& difference : differences) {
    const SavedItem& item = *difference.item;
    if (!IsFileMode(item.mode) || difference.state == State::kBlocked) continue;
    for (const std::string_view ending : kCompanionEndings) {
      const std::string path = absl::StrCat(difference.path, ending);
      if (!Exists(path) || std::ranges::binary_search(items.files, absl::StrCat(item.path, ending),
                                                      {}, &SavedItem::path))
        continue;
      const auto check = [](std::string_view bytes) {
        return bytes.starts_with("SQLite format 3") ? Status() : Error();
      };
      if (WithContent(store, item, check)) paths.push_back(path);
    }
  }
  return paths;
}

// The id of the checkpoint of what is about to be overwritten, if there is any.
Result<std::optional<uint64_t>> SaveOverwritten(const std::vector<Difference>& differences,
                                                std::vector<std::string> paths,
                                                const Summary& summary,
                                                const CheckpointLimits& limits) {
  for (const Difference& difference : differences) {
    if (difference.state == State::kChanged && !IsFolderMode(difference.item->mode))
      paths.push_back(difference.path);
    // A folder takes the place of a file.
    if (IsFolderMode(difference.item->mode) &&
        kRealDisk.Look(difference.path) == Disk::Entry::kFile)
      paths.push_back(difference.path);
  }
  if (paths.empty()) return std::optional<uint64_t>();
  const Result<uint64_t> id =
      SaveReplaced(paths,
                   {.command = absl::StrCat("hookgate undo ", summary.id, " --apply"),
                    .projects = summary.projects},
                   limits);
  if (id) return std::optional(*id);
  return Error{
      absl::StrCat("nothing is restored, as what would be overwritten cannot be saved first: ",
                   id.error().message, ". Use --to or --path.")};
}

void PutBack(const Store& store, std::vector<Difference>& differences) {
  std::vector<Difference*> folders, files;
  for (Difference& difference : differences) {
    if (difference.state == State::kMissing || difference.state == State::kChanged)
      (IsFolderMode(difference.item->mode) ? folders : files).push_back(&difference);
  }
  const auto note = [](Difference& difference, const Status& status) {
    if (status) return;
    difference.state = State::kBlocked;
    difference.obstacle = status.error().message;
  };
  Placer placer;
  Progress progress("Restoring", files.size());
  for (Difference* folder : folders) note(*folder, placer.PutFolder(folder->path));
  for (Difference* file : files) {
    const uint32_t mode = file->item->mode;
    note(*file, WithContent(store, *file->item, [&](std::string_view bytes) {
      return IsLinkMode(mode) ? placer.PutLink(file->path, std::string(bytes))
                              : placer.PutFile(file->path, mode & kPermissionBits, bytes);
    }));
    progress.Step();
  }
  std::ranges::reverse(folders);
  for (Difference* folder : folders)
    note(*folder, placer.SetFolderPermissions(folder->path, folder->item->mode & kPermissionBits));
}

// Returns how many come back. In the text, git's folder stands for all that is in it.
size_t ReportFiles(const std::vector<Difference>& differences,
                   const std::vector<std::string>& git_folders, Report& report) {
  constexpr std::string_view kStates[] = {"same", "missing", "changed", "blocked"};
  const std::string here = WorkingDirectory();
  std::vector<std::string> missing_git_folders;
  size_t listed = 0;
  size_t restored = 0;
  for (const Difference& difference : differences) {
    if (difference.state == State::kSame) continue;
    const SavedItem& item = *difference.item;
    const bool is_blocked = difference.state == State::kBlocked;
    const std::string_view state = kStates[static_cast<size_t>(difference.state)];
    report.ok = report.ok && !is_blocked;
    restored += is_blocked ? 0 : 1;
    report.data["entries"].push_back({{"path", difference.path},
                                      {"type", IsFolderMode(item.mode) ? "folder"
                                               : IsLinkMode(item.mode) ? "link"
                                                                       : "file"},
                                      {"state", state},
                                      {"unsteady", item.is_unsteady},
                                      {"diff", TextOrNull(difference.diff)},
                                      {"error", TextOrNull(difference.obstacle)}});
    if (!is_blocked && (IsInAny(missing_git_folders, item.path) || ++listed > kMostListed))
      continue;
    if (difference.state == State::kMissing && std::ranges::binary_search(git_folders, item.path))
      missing_git_folders.push_back(item.path);
    report.Line(
        {"  ", state, "  ", ShownPath(here, difference.path, item.mode), is_blocked ? ": " : "",
         difference.obstacle,
         item.is_unsteady ? " (it was being written while it was saved, so check it)" : ""});
    report.Verbatim(difference.diff);
  }
  if (listed > kMostListed)
    report.Line({"  ... ", std::to_string(listed), " in all; --format json lists each"});
  return restored;
}

// The same for the refs and staged versions that a checkpoint of version 1 has by themselves.
size_t RestoreListedRefs(const Store& store, const Summary& summary, const SavedItems& items,
                         const RestoreOptions& options, Report& report) {
  size_t restored = 0;
  for (size_t i = 0; i < summary.repositories.size() && options.paths.empty() && options.to.empty();
       ++i) {
    const auto read_pack = [&]() -> Result<std::string> {
      const auto pack = items.packs.find(absl::StrCat(i));
      const Result<const Objects*> objects =
          pack == items.packs.end() ? Error{"their objects are missing"} : store.objects();
      return objects ? (*objects)->ReadBlob(pack->second) : objects.error();
    };
    restored += RestoreRefs(summary.repositories[i], read_pack, options.apply, report);
  }
  for (const SavedItem& item : items.staged) {
    report.Line({"The index is left alone. What was staged of ", item.path, " is shown by: git -C ",
                 ShellWord(store.path()), " show ", HexOf(item.object)});
    report.data["staged"].push_back(
        {{"path", item.path}, {"object", HexOf(item.object)}, {"repository", store.path()}});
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
          {"session", TextOrNull(summary.session)},
          {"command", MaskSecrets(summary.command)},
          {"files", summary.files},
          {"left_out", summary.left_out},
          {"refs", refs},
          {"project", summary.projects.back()}};
}

std::string NameNearest(uint64_t id, std::vector<uint64_t> ids) {
  constexpr size_t kMostNamed = 5;
  SortUnique(ids);
  std::ranges::stable_sort(
      ids, {}, [&](uint64_t other) { return std::max(id, other) - std::min(id, other); });
  ids.resize(std::min(ids.size(), kMostNamed));
  std::ranges::sort(ids);
  return ids.empty() ? ""
                     : absl::StrCat(ids.size() == 1 ? "; the nearest is " : "; the nearest are ",
                                    absl::StrJoin(ids, ", "));
}

Result<Report> Restore(const Store& store, const Summary& summary, const RestoreOptions& options,
                       const CheckpointLimits& limits) {
  const Result<SavedItems> items = ReadItems(store, summary.id);
  const Result<Selection> selection =
      items ? Select(store, *items, summary, options) : items.error();
  if (!selection) return selection.error();
  std::vector<Difference> differences = PlaceEach(*selection, summary, options);
  Compare(store, differences);
  const std::vector<std::string> stale = FindStaleCompanions(store, *items, differences);
  std::optional<uint64_t> overwritten;
  if (options.apply) {
    const auto id = SaveOverwritten(differences, stale, summary, limits);
    if (!id) return id.error();
    overwritten = *id;
    for (const std::string& path : stale) RemoveFile(path);
    PutBack(store, differences);
  } else {
    AddDiffs(store, options.is_secret, differences);
  }

  Report report{
      .data = {{"checkpoint", DescribeCheckpoint(summary)},
               {"applied", options.apply},
               {"overwritten_in", overwritten ? Data(std::to_string(*overwritten)) : Data()},
               {"entries", Data::array()},
               {"removed", stale},
               {"refs", Data::array()},
               {"staged", Data::array()},
               {"left_out", Data::array()}}};
  report.Line({"Checkpoint ", std::to_string(summary.id), ", of ", summary.time,
               summary.is_of_call ? ", before: " : ", at ", MaskSecrets(summary.command)});
  size_t restored = ReportFiles(differences, FindGitFolders(*items), report) + stale.size();
  const bool is_blocked = !report.ok;
  for (const std::string& path : stale)
    report.Line({"  removed  ", ShownPath(WorkingDirectory(), path, kFileMode),
                 ", which is later than its database"});
  for (const LiveRepository& repository : selection->repositories)
    restored += RestoreRepository(store, *items, repository, options.apply, report);
  restored += RestoreListedRefs(store, summary, *items, options, report);
  ReportLeftOut(selection->left_out, report);
  if (restored > 0)
    report.Line({options.apply ? "Restored " : "--apply restores ", Count(restored, "item"), "."});
  if (restored == 0 && report.ok && report.data["refs"].empty())
    report.Line({"What the checkpoint holds is unchanged. `hookgate undo` lists the others."});
  if (overwritten)
    report.Line({"What that overwrote is in checkpoint ", std::to_string(*overwritten), "."});
  if (is_blocked) report.Line({"Move what is in the way, or restore elsewhere with --to."});
  return report;
}

}  // namespace hookgate
