#include "cli/sessions/timeline.h"
#include "cli/edit/html_page.h"
#include "cli/flags/verbs.h"

namespace hookgate {
namespace {

struct TimelineOptions {
  std::string session;
  std::string html;
  bool diff = false;
  bool all = false;
};

Result<std::vector<AgentSession*>> SessionsToShow(Activity& activity,
                                                  const TimelineOptions& options) {
  if (!options.session.empty()) {
    const Result<AgentSession*> session = FindSession(activity, options.session);
    if (!session) return session.error();
    return std::vector{*session};
  }
  if (!options.all) return SessionsHere(activity);
  std::vector<AgentSession*> all;
  all.reserve(activity.sessions.size());
  for (AgentSession& session : activity.sessions) all.push_back(&session);
  return all;
}

Result<Report> Timeline(const TimelineOptions& options, bool as_json) {
  Result<HtmlPage> page =
      options.html.empty() ? HtmlPage() : HtmlPage::Open(options.html, "timeline");
  Result<Activity> activity = page ? ReadActivity() : page.error();
  const Result<std::vector<AgentSession*>> sessions =
      activity ? SessionsToShow(*activity, options) : activity.error();
  const Result<std::vector<TimelineSession>> timeline =
      sessions ? BuildTimeline(*activity, *sessions, options.diff || !options.html.empty())
               : sessions.error();
  if (!timeline) return timeline.error();

  Report report;
  if (as_json) report.data["sessions"] = TimelineData(*timeline, options.diff);
  if (!options.html.empty()) {
    RETURN_IF_ERROR(page->Write(TimelinePage(*timeline)));
    report.data["html"] = page->path();
    report.Line({"Wrote ", page->path()});
  } else if (timeline->empty()) {
    report.Line(
        {activity->sessions.empty()
             ? "No session is on record yet. `hookgate status` shows whether the hook is on."
             : "No session is on record in this project; --all shows every project's."});
  } else if (!as_json) {
    report.text = TimelineText(*timeline, options.diff, options.all);
    report.is_long = true;
    report.Line(
        {"`hookgate rewind SESSION` takes a session back. With `--to NUMBER`, it goes back to "
         "before that call."});
  }
  return report;
}

}  // namespace

void AddTimelineVerb(Verbs& verbs) {
  auto& options = verbs.Keep<TimelineOptions>();
  CLI::App& verb = verbs.Add("timeline", "Show what agents did here, call by call",
                             [&] { return Timeline(options, verbs.format == "json"); });
  CLI::Option* session =
      verb.add_option("SESSION", options.session, "Only this one: the start of its id, or `last`")
          ->check(RefuseEmpty);
  verb.add_flag("--diff", options.diff, "Show the lines that each call changed");
  AddText(verb, "--html", options.html, "Write one page, with the diffs, to this file");
  verb.add_flag("--all", options.all, "Show every project's sessions")->excludes(session);
}

}  // namespace hookgate
