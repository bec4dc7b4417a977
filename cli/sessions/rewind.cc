#include "cli/sessions/rewind.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

#include "base/path.h"
#include "cli/logs/filter.h"
#include "cli/save/moments.h"
#include "cli/sessions/attribution.h"
#include "cli/sessions/file_rewind.h"
#include "cli/sessions/git_rewind.h"
#include "cli/sessions/rewind_report.h"
#include "cli/sessions/wholes.h"
#include "cli/undo/restore.h"
#include "hook/state.h"
#include "os/edit/folder_lock.h"

namespace hookgate {
namespace {

using Calls = std::span<const SessionCall>;

bool HasCheckpoint(const AgentSession& session, uint64_t id) {
  return id != 0 && std::ranges::count(session.calls, id, &SessionCall::checkpoint) > 0;
}

Error NoSuchPoint(const std::vector<AgentSession*>& sessions, uint64_t id) {
  std::vector<uint64_t> ids;
  for (const AgentSession* session : sessions) {
    for (const SessionCall& call : session->calls) {
      if (call.checkpoint != 0) ids.push_back(call.checkpoint);
    }
  }
  return {absl::StrCat("no call ", sessions.size() == 1 ? "of session " + sessions[0]->id : "here",
                       " has checkpoint ", id, NameNearest(id, ids))};
}

Result<AgentSession*> ChooseSession(Activity& activity, const RewindOptions& options) {
  if (options.session.empty() && options.to) {
    for (AgentSession& session : activity.sessions) {
      if (HasCheckpoint(session, *options.to)) return &session;
    }
    return NoSuchPoint(SessionsHere(activity), *options.to);
  }
  if (options.session.empty() && options.since) {
    std::vector<std::string> active;
    for (const AgentSession* session : SessionsHere(activity)) {
      if (!session->harness.empty() &&
          std::ranges::any_of(session->calls, [&](const SessionCall& call) {
            return call.entry && ParseTime(call.time) >= options.since;
          }))
        active.push_back(ShortIdOf(*session, activity));
    }
    if (active.size() > 1)
      return Error{absl::StrCat("several sessions have made calls since then; name one of ",
                                absl::StrJoin(active, ", "))};
  }
  Result<AgentSession*> session =
      FindSession(activity, options.session.empty() ? "last" : options.session);
  if (session && options.to && !HasCheckpoint(**session, *options.to))
    return NoSuchPoint({*session}, *options.to);
  return session;
}

Calls ChooseCalls(const AgentSession& session, const RewindOptions& options) {
  return {std::ranges::find_if(session.calls,
                               [&](const SessionCall& call) {
                                 return (!options.to || call.checkpoint == *options.to) &&
                                        (!options.since || ParseTime(call.time) >= options.since);
                               }),
          session.calls.end()};
}

// It names the same calls whenever it is run.
std::string CommandToRewind(const AgentSession& session, Calls calls) {
  const auto saved =
      std::ranges::find_if(calls, [](const SessionCall& call) { return call.checkpoint != 0; });
  const bool is_part = calls.size() < session.calls.size() && saved != calls.end();
  return absl::StrCat("hookgate rewind ", ShellWord(session.id),
                      is_part ? absl::StrCat(" --to ", saved->checkpoint) : "", " --apply");
}

// The entry of the same rewind, if that was killed and the session has done nothing since.
const JournalEntry* FindUnfinished(const Activity& activity, const AgentSession& session,
                                   const std::string& command) {
  std::set<std::string_view> finished;
  for (auto entry = activity.journal.rbegin(); entry != activity.journal.rend(); ++entry) {
    if (entry->type == JournalEntry::Type::kTurnEnd) finished.insert(entry->session);
    if (entry->type != JournalEntry::Type::kCall) continue;
    if (entry->session == session.id) return nullptr;
    if (entry->rewinds == session.id)
      return entry->command == command && !finished.contains(entry->session) ? &*entry : nullptr;
  }
  return nullptr;
}

bool IsInStore(uint64_t id) {
  const Result<Store> store = Store::OpenOrEmpty();
  return id == 0 || (store && store->Has(id));
}

struct RewindPlan {
  std::vector<FileMove> files;
  std::vector<GitRewind> repositories;
  std::vector<RewindItem> unknown;  // Folders that no checkpoint has looked into.
  std::vector<std::string> others;  // Files that have changed since, but not by these calls.

  void KeepStashIfNeeded() {
    if (std::ranges::none_of(files, &RewindItem::fails, &FileMove::item)) return;
    for (GitRewind& repository : repositories) repository.KeepStash();
  }
};

void AddBystanders(CheckpointView& view, const JournalEntry& first, uint64_t now,
                   const std::vector<PathChange>& own, RewindPlan& plan) {
  if (first.checkpoint == 0 || !view.Has(first.checkpoint)) return;
  std::set<std::string_view> paths;
  for (const PathChange& change : own) paths.insert(change.path);
  Changes all;
  for (const std::string& tree : first.areas.trees)
    AddChanges(view, {tree, view.At(first.checkpoint, tree), view.At(now, tree)}, all);
  for (const PathChange& change : all.files) {
    if (!paths.contains(change.path) && !IsFolderMode(change.before.mode) &&
        !IsFolderMode(change.after.mode))
      plan.others.push_back(change.path);
  }
  for (const SavedItem& item : ReadItems(view.store(), first.checkpoint).Or({}).left_out) {
    if (IsFolderMode(item.mode) && item.keeping != Keeping::kDisposable &&
        !Contains(item.path, "/.git/"))
      plan.unknown.push_back(
          {RewindItem::Action::kStays, item.path, true, "",
           absl::StrCat("what changed in it is not known, as ", ReasonFor(item.keeping))});
  }
}

RewindPlan PlanRewind(const Activity& activity, Calls calls, CheckpointView& view, uint64_t now) {
  std::vector<PathChange> files;
  std::map<std::string, std::vector<PathChange>> repositories;
  const JournalEntry* first = nullptr;
  for (const SessionCall& call : calls) {
    if (first == nullptr && call.entry) first = &activity.journal[*call.entry];
    files.insert(files.end(), call.changes.files.begin(), call.changes.files.end());
    for (const PathChange& change : call.changes.repositories)
      repositories[change.path].push_back(change);
  }
  RewindPlan plan;
  if (first != nullptr) AddBystanders(view, *first, now, files, plan);
  for (auto& [folder, steps] : repositories)
    plan.repositories.emplace_back(view, std::move(steps), view.At(now, folder), files);
  plan.files = PlanFileMoves(view, files, now);
  KeepDatabasesWhole(view, calls, now, plan.files);
  KeepCheckoutsWhole(plan.others, plan.repositories, plan.files);
  KeepBranchesInUse(view, now, plan.repositories);
  FitFolders(view, now, plan.files);
  std::erase_if(plan.others, [&](const std::string& path) { return FindMove(plan.files, path); });
  plan.KeepStashIfNeeded();
  return plan;
}

std::vector<RewindItem> ItemsOf(const RewindPlan& plan) {
  std::vector<RewindItem> items;
  for (const FileMove& move : plan.files) {
    const auto hides = [&](const GitRewind& repository) {
      return repository.is_whole() &&
             !PathWithin(repository.folder(), move.item.path).value_or("").empty();
    };
    if (move.item.fails() || std::ranges::none_of(plan.repositories, hides))
      items.push_back(move.item);
  }
  for (const GitRewind& repository : plan.repositories)
    std::ranges::move(repository.Items(), std::back_inserter(items));
  items.insert(items.end(), plan.unknown.begin(), plan.unknown.end());
  return items;
}

// The rewind is a session of its own in the journal, which `entry` starts.
Status CarryOut(RewindPlan& plan, JournalEntry entry, bool is_resumed) {
  JournalEntry first = entry;
  // A resumed rewind stays one call.
  if (is_resumed) first.session.clear();
  const Result<uint64_t> saved = SaveAreas(first, PathsAtStake(plan.files));
  const Result<Store> store = saved ? Store::OpenOrEmpty() : saved.error();
  if (!store)
    return Error{"nothing is rewound, as the present state cannot be saved first: " +
                 store.error().message};
  CheckpointView view(*store);
  MoveFiles(view, *saved, is_resumed, plan.files);
  plan.KeepStashIfNeeded();
  for (GitRewind& repository : plan.repositories) repository.Apply(view);

  entry.type = JournalEntry::Type::kTurnEnd;
  entry.command = "the end of a rewind";
  if (const Result<uint64_t> ended = SaveAreas(std::move(entry)); !ended)
    Warn(ended.error().message);
  return view.status();
}

std::string NewRewindId(const Activity& activity) {
  uint64_t number = 1;
  for (const JournalEntry& entry : activity.journal) {
    if (!entry.rewinds.empty())
      number = std::max<uint64_t>(
          number,
          std::strtoull(entry.session.substr(entry.session.find('-') + 1).c_str(), nullptr, 10) +
              1);
  }
  return absl::StrCat("rewind-", number);
}

}  // namespace

Result<Report> Rewind(const RewindOptions& options) {
  const Result<File> lock = options.apply && Exists(StatePath()) ? LockFolder(StatePath()) : File();
  if (!lock) return lock.error();
  Result<Activity> activity = ReadActivity();
  const Result<AgentSession*> chosen =
      activity ? ChooseSession(*activity, options) : activity.error();
  if (!chosen) return chosen.error();
  AgentSession& session = **chosen;

  const std::string command = CommandToRewind(session, ChooseCalls(session, options));
  const JournalEntry* unfinished = FindUnfinished(*activity, session, command);
  if (unfinished != nullptr && !IsInStore(unfinished->checkpoint)) unfinished = nullptr;
  JournalEntry entry = AreasOfCalls(*activity, session.calls, /*only_unended=*/false);
  RewindOutcome outcome{
      .session = session, .short_id = ShortIdOf(session, *activity), .is_applied = options.apply};
  if (entry.projects.empty()) return ReportRewind(outcome);
  entry.command = "a look by hookgate rewind";
  const Result<uint64_t> now = unfinished != nullptr ? unfinished->checkpoint : SaveAreas(entry);
  const Result<Store> store = now ? Store::OpenOrEmpty() : now.error();
  if (!store)
    return Error{"the present state cannot be saved, to compare it: " + store.error().message};
  CheckpointView view(*store);

  FindChanges(*activity, {&*chosen, 1}, view, *now);
  outcome.calls = ChooseCalls(session, options);
  RewindPlan plan = PlanRewind(*activity, outcome.calls, view, *now);
  RETURN_IF_ERROR(view.status());
  for (const GitRewind& repository : plan.repositories)
    RETURN_IF_ERROR(repository.CheckAtRest(view, *now));
  if (options.apply && std::ranges::any_of(ItemsOf(plan), &RewindItem::changes)) {
    entry.session = outcome.own_session =
        unfinished != nullptr ? unfinished->session : NewRewindId(*activity);
    entry.command = command;
    entry.rewinds = session.id;
    RETURN_IF_ERROR(CarryOut(plan, std::move(entry), unfinished != nullptr));
  }
  outcome.items = ItemsOf(plan);
  outcome.others = std::move(plan.others);
  outcome.doubts = DoubtsAbout(*activity, session, outcome.calls);
  outcome.is_resumed = unfinished != nullptr;
  return ReportRewind(outcome);
}

}  // namespace hookgate
