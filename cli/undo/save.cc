#include "cli/undo/save.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "cli/core/libraries.h"
#include "cli/undo/file_losses.h"
#include "cli/undo/git_losses.h"
#include "cli/undo/refs.h"
#include "harness_shapes/read_call.h"
#include "hook/input.h"
#include "hook/verdict.h"
#include "os/real_disk.h"
#include "os/streams.h"

namespace hookgate {
namespace {

constexpr size_t kLongestCommand = 4000;

class Gatherer {
 public:
  Gatherer(const SaveRequest& request, const Facts& facts)
      : request_(request), facts_(facts), losses_{.has_tree = request.has_tree} {}

  bool has_tree() const { return losses_.has_tree; }
  uint64_t most_bytes() const { return static_cast<uint64_t>(request_.limits.call_mib) << 20; }

  Status FindLosses() {
    const std::set<Unit> promised(request_.promised.begin(), request_.promised.end());
    const shell::Command* asked = nullptr;
    for (const Unit& unit : std::set<Unit>(request_.units.begin(), request_.units.end())) {
      const bool is_git = unit.command != nullptr && NeedsRepository(*unit.command);
      if (is_git && std::exchange(asked, unit.command) != unit.command)
        RETURN_IF_ERROR(AddGitLosses(*unit.command, facts_, tracked_, losses_));
      if (unit.target != nullptr && unit.target->effect != shell::Effect::kNone &&
          !(is_git && unit.target->effect == shell::Effect::kDelete))
        RETURN_IF_ERROR(AddFileLosses(unit, promised.contains(unit), facts_, tracked_, losses_));
    }
    // A folder is entered only once, so the wider entry for it comes first.
    std::stable_partition(losses_.paths.begin(), losses_.paths.end(),
                          [](const auto& doomed) { return doomed.takes_own_git; });
    return {};
  }

  // Nothing past the limit of files. If `is_lean`, it leaves out what is only nice to have.
  Result<std::optional<Contents>> Gather(bool is_lean, bool with_tree) {
    Contents contents{.summary = Describe(), .staged = losses_.staged};
    Scanner scanner(tracked_, static_cast<size_t>(request_.limits.call_files));
    for (const auto& doomed : losses_.paths) {
      const Result<bool> fits =
          is_lean && doomed.is_optional ? true : scanner.Add(doomed, contents.files);
      if (!fits) return fits.error();
      if (!*fits) return std::optional<Contents>();
    }
    const Result<bool> fits =
        with_tree && has_tree()
            ? scanner.AddTree(contents.summary.projects.back(), is_lean, contents.tree)
            : true;
    if (!fits) return fits.error();
    if (!*fits) return std::optional<Contents>();
    for (const DoomedRefs& doomed : losses_.repositories) {
      Result<std::string> pack = PackOf(doomed);
      if (!pack) return pack.error();
      contents.summary.repositories.push_back(doomed.saved);
      contents.packs.push_back(std::move(*pack));
    }
    contents.may_repeat = facts_.call().is_repeat || has_tree();
    return std::optional(std::move(contents));
  }

  Error Excess(bool of_files) const {
    const CheckpointLimits& limits = request_.limits;
    return {absl::StrCat(has_tree() ? "the project" : "what it destroys", " is past the limit of ",
                         of_files ? limits.call_files : limits.call_mib,
                         of_files ? " files" : " MiB", " for one call, which `checkpoints.",
                         of_files ? "max_call_files" : "max_call_mib",
                         "` sets in the user's rules")};
  }

 private:
  Summary Describe() const {
    const ToolCall& call = facts_.call();
    Summary summary{.harness = std::string(call.shape->id),
                    .command = std::string(call.command.substr(0, kLongestCommand))};
    if (call.command.empty())
      summary.command = absl::StrCat(call.tool, call.paths.empty() ? "" : " ",
                                     call.paths.empty() ? "" : call.paths[0]);
    for (const std::string_view root : facts_.location().Roots())
      summary.projects.push_back(kRealDisk.Resolve(root));
    return summary;
  }

  const SaveRequest& request_;
  const Facts& facts_;
  TrackedFiles tracked_;
  Losses losses_;
};

// `store` is left locked, if anything was to be saved.
Result<std::string> Save(const SaveRequest& request, const Facts& facts,
                         std::optional<Store>& store) {
  Gatherer gatherer(request, facts);
  RETURN_IF_ERROR(gatherer.FindLosses());
  bool has_too_many = false;
  for (const bool is_lean : {false, true}) {
    auto gathered = gatherer.Gather(is_lean, /*with_tree=*/true);
    if (!gathered) return gathered.error();
    std::optional<Contents>& contents = *gathered;
    has_too_many = !contents;
    if (!contents) continue;
    if (contents->empty()) return std::string();
    if (!store) {
      Result<Store> locked = Store::Lock();
      if (!locked) return locked.error();
      store = std::move(*locked);
    }
    const auto written = WriteCheckpoint(*store, std::move(*contents), gatherer.most_bytes());
    if (!written) return written.error();
    if (const std::optional<uint64_t>& id = *written) return absl::StrCat(*id);
  }
  return gatherer.Excess(has_too_many);
}

}  // namespace

Result<Forecast> ForecastCheckpoint(const SaveRequest& request, const Facts& facts) {
  Gatherer gatherer(request, facts);
  RETURN_IF_ERROR(gatherer.FindLosses());
  bool has_too_many = false;
  for (const bool is_lean : {false, true}) {
    auto gathered = gatherer.Gather(is_lean, /*with_tree=*/false);
    if (!gathered) return gathered.error();
    std::optional<Contents>& contents = *gathered;
    if (contents && BytesOf(*contents) <= gatherer.most_bytes())
      return Forecast{std::move(*contents), gatherer.has_tree()};
    has_too_many = !contents;
  }
  return gatherer.Excess(has_too_many);
}

int RunSaveVerb(std::string_view argument) {
  Arena arena;
  const bool is_granted = argument.starts_with(kGrantedMark);
  if (is_granted) argument.remove_prefix(kGrantedMark.size());
  const Shape* shape = FindShape(TakeUntil(argument, ':'));
  const Result<PaddedText> event =
      shape != nullptr ? ReadEvent(arena) : Error{"`hookgate checkpoint` is for `gate` alone"};
  Result<std::string> id =
      event ? Error{"`hookgate` sees nothing to save; it may be of another release than `gate`"}
            : event.error();
  std::optional<Store> store;
  CheckpointLimits limits;
  if (event) {
    const ToolCall call = ReadCall(*shape, *event, arena);
    const Facts facts(call, OriginOfHook(call), arena);
    Cache cache;
    const auto save = [&](const SaveRequest& request) {
      limits = request.limits;
      return id = CatchLibraryErrors([&] { return Save(request, facts, store); });
    };
    JudgeCall(facts, FindLayers(facts.location(), argument), ImagesFrom(cache),
              {.save = save, .is_granted = is_granted});
  }
  const std::string line =
      id ? absl::StrCat(kSavedPrefix, *id) : ReplaceAll(Printable(id.error().message), "\n", "\\n");
  WriteStdout(line + "\n").IgnoreError();
  // `gate` has its answer, and need not wait for this.
  if (store && id) store->Trim(limits).IgnoreError();
  return id ? 0 : 2;
}

}  // namespace hookgate
