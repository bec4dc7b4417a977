#include "cli/audit/page.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "base/text.h"
#include "cli/edit/html_page.h"

namespace hookgate {
namespace {

constexpr std::string_view kPageHead = R"(<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hookgate audit</title>
<style>
:root { color-scheme: light dark; --calls: #7f9cc4; --stops: #d9482b; --faint: #8884 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; font-size: 1.2rem }
small { opacity: .75 }
pre { margin: .1rem 0 .8rem; padding: .4rem .6rem; background: var(--faint); white-space: pre-wrap; border-radius: 4px }
.counts { display: flex; flex-wrap: wrap; gap: .5rem 2.5rem; padding: 0; list-style: none }
.counts b { display: block; font-size: 1.8rem; line-height: 1.2 }
.days { display: flex; align-items: end; height: 7rem; border-bottom: 1px solid }
.days div { flex: 1; background: var(--calls); box-shadow: inset -1px 0 Canvas }
.days.stops div, .bar { background: var(--stops) }
.axis { display: flex; justify-content: space-between; margin-bottom: 1rem }
summary { cursor: pointer; margin-top: .6rem }
.bar { display: block; height: .6rem; min-width: 2px }
</style>
<h1>What your agents did</h1>
)";

double Percent(uint64_t part, uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(std::max<uint64_t>(whole, 1));
}

void AddCounts(const std::map<std::string_view, uint64_t>& counts, std::string& page) {
  page += "<ul class=\"counts\">";
  for (const auto& [name, count] : counts)
    absl::StrAppend(&page, "<li><b>", count, "</b> ", name, "</li>");
  page += "</ul>\n";
}

// Stops are so few that they need a scale of their own.
void AddDays(const Tally& tally, uint64_t Day::*field, std::string_view noun, std::string& page) {
  constexpr int64_t kMostDays = 366;
  const absl::CivilDay last = tally.days.rbegin()->first;
  const absl::CivilDay first = std::max(tally.days.begin()->first, last - (kMostDays - 1));
  uint64_t most = 0;
  for (auto day = tally.days.lower_bound(first); day != tally.days.end(); ++day)
    most = std::max(most, day->second.*field);
  const std::string label = absl::StrCat("Up to ", Count(most, noun), " a day");
  absl::StrAppend(&page, "<small>", label, "</small><div class=\"days ", noun,
                  "s\" role=\"img\" aria-label=\"", label, "\">");
  for (absl::CivilDay day = first; day <= last; ++day) {
    const auto found = tally.days.find(day);
    const uint64_t count = found == tally.days.end() ? 0 : found->second.*field;
    absl::StrAppendFormat(&page, R"(<div style="height:%.1f%%" title="%s: %s"></div>)",
                          Percent(count, most), absl::FormatCivilTime(day), Count(count, noun));
  }
  absl::StrAppend(&page, "</div><div class=\"axis\"><small>", absl::FormatCivilTime(first),
                  "</small><small>", absl::FormatCivilTime(last), "</small></div>\n");
}

// `summary` is HTML.
void AddGroup(const Group& group, std::string_view summary, std::string_view note,
              std::string& page) {
  absl::StrAppend(&page, "<details><summary>", summary, "</summary><p>", HtmlText(note), "</p>\n");
  for (const ShownCall& call : group.examples)
    absl::StrAppend(&page, "<small>", call.time, ", ", call.harness, ", ", HtmlText(call.project),
                    "</small><pre>\n", HtmlText(call.command), "</pre>\n");
  page += "</details>\n";
}

}  // namespace

std::string PageOf(const Tally& tally) {
  std::string page = absl::StrCat(kPageHead, "<p>", tally.Headline(), ". Times are UTC.</p>\n");
  AddCounts(tally.harnesses, page);
  page += "<h2>What the policy would give</h2>\n";
  AddCounts(tally.verdicts, page);
  if (!tally.days.empty()) {
    page += "<h2>By day</h2>\n";
    AddDays(tally, &Day::calls, "call", page);
    AddDays(tally, &Day::stops, "stop", page);
  }
  page += tally.stops.empty() ? "<h2>By rule</h2>\n<p>No rule objects to any call.</p>\n"
                              : "<h2>By rule</h2>\n";
  for (const Stops& stops : tally.stops)
    AddGroup(stops,
             absl::StrFormat(R"(<b>%d</b> %s: %s<span class="bar" style="width:%.1f%%"></span>)",
                             stops.count, stops.verdict, HtmlText(stops.name),
                             Percent(stops.count, tally.stops[0].count)),
             stops.reason, page);
  page += "<h2>Undo, and fewer prompts</h2>\n";
  AddGroup(tally.saved, tally.DescribeSaved(),
           "The default packs include it. `hookgate undo` lists what it has saved.", page);
  AddGroup(tally.spared, tally.DescribeSpared(),
           "Turn it on with: hookgate packs --enable read-only --user", page);
  if (!tally.unread.empty()) page += "<h2>Not read</h2>\n";
  for (const Unread& unread : tally.unread)
    absl::StrAppend(&page, "<p>", HtmlText(Describe(unread)), "</p>\n");
  return page + "</html>\n";
}

}  // namespace hookgate
