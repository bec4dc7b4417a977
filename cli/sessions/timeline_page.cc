#include "cli/sessions/timeline.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "base/digest.h"
#include "cli/core/utc.h"
#include "cli/edit/html_page.h"

namespace hookgate {
namespace {

constexpr std::string_view kScript =
#include "cli/sessions/page.js.inc"
    ;

constexpr std::string_view kTimelineHead =
    R"(<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hookgate timeline</title>
<style>
:root { color-scheme: light dark; --faint: #8882; --dim: #59636e; --added: #116329; --removed: #b3202b; --note: #7d5600 }
@media (prefers-color-scheme: dark) { :root { --dim: #9aa4af; --added: #62d27a; --removed: #ff8b84; --note: #e3b341 } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
[hidden] { display: none !important }
code, pre, time, .files { font: 13px/1.6 ui-monospace, monospace }
h1 { font-size: 1.5rem; margin: 0 }
h2 { font-size: 1.1rem; margin: 2rem 0 0 }
h3 { font: 600 13px/1.6 ui-monospace, monospace; margin: .7rem 0 .2rem }
p { margin: .3rem 0 }
nav { position: sticky; top: 0; z-index: 1; padding: .6rem 0; background: Canvas; border-bottom: 1px solid var(--faint) }
input { font: inherit; width: min(24rem, 70%); padding: .2rem .5rem; margin: 0 .5rem }
button { margin-left: .5rem }
.dim, time, output, .files { color: var(--dim) }
.note { color: var(--note) }
.stopped, del { color: var(--removed) }
ins { color: var(--added) }
ins, del { text-decoration: none }
.call { border-top: 1px solid var(--faint); content-visibility: auto; contain-intrinsic-size: auto 3.2rem }
.call > div { padding: 0 0 .8rem 1rem }
summary { cursor: pointer; padding: .3rem 0; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
summary:hover { background: var(--faint) }
summary time { margin-right: .8rem }
.files { display: block; margin-left: 6rem; overflow: hidden; text-overflow: ellipsis }
.files > span { margin-right: 1.2rem }
pre { margin: .2rem 0; padding: .4rem .6rem; background: var(--faint); border-radius: 4px; white-space: pre-wrap; tab-size: 4 }
pre ins, pre del { display: block }
pre ins { background: #2ea04322 }
pre del { background: #f8514922 }
</style>
<h1>What your agents did</h1>
<nav><label>Filter by file<input type="search" placeholder="src/main"></label><output></output></nav>
)";

// With its tabs.
std::string LineAsHtml(std::string_view line) {
  std::string html;
  for (const std::string_view part : absl::StrSplit(absl::StripSuffix(line, "\r"), '\t'))
    absl::StrAppend(&html, HtmlText(part), "\t");
  html.pop_back();
  return html;
}

std::string HunksAsHtml(std::string_view hunks) {
  constexpr size_t kMostLines = 2000;
  std::string html = "<pre>";
  for (size_t count = 0; !hunks.empty() && count < kMostLines; ++count) {
    const std::string line = LineAsHtml(TakeUntil(hunks, '\n'));
    absl::StrAppend(&html, line.starts_with('+')   ? "<ins>" + line + "</ins>"
                           : line.starts_with('-') ? "<del>" + line + "</del>"
                                                   : line + "\n");
  }
  return absl::StrCat(
      html, hunks.empty() ? "" : "The rest is left out. `hookgate timeline --diff` shows all.",
      "</pre>");
}

std::string RewindAsHtml(std::string_view label, const TimelineSession& shown,
                         uint64_t checkpoint) {
  return absl::StrCat(R"(<p><span class="dim">)", label, "</span> <code>hookgate rewind ",
                      HtmlText(ShellWord(shown.session.id)),
                      checkpoint == 0 ? "" : absl::StrCat(" --to ", checkpoint),
                      "</code><button>Copy</button></p>");
}

void AddCallAsHtml(const TimelineSession& session, const TimelineCall& shown, std::string& page) {
  const SessionCall& call = shown.call;
  std::string names, diffs;
  for (const ShownFile& file : shown.changes.files) {
    const std::string path =
        HtmlText(absl::StrCat(file.old_path.empty() ? "" : session.PathOf(file.old_path) + " to ",
                              session.PathOf(file.path), file.is_folder ? "/" : ""));
    const TextDiff none;
    const TextDiff& lines = file.lines ? *file.lines : none;
    absl::StrAppend(&names, R"(<span data-path=")", path, R"(">)",
                    file.change == "modified" ? "" : absl::StrCat(file.change, " "), path,
                    lines.added == 0 ? "" : absl::StrCat(" <ins>+", lines.added, "</ins>"),
                    lines.removed == 0 ? "" : absl::StrCat(" <del>-", lines.removed, "</del>"),
                    "</span>");
    absl::StrAppend(&diffs, R"(<div data-path=")", path, R"("><h3>)", file.change, " ", path,
                    file.remark.empty() ? "" : " (" + file.remark + ")", "</h3>",
                    lines.hunks.empty() ? "" : HunksAsHtml(lines.hunks), "</div>");
  }
  for (const RefChange& ref : shown.changes.refs)
    absl::StrAppend(&names, "<span>", HtmlText(Describe(ref)), "</span>");
  if (call.is_lost) names += "<span>its changes are not known</span>";
  const std::string action = DescribeAction(call);
  std::string_view command = Trim(shown.command);
  absl::StrAppend(
      &page, R"(<details class="call"><summary><time datetime=")", HtmlText(call.time), R"(">)",
      InLocalTime(call.time, "%H:%M:%S"), "</time>",
      action.empty() ? ""
                     : absl::StrCat("<b class=\"", WasStopped(call) ? "stopped" : "note", "\">",
                                    HtmlText(action), "</b> "),
      "<code>", HtmlText(TakeUntil(command, '\n')), "</code>",
      names.empty() ? "" : R"(<span class="files">)" + names + "</span>",
      "</summary><div><pre class=\"command\">\n", HtmlText(shown.command), "</pre>",
      call.checkpoint == 0 ? ""
                           : RewindAsHtml("Back to before this call:", session, call.checkpoint),
      diffs, "</div></details>\n");
}

}  // namespace

std::string TimelinePage(const std::vector<TimelineSession>& sessions) {
  std::string page = absl::StrCat(
      R"(<html lang="en">)", "\n", R"(<meta charset="utf-8">)", "\n",
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-)",
      absl::Base64Escape(absl::HexStringToBytes(Sha256(kScript))), "'\">\n", kTimelineHead,
      R"(<p class="dim">Times are in )", HtmlText(InLocalTime(UtcNow(), "%Z")),
      ". Calls that only look are not recorded. Each command shows a preview; add "
      "<code>--apply</code> to carry it out.</p>\n",
      sessions.empty() ? "<p>No session is on record here.</p>\n" : "");
  for (const TimelineSession& shown : sessions) {
    const AgentSession& session = shown.session;
    absl::StrAppend(&page, "<section><h2>Session ", HtmlText(shown.short_id), " (",
                    HtmlText(KindOf(session)), ")</h2><p class=\"dim\">", shown.Headline(),
                    session.projects.empty() ? "" : ", in " + HtmlText(session.projects[0]), "</p>",
                    RewindAsHtml("Take back all of it:", shown, 0), "\n");
    for (const std::string& doubt : shown.doubts)
      absl::StrAppend(&page, R"(<p class="note">)", HtmlText(doubt), "</p>\n");
    for (const TimelineCall& call : shown.calls) AddCallAsHtml(shown, call, page);
    page += "</section>\n";
  }
  return absl::StrCat(page, "<script>", kScript, "</script>\n</html>\n");
}

}  // namespace hookgate
