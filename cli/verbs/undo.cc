#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "cli/core/machine.h"
#include "cli/flags/verbs.h"
#include "cli/policy/layers.h"
#include "cli/policy/secret_files.h"
#include "cli/store/upkeep.h"
#include "cli/undo/restore.h"
#include "hook/spy_log.h"
#include "os/clock.h"
#include "os/real_disk.h"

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

// A folder that is no project belongs to whichever one a harness was started in above it.
std::vector<Summary> OfThisProject(std::vector<Summary> summaries) {
  const std::string project = kRealDisk.Resolve(ThisMachine().project);
  const bool is_marked =
      Exists(project + "/.git") || Exists(absl::StrCat(project, "/", kProjectFolder));
  std::erase_if(summaries, [&](const Summary& summary) {
    return std::ranges::none_of(summary.projects, [&](const std::string& root) {
      return root == project || (!is_marked && PathWithin(root, project));
    });
  });
  return summaries;
}

Report ListCheckpoints(const std::vector<Summary>& summaries, bool with_projects) {
  constexpr size_t kLongestShown = 100;
  Report report{.data = {{"checkpoints", Data::array()}}};
  for (const Summary& summary : summaries) {
    const Data data = DescribeCheckpoint(summary);
    const std::string command = data["command"];
    const std::string held = summary.files == 0 && !data["refs"].empty()
                                 ? Count(data["refs"].size(), "ref")
                                 : Count(summary.files, "file");
    report.Line({absl::StrFormat("%5d  %sZ  %-11s %11s  ", summary.id, summary.time.substr(0, 19),
                                 summary.harness, held),
                 with_projects ? summary.projects.back() + "  " : "",
                 ToValidUtf8(command.substr(0, kLongestShown)),
                 command.size() > kLongestShown ? "…" : "",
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
  std::vector<Summary> chosen =
      options.all || (!options.id.empty() && options.id != "last") ? all : OfThisProject(all);
  if (!options.id.empty()) {
    std::erase_if(chosen, [&](const Summary& summary) {
      return options.id == "last" ? summary.harness.empty()
                                  : std::to_string(summary.id) != options.id;
    });
    if (chosen.empty())
      return Error{absl::StrCat(options.id == "last" ? "this project has no checkpoint"
                                                     : "there is no checkpoint " + options.id,
                                "; `hookgate undo --all` lists every project's")};
    chosen.resize(1);
  }
  if (store && options.prune) return Prune(chosen, options);
  if (store && !options.id.empty()) {
    SecretFiles secrets;
    RestoreOptions restore = options.restore;
    restore.is_secret = [&](const std::string& path) { return secrets.Has(path); };
    return Restore(*store, chosen[0], restore, UsersLimits());
  }
  Report report = ListCheckpoints(chosen, options.all);
  report.Line(
      {!chosen.empty() ? "`hookgate undo ID` shows what would come back."
       : !all.empty()  ? "This project has no checkpoint; --all lists every project's."
       : HasAction({{TrustedLayer()}}, Action::Type::kCheckpoint)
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
  AddRepeatable(verb, "--path", options.restore.paths, "Only this file or folder")
      ->check(RefuseEmpty)
      ->needs(id)
      ->excludes(prune);
  AddText(verb, "--to", options.restore.to, "Restore into this folder instead")
      ->needs(id)
      ->excludes(prune);
}

}  // namespace hookgate
