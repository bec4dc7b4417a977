#include "cli/save/save.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>

#include "base/sort.h"
#include "base/text.h"
#include "cli/core/libraries.h"
#include "cli/save/discards.h"
#include "cli/save/gather.h"
#include "cli/save/keeper.h"
#include "cli/store/upkeep.h"
#include "harness_shapes/read_call.h"
#include "hook/input.h"
#include "hook/verdict.h"
#include "os/streams.h"
#include "os/system.h"

namespace hookgate {
namespace {

constexpr size_t kLongestCommand = 4000;

// `gate` waits twice as long. On a very slow disk, what the call does not name is then left out.
constexpr std::chrono::seconds kTimeForBystanders{10};

Summary SummaryOf(const ToolCall& call, const SavePlan& plan) {
  Summary summary{.harness = std::string(call.shape->id),
                  .command = std::string(call.command.substr(0, kLongestCommand)),
                  .projects = plan.projects};
  if (call.command.empty())
    summary.command = absl::StrCat(call.tool, call.paths.empty() ? "" : " ",
                                   call.paths.empty() ? "" : call.paths[0]);
  return summary;
}

Error CannotWrite(const Store& store, const Error& cause) {
  return {absl::StrCat("cannot write to the store ", store.path(), ": ", cause.message)};
}

// Leaves the store's tally to be written.
Result<uint64_t> WriteCheckpoint(Store& store, std::span<Snapshot> snapshots,
                                 const Summary& summary, const CheckpointLimits& limits,
                                 Deadline deadline, bool may_repeat) {
  LinkWatch links(store);
  // A hook that is wired twice sees the call that it has just made the links for, and makes them
  // again.
  links.Release(summary.command);
  CheckpointWriter writer(store);
  const Status kept = KeepFiles(snapshots, limits, deadline, {&writer, &links});
  Result<uint64_t> id = kept ? writer.Commit(snapshots, summary, may_repeat) : kept.error();
  links.Keep();
  return id ? id : CannotWrite(store, id.error());
}

// One call's way to its checkpoint.
class CallSaver {
 public:
  CallSaver(const SaveRequest& request, const Facts& facts)
      : request_(request),
        facts_(facts),
        disposables_(facts.location().environment()),
        plan_(PlanSave(request, facts, disposables_)) {}

  Saved Save() {
    Saved saved{.is_clean = AllAreClean()};
    if (!NeedsCheckpoint(saved)) return saved;
    Result<Store> store = Store::Lock();
    if (!store) return Failed(saved, store.error());
    store_.emplace(std::move(*store));
    snapshots_ = Gather(plan_, &*store_, Limits(), disposables_);
    if (snapshots_.empty()) return saved;
    // A call that is seen to destroy something gets a checkpoint with its own words.
    const bool may_repeat =
        facts_.call().is_repeat ||
        (plan_.discards.empty() && std::ranges::all_of(plan_.paths, [](const NamedFile& named) {
           return named.fate == FileFate::kStays;
         }));
    const Result<uint64_t> id =
        WriteCheckpoint(*store_, snapshots_, SummaryOf(facts_.call(), plan_), request_.limits,
                        deadline_, may_repeat);
    if (!id) return Failed(saved, id.error());
    saved.checkpoint = absl::StrCat(*id);
    return WithRisk(saved, ListLeftOut(snapshots_));
  }

  // `gate` has its answer by now.
  void TidyUp() {
    if (!store_) return;
    KeepUp(*store_, request_.limits).IgnoreError();
    store_->EndChange();
  }

  Forecast Foresee() {
    Forecast forecast{{.is_clean = AllAreClean()}};
    if (!NeedsCheckpoint(forecast.saved)) return forecast;
    const Result<std::optional<Store>> opened = Store::Open();
    if (const Status usable = opened ? CheckStoreIsWritable() : opened.error(); !usable)
      return {Failed(forecast.saved, usable.error())};
    const std::optional<Store>& store = *opened;
    snapshots_ = Gather(plan_, store ? &*store : nullptr, Limits(), disposables_);
    KeepFiles(snapshots_, request_.limits, deadline_, {}).IgnoreError();
    forecast.left_out = ListLeftOut(snapshots_);
    forecast.saved.checkpoint = "ID";
    forecast.saved = WithRisk(forecast.saved, forecast.left_out);
    for (const Snapshot& snapshot : snapshots_) {
      if (!snapshot.root.empty()) forecast.trees.push_back(snapshot.root);
    }
    for (const NamedFile& named : plan_.paths) forecast.paths.push_back(named.path);
    SortUnique(forecast.paths);
    return forecast;
  }

 private:
  ScanLimits Limits() const { return {static_cast<size_t>(request_.limits.call_files), deadline_}; }

  // Where there is no repository yet, nothing tells.
  bool AllAreClean() {
    return std::ranges::all_of(request_.must_be_clean, [&](const Unit& unit) {
      bool is_found = false;
      for (const Discard& discard : plan_.discards) {
        if (discard.command != unit.command) continue;
        if (!IsClean(discard, facts_, disposables_)) return false;
        is_found = true;
      }
      return is_found;
    });
  }

  bool NeedsCheckpoint(Saved& saved) {
    if (request_.is_denied_unless_clean && !saved.is_clean) return false;
    if (!plan_.trees.empty() || !plan_.paths.empty()) return true;
    saved = WithRisk(saved, {});
    return false;
  }

  Saved WithRisk(Saved saved, std::span<const LeftOut> left_out) {
    saved.failure = FindRisk(plan_, left_out, facts_, disposables_);
    saved.risks_work = saved.failure.has_value();
    return saved;
  }

  Saved Failed(Saved saved, Error cause) {
    saved.failure = std::move(cause);
    saved.risks_work = RisksAnything(plan_, facts_, disposables_);
    return saved;
  }

  const SaveRequest request_;
  const Facts& facts_;
  const Deadline deadline_ = std::chrono::steady_clock::now() + kTimeForBystanders;
  Disposables disposables_;
  const SavePlan plan_;
  std::optional<Store> store_;
  std::vector<Snapshot> snapshots_;
};

[[noreturn]] void AnswerAndEnd(const std::string& line, CallSaver* saver) {
  WriteStdout(line + "\n").IgnoreError();
  if (saver != nullptr) saver->TidyUp();
  // `gate` waits for the end, and to free the snapshots would only take time.
  std::_Exit(saver != nullptr ? 0 : 2);
}

}  // namespace

Forecast ForecastCheckpoint(const SaveRequest& request, const Facts& facts) {
  return CallSaver(request, facts).Foresee();
}

Result<uint64_t> SaveReplaced(const std::vector<std::string>& paths, const Summary& summary,
                              const CheckpointLimits& limits) {
  Result<Store> store = Store::Lock();
  if (!store) return store.error();
  const Environment environment{"/"};
  Disposables disposables(environment);
  SavePlan plan;
  for (const std::string& path : paths)
    plan.paths.push_back({path, FileFate::kDeleted, /*takes_disposable=*/true});
  std::vector<Snapshot> snapshots =
      Gather(plan, nullptr, {paths.size() + static_cast<size_t>(limits.call_files)}, disposables);
  if (snapshots.empty()) return Error{"they have gone meanwhile"};
  Result<uint64_t> id =
      WriteCheckpoint(*store, snapshots, summary, limits, Deadline::max(), /*may_repeat=*/false);
  store->EndChange();
  for (const LeftOut& item : ListLeftOut(snapshots)) {
    if (id) id = Error{absl::StrCat(item.path, " is left out, as ", ReasonFor(item.keeping))};
  }
  return id;
}

void RunSaveVerb(std::string_view argument) {
  SurviveFailedWrites();
  Arena arena;
  const bool is_granted = argument.starts_with(kGrantedMark);
  if (is_granted) argument.remove_prefix(kGrantedMark.size());
  const Shape* shape = FindShape(TakeUntil(argument, ':'));
  const Result<PaddedText> event =
      shape != nullptr ? ReadEvent(arena) : Error{"`hookgate checkpoint` is for `gate` alone"};
  if (!event) AnswerAndEnd(event.error().message, nullptr);
  const ToolCall call = ReadCall(*shape, *event, arena);
  const Facts facts(call, OriginOfHook(call), arena);
  Cache cache;
  const auto save = [&](const SaveRequest& request) -> Saved {
    const Status ended = CatchLibraryErrors([&]() -> Status {
      CallSaver saver(request, facts);
      AnswerAndEnd(LineOf(saver.Save()), &saver);
    });
    AnswerAndEnd(LineOf(FailureToSave(request, ended.error())), nullptr);
  };
  JudgeCall(facts, FindLayers(facts.location(), argument), ImagesFrom(cache),
            {.save = save, .is_granted = is_granted});
  AnswerAndEnd("`hookgate` sees nothing to save; it may be of another release than `gate`",
               nullptr);
}

}  // namespace hookgate
