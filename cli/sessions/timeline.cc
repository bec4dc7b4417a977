#include "cli/sessions/timeline.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "cli/core/progress.h"
#include "cli/core/utc.h"
#include "cli/save/moments.h"
#include "cli/sessions/attribution.h"
#include "rules/secrets/names.h"

namespace hookgate {
namespace {

uint64_t SavePresentIfNeeded(const Activity& activity, std::span<AgentSession* const> sessions) {
  JournalEntry wanted{.command = "a look by hookgate timeline"};
  for (const AgentSession* session : sessions) {
    const JournalEntry own = AreasOfCalls(activity, session->calls, /*only_unended=*/true);
    if (own.areas.All().empty()) continue;
    wanted.areas.Add(own.areas);
    if (!wanted.projects.empty()) continue;
    wanted.projects = own.projects;
    wanted.limits = own.limits;
  }
  if (wanted.projects.empty()) return kNoCheckpoint;
  const Result<uint64_t> now = SaveAreas(wanted);
  if (!now) Warn("the present state cannot be saved, to compare it: " + now.error().message);
  return now ? *now : kNoCheckpoint;
}

Data FileData(const ShownFile& file, bool has_diffs) {
  Data data = {{"path", file.path},
               {"change", file.change},
               {"added", file.lines ? Data(file.lines->added) : Data()},
               {"removed", file.lines ? Data(file.lines->removed) : Data()}};
  if (!file.old_path.empty()) data["from"] = file.old_path;
  if (!file.remark.empty()) data["remark"] = file.remark;
  if (has_diffs) data["diff"] = TextOrNull(file.lines ? std::string_view(file.lines->hunks) : "");
  return data;
}

Data CallData(const TimelineCall& shown, bool has_diffs) {
  const SessionCall& call = shown.call;
  Data data = {
      {"time", call.time},
      {"command", call.command},
      {"checkpoint", call.checkpoint == 0 ? Data() : Data(std::to_string(call.checkpoint))},
      {"action", call.action},
      {"rule_id", TextOrNull(call.rule_id)},
      {"files", Data::array()},
      {"refs", Data::array()}};
  for (const ShownFile& file : shown.changes.files)
    data["files"].push_back(FileData(file, has_diffs));
  for (const RefChange& ref : shown.changes.refs)
    data["refs"].push_back(
        {{"name", ref.name}, {"before", TextOrNull(ref.before)}, {"after", TextOrNull(ref.after)}});
  return data;
}

}  // namespace

std::string TimelineSession::Headline() const {
  const std::string first = InLocalTime(session.calls.front().time);
  const std::string last = InLocalTime(session.calls.back().time);
  const size_t day = first.find(' ') + 1;
  const auto stopped = std::ranges::count_if(session.calls, WasStopped);
  return absl::StrCat(
      first,
      first == last ? ""
                    : " to " + (last.starts_with(first.substr(0, day)) ? last.substr(day) : last),
      ", ", Count(session.calls.size(), "call"),
      stopped == 0 ? "" : absl::StrCat(", ", stopped, " stopped"));
}

std::string TimelineSession::PathOf(const std::string& path) const {
  const std::string_view within =
      session.projects.empty() ? "" : PathWithin(session.projects[0], path).value_or("");
  return within.empty() ? path : std::string(within.substr(1));
}

Result<std::vector<TimelineSession>> BuildTimeline(const Activity& activity,
                                                   std::span<AgentSession* const> sessions,
                                                   bool has_diffs) {
  const uint64_t now = SavePresentIfNeeded(activity, sessions);
  const Result<Store> store = Store::OpenOrEmpty();
  if (!store) return store.error();
  CheckpointView view(*store);
  FindChanges(activity, sessions, view, now);

  const SecretTest is_secret = [&](const std::string& path) {
    return !has_diffs || IsSecretFile(path);
  };
  std::vector<TimelineSession> timeline;
  for (const AgentSession* session : sessions) {
    TimelineSession& shown =
        timeline.emplace_back(TimelineSession{*session, ShortIdOf(*session, activity)});
    Progress progress("Reading", session->calls.size());
    for (const SessionCall& call : session->calls) {
      std::string_view subject = call.command;
      const std::string_view tool = TakeUntil(subject, ' ');
      const bool is_file_tool =
          call.entry && !activity.journal[*call.entry].edited.empty() && subject.starts_with('/');
      shown.calls.push_back({call,
                             is_file_tool
                                 ? absl::StrCat(tool, " ", shown.PathOf(std::string(subject)))
                                 : call.command,
                             ShowChanges(view, call.changes, has_diffs ? &is_secret : nullptr)});
      progress.Step();
    }
    shown.doubts = DoubtsAbout(activity, *session, session->calls);
  }
  if (!view.status()) Warn(view.status().error().message);
  return timeline;
}

bool WasStopped(const SessionCall& call) { return IsOneOf(call.action, "deny error"); }

std::string DescribeAction(const SessionCall& call) {
  const std::string by = call.rule_id.empty() ? "" : " by " + call.rule_id;
  if (call.action == "deny") return "stopped" + by;
  if (call.action == "error") return "stopped by a fault";
  if (call.action == "ask") return "put to you" + by;
  if (call.action == "granted") return "let through by you";
  return call.action == "rewrite" ? "rewritten" + by : "";
}

Data TimelineData(const std::vector<TimelineSession>& sessions, bool has_diffs) {
  Data all = Data::array();
  for (const TimelineSession& shown : sessions) {
    Data calls = Data::array();
    for (const TimelineCall& call : shown.calls) calls.push_back(CallData(call, has_diffs));
    const AgentSession& session = shown.session;
    all.push_back({{"id", session.id},
                   {"harness", TextOrNull(session.harness)},
                   {"projects", session.projects},
                   {"notes", shown.doubts},
                   {"calls", nullptr}});
    all.back()["calls"] = std::move(calls);
  }
  return all;
}

}  // namespace hookgate
