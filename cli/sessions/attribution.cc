#include "cli/sessions/attribution.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "base/path.h"
#include "cli/core/progress.h"
#include "cli/core/report.h"
#include "drivers/driver.h"

namespace hookgate {
namespace {

using EntryType = JournalEntry::Type;

bool HasLookedAt(const JournalEntry& entry, const std::string& area) {
  return IsAnyOf(entry.type, EntryType::kCall, EntryType::kTurnEnd) && entry.areas.Covers(area);
}

bool ShareFiles(const Areas& a, const Areas& b) {
  return std::ranges::any_of(a.All(), [&](const std::string& area) { return b.Covers(area); }) ||
         std::ranges::any_of(b.All(), [&](const std::string& area) { return a.Covers(area); });
}

// Or makes a folder on the way to its file.
bool IsEditedBy(const JournalEntry& call, const std::string& path) {
  return std::ranges::any_of(
      call.edited, [&](const std::string& file) { return PathWithin(path, file).has_value(); });
}

// Entries are known by their places in the journal. Its size stands for the present.
class Attribution {
 public:
  Attribution(const Activity& activity, CheckpointView& view, uint64_t now)
      : journal_(activity.journal),
        view_(view),
        now_(now),
        next_(journal_.size(), journal_.size()),
        rivals_(journal_.size()) {
    std::map<std::pair<std::string_view, std::string_view>, size_t> latest;
    for (size_t i = 0; i < journal_.size(); ++i) {
      const auto [earlier, is_new] =
          latest.try_emplace({journal_[i].harness, journal_[i].session}, i);
      if (!is_new) next_[std::exchange(earlier->second, i)] = i;
    }
    for (size_t i = 0; i < journal_.size(); ++i) {
      for (size_t other = i + 1; IsRunningAt(i, other); ++other) {
        if (journal_[other].type != EntryType::kCall ||
            !ShareFiles(journal_[i].areas, journal_[other].areas))
          continue;
        rivals_[i].push_back(other);
        rivals_[other].push_back(i);
      }
    }
  }

  void Examine(const AgentSession& session, size_t place, SessionCall& call) {
    for (const size_t rival : rivals_[place]) call.overlaps.insert(journal_[rival].session);
    for (const std::string& area : journal_[place].areas.All())
      ExamineArea(session, place, area, call);
    // A checkout may be an area of its own, and lie in another.
    for (std::vector<PathChange>* changes : {&call.changes.files, &call.changes.repositories}) {
      std::ranges::stable_sort(*changes, {}, &PathChange::path);
      const auto is_repeat = [&](const PathChange& a, const PathChange& b) {
        return a.path == b.path && a.before.object == b.before.object &&
               view_.IsSameVersion(a.before, b.before);
      };
      changes->erase(std::unique(changes->begin(), changes->end(), is_repeat), changes->end());
    }
  }

  // A hook that is wired twice is told of each call twice.
  bool IsAnnouncedAgain(size_t place) const {
    return next_[place] < journal_.size() && !journal_[place].event.empty() &&
           journal_[next_[place]].event == journal_[place].event;
  }

 private:
  // From one checkpoint to the next.
  struct Span {
    size_t from;
    size_t to;
    bool is_in_turn;  // Else the person may have been at work too.
  };

  // As far as is known, since its session goes on after `place` with no new prompt.
  bool IsRunningAt(size_t call, size_t place) const {
    const size_t next = next_[call];
    return journal_[call].type == EntryType::kCall && call <= place && place < next &&
           next < journal_.size() && journal_[next].type != EntryType::kTurnStart;
  }

  bool TurnLastsUntilNextLook(size_t call, const std::string& area) const {
    for (size_t at = next_[call];
         at < journal_.size() && journal_[at].type != EntryType::kTurnStart; at = next_[at]) {
      if (HasLookedAt(journal_[at], area)) return true;
    }
    return false;
  }

  void ExamineArea(const AgentSession& session, size_t place, const std::string& area,
                   SessionCall& call) {
    const bool is_in_turn = session.has_turns && TurnLastsUntilNextLook(place, area);
    call.has_open_end = call.has_open_end || !is_in_turn;
    // Parts of the area that a later call of the session has saved again. From then on they are
    // that call's.
    std::vector<std::string> handed_on;
    size_t from = place;
    for (size_t at = place + 1; at < journal_.size(); ++at) {
      const JournalEntry& later = journal_[at];
      const bool is_own = later.IsOfSameSession(journal_[place]);
      if (HasLookedAt(later, area)) {
        AddSpan({from, at, is_in_turn}, place, area, handed_on, call);
        if (is_own || !is_in_turn) return;
        from = at;
      } else if (is_own && later.type == EntryType::kCall) {
        for (const std::string& part : later.areas.All()) {
          if (!PathWithin(area, part) || IsInAny(handed_on, part)) continue;
          AddSpan({from, at, is_in_turn}, place, part, handed_on, call);
          handed_on.push_back(part);
        }
      }
    }
    AddSpan({from, journal_.size(), is_in_turn}, place, area, handed_on, call);
  }

  void AddSpan(const Span& span, size_t place, const std::string& area,
               const std::vector<std::string>& handed_on, SessionCall& call) {
    const uint64_t before = journal_[span.from].checkpoint;
    const uint64_t after = span.to < journal_.size() ? journal_[span.to].checkpoint : now_;
    if (before == after) return;
    if (!view_.Has(before) || !view_.Has(after)) {
      call.is_lost = true;
      return;
    }
    Changes found;
    AddChanges(view_, {area, view_.At(before, area), view_.At(after, area)}, found);
    for (const auto list : {&Changes::files, &Changes::repositories}) {
      for (PathChange& change : found.*list) {
        if (!IsInAny(handed_on, change.path) && IsWorkOf(place, change.path, span))
          (call.changes.*list).push_back(std::move(change));
      }
    }
  }

  // A file tool changes only its own file. Among other calls, the latest to start is the likeliest.
  bool IsWorkOf(size_t call, const std::string& path, const Span& span) const {
    std::vector<size_t> running = {call};
    for (const size_t rival : rivals_[call]) {
      if ((rival == span.from || IsRunningAt(rival, span.from)) &&
          journal_[rival].areas.Covers(path))
        running.push_back(rival);
    }
    const auto likelihood = [&](size_t each) {
      return std::tuple(IsEditedBy(journal_[each], path), journal_[each].edited.empty(), each);
    };
    return std::ranges::max(running, {}, likelihood) == call &&
           (span.is_in_turn || journal_[call].edited.empty() || IsEditedBy(journal_[call], path));
  }

  const std::vector<JournalEntry>& journal_;
  CheckpointView& view_;
  const uint64_t now_;
  std::vector<size_t> next_;  // For each entry, the next of its session.
  std::vector<std::vector<size_t>>
      rivals_;  // For each call, those of other sessions that ran beside it.
};

bool HasChanges(const SessionCall& call) {
  return !call.changes.files.empty() || !call.changes.repositories.empty();
}

std::string WhyEndIsOpen(const AgentSession& session) {
  const Shape* shape = FindShape(session.harness);
  if (session.has_turns) return "A turn was interrupted, or is still going on";
  if (shape != nullptr && shape->turn_end_event.empty())
    return session.harness + " has no event for the end of a turn";
  return "The end of a turn was never seen in this session";
}

}  // namespace

JournalEntry AreasOfCalls(const Activity& activity, std::span<const SessionCall> calls,
                          bool only_unended) {
  JournalEntry wanted;
  for (const SessionCall& call : calls) {
    if (!call.entry) continue;
    const JournalEntry& entry = activity.journal[*call.entry];
    Areas areas = entry.areas;
    const auto has_ended = [&](const std::string& area) {
      return only_unended &&
             std::ranges::any_of(
                 std::span(activity.journal).subspan(*call.entry + 1),
                 [&](const JournalEntry& later) { return HasLookedAt(later, area); });
    };
    std::erase_if(areas.trees, has_ended);
    std::erase_if(areas.paths, has_ended);
    wanted.areas.Add(areas);
    wanted.projects = entry.projects;
    wanted.limits = entry.limits;
  }
  return wanted;
}

void FindChanges(const Activity& activity, std::span<AgentSession* const> sessions,
                 CheckpointView& view, uint64_t now) {
  Attribution attribution(activity, view, now);
  size_t total = 0;
  for (const AgentSession* session : sessions) total += session->calls.size();
  Progress progress("Comparing", total);
  for (AgentSession* session : sessions) {
    for (SessionCall& call : session->calls) {
      if (call.entry) attribution.Examine(*session, *call.entry, call);
      progress.Step();
    }
    std::erase_if(session->calls, [&](const SessionCall& call) {
      return call.entry && attribution.IsAnnouncedAgain(*call.entry) && !HasChanges(call) &&
             !call.is_lost;
    });
  }
}

std::vector<std::string> DoubtsAbout(const Activity& activity, const AgentSession& session,
                                     std::span<const SessionCall> calls) {
  std::vector<std::string> doubts;
  std::set<std::string> others;
  bool has_open_end = false;
  bool lacks_project = false;
  for (const SessionCall& call : calls) {
    others.insert(call.overlaps.begin(), call.overlaps.end());
    has_open_end = has_open_end || (call.has_open_end && HasChanges(call));
    if (!call.entry || session.harness.empty()) continue;
    const JournalEntry& entry = activity.journal[*call.entry];
    lacks_project =
        lacks_project || entry.projects.empty() || !entry.areas.Covers(entry.projects.back());
  }
  if (!others.empty())
    doubts.push_back(absl::StrCat("It overlaps with session ", absl::StrJoin(others, " and "),
                                  ", so hookgate cannot tell whose change is whose. Each counts "
                                  "for the call that started last."));
  if (has_open_end)
    doubts.push_back(WhyEndIsOpen(session) +
                     ", so hookgate cannot tell whose change is whose. What you changed then "
                     "counts as the agent's.");
  if (lacks_project)
    doubts.emplace_back(
        "The whole project was not saved, so only changes to the files that its calls named are "
        "known.");
  if (const auto lost = static_cast<size_t>(std::ranges::count_if(calls, &SessionCall::is_lost));
      lost > 0)
    doubts.push_back(absl::StrCat("The changes of ", Count(lost, "call"),
                                  " are not known, as a checkpoint is missing."));
  if (session.is_cut && calls.size() == session.calls.size())
    doubts.emplace_back("Its first calls are no longer on record.");
  return doubts;
}

}  // namespace hookgate
