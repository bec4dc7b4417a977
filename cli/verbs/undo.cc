#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/path.h"
#include "base/secrets.h"
#include "base/text.h"
#include "cli/flags/verbs.h"
#include "cli/policy/layers.h"
#include "cli/store/upkeep.h"
#include "cli/undo/here.h"
#include "cli/undo/left_out.h"
#include "cli/undo/restore.h"
#include "cli/undo/versions.h"
#include "hook/spy_log.h"
#include "os/clock.h"
#include "os/environment.h"
#include "rules/secrets/names.h"

namespace hookgate {
namespace {

struct UndoOptions {
  std::string id;
  RestoreOptions restore;
  bool all = false;
  bool prune = false;
  std::optional<int> days;
};

// The defaults while the user's file is broken, which must not stand in the way of a rescue.
CheckpointLimits UsersLimits() {
  Arena arena;
  return LoadLayer(TrustedLayer(), arena).Or({}).limits;
}

std::vector<Summary> OfThisProject(std::vector<Summary> summaries) {
  const ProjectHere here;
  std::erase_if(summaries, [&](const Summary& summary) { return !here.IsAmong(summary.projects); });
  return summaries;
}

// What a checkpoint was made for, cut to fit a line.
std::string CauseOf(const Summary& summary) {
  constexpr size_t kLongestShown = 100;
  const std::string command = MaskSecrets(summary.command);
  if (!summary.is_of_call) return "(" + command + ")";
  return ToValidUtf8(command.substr(0, kLongestShown)) +
         (command.size() > kLongestShown ? "…" : "");
}

Result<Report> ListVersions(const std::vector<Summary>& summaries,
                            const std::vector<std::string>& paths) {
  const Result<Store> store = Store::OpenOrEmpty();
  if (!store) return store.error();
  CheckpointView view(*store);
  const std::string here = WorkingDirectory();
  Report report{.data = {{"checkpoints", Data::array()}}};
  for (const std::string& given : paths) {
    const std::vector<FileVersion> versions =
        FindVersions(view, summaries, given, ProjectHere().root());
    for (const auto& [summary, path, size, is_folder] : versions) {
      report.Line({absl::StrFormat("%5d  %sZ  ", summary->id, summary->time.substr(0, 19)),
                   ShownPath(here, path, is_folder ? kFolderMode : kFileMode),
                   is_folder ? "" : ", " + Count(size, "byte"),
                   summary->is_of_call ? ", before: " : " ", CauseOf(*summary)});
      report.data["checkpoints"].push_back(DescribeCheckpoint(*summary));
      report.data["checkpoints"].back().update(
          {{"path", path}, {"bytes", is_folder ? Data() : Data(size)}});
    }
    if (versions.empty()) {
      report.Line({"No checkpoint holds another version of ", given, "."});
    } else {
      report.Line({"The first comes back with: hookgate undo ",
                   std::to_string(versions[0].summary->id), " --path ",
                   ShellWord(ShownPath(here, versions[0].path, kFileMode)), " --apply"});
    }
  }
  if (!view.status()) Warn(view.status().error().message);
  return report;
}

Error NoSuchCheckpoint(const std::string& id, const std::vector<Summary>& all) {
  constexpr std::string_view kAdvice = ". `hookgate undo --all` lists every project's";
  if (id == "last") return {absl::StrCat("this project has no checkpoint", kAdvice)};
  const std::vector<Summary> own = OfThisProject(all);
  std::vector<uint64_t> ids;
  for (const Summary& summary : own.empty() ? all : own) ids.push_back(summary.id);
  uint64_t number = 0;
  return {absl::StrCat("there is no checkpoint ", id,
                       NameNearest(absl::SimpleAtoi(id, &number) ? number : UINT64_MAX, ids),
                       kAdvice)};
}

Report ListCheckpoints(const std::vector<Summary>& summaries, bool with_projects) {
  Report report{.data = {{"checkpoints", Data::array()}}};
  for (const Summary& summary : summaries) {
    const Data data = DescribeCheckpoint(summary);

    const std::string held = summary.files == 0 && !data["refs"].empty()
                                 ? Count(data["refs"].size(), "ref")
                                 : Count(summary.files, "file");
    report.Line({absl::StrFormat("%5d  %sZ  %-11s %11s  ", summary.id, summary.time.substr(0, 19),
                                 summary.harness, held),
                 with_projects ? summary.projects.back() + "  " : "", CauseOf(summary),
                 summary.left_out == 0 ? "" : absl::StrCat("  (", summary.left_out, " left out)")});
    report.data["checkpoints"].push_back(data);
  }
  return report;
}

Result<Report> Prune(std::vector<Summary> chosen, const UndoOptions& options) {
  std::string oldest_kept;
  AppendTime(oldest_kept, Now() - std::chrono::days(options.days.value_or(0)));
  if (options.id.empty())
    std::erase_if(chosen, [&](const Summary& summary) {
      return !options.days || summary.time > oldest_kept;
    });
  Report report = ListCheckpoints(chosen, options.all);
  Result<Store> store = Store::Lock();
  if (!store) return store.error();
  const auto size = [&] {
    const StoreTally tally = store->Recount();
    return tally.bytes + tally.grace_bytes;
  };
  const uint64_t before = size();
  std::vector<uint64_t> ids(options.restore.apply ? chosen.size() : 0);
  for (size_t i = 0; i < ids.size(); ++i) ids[i] = chosen[i].id;
  store->BeginChange();
  RETURN_IF_ERROR(store->RemoveCheckpoints(ids));
  const Result<uint64_t> unfreed = Compact(*store);
  if (!unfreed) return unfreed.error();
  RETURN_IF_ERROR(KeepUp(*store, UsersLimits()));
  store->EndChange();
  const uint64_t after = size();
  report.data.update(
      {{"applied", options.restore.apply}, {"bytes_before", before}, {"bytes", after}});
  if (!chosen.empty())
    report.Line({options.restore.apply ? "Removed " : "--apply removes ",
                 Count(chosen.size(), "checkpoint"), "."});
  report.Line({"The store took ", Mebibytes(before), ", and takes ", Mebibytes(after), "."});
  if (*unfreed > 0)
    report.Line(
        {"To free ", Mebibytes(*unfreed), " more takes a copy, for which the disk has no room."});
  if (options.id.empty() && !options.days)
    report.Line({"To remove checkpoints too, name one or add --days N."});
  return report;
}

Result<Report> Undo(const UndoOptions& options) {
  if (options.id.empty() && options.restore.apply && !options.prune)
    return Error{"name the checkpoint, as in `hookgate undo last --apply`"};
  const Result<std::optional<Store>> opened = Store::Open();
  if (!opened) return opened.error();
  const std::optional<Store>& store = *opened;
  Status damage;
  const std::vector<Summary> all = store ? store->Summaries(damage) : std::vector<Summary>();
  if (!damage) Warn(damage.error().message);
  if (options.id.empty() && !options.restore.paths.empty())
    return ListVersions(all, options.restore.paths);
  std::vector<Summary> chosen =
      options.all || (!options.id.empty() && options.id != "last") ? all : OfThisProject(all);
  if (!options.id.empty()) {
    std::erase_if(chosen, [&](const Summary& summary) {
      return options.id == "last" ? summary.harness.empty() || !summary.is_of_call
                                  : std::to_string(summary.id) != options.id;
    });
    if (chosen.empty()) return NoSuchCheckpoint(options.id, all);
    chosen.resize(1);
  }
  if (store && options.prune) return Prune(chosen, options);
  if (store && !options.id.empty()) {
    RestoreOptions restore = options.restore;
    restore.is_secret = IsSecretFile;
    return Restore(*store, chosen[0], restore, UsersLimits());
  }
  Report report = ListCheckpoints(chosen, options.all);
  Arena arena;
  report.Line(
      {!chosen.empty() ? "`hookgate undo ID` shows what would come back."
       : !all.empty()  ? "This project has no checkpoint; --all lists every project's."
       : HasAction(ChooseLayers({}, arena), Action::Type::kCheckpoint)
           ? "There is no checkpoint yet. gate makes one before each call that may change files."
           : "There is no checkpoint. `hookgate packs --enable undo-all --user --apply` has gate "
             "make them."});
  return report;
}

}  // namespace

void AddUndoVerb(Verbs& verbs) {
  auto& options = verbs.Keep<UndoOptions>();
  CLI::App& verb = verbs.Add("undo", "List checkpoints, and bring back what a call destroyed",
                             [&] { return Undo(options); });
  CLI::Option* id =
      verb.add_option("ID", options.id, "The checkpoint to preview or restore, or `last`")
          ->check(RefuseEmpty);
  verb.add_flag("--apply", options.restore.apply, "Restore it; with --prune, remove it");
  verb.add_flag("--all", options.all, "Take every project's checkpoints");
  CLI::Option* prune = verb.add_flag("--prune", options.prune,
                                     "Free the store's unused space, and that of ID or --days");
  verb.add_option("--days", options.days, "With --prune: remove those older than this")
      ->check(CLI::Range(0, 36500))
      ->needs(prune)
      ->excludes(id);
  AddRepeatable(verb, "--path", options.restore.paths,
                "Only this file or folder; with no ID, list its versions")
      ->check(RefuseEmpty)
      ->excludes(prune);
  AddText(verb, "--to", options.restore.to, "Restore into this folder instead")
      ->needs(id)
      ->excludes(prune);
}

}  // namespace hookgate
