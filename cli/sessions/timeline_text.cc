#include "cli/sessions/timeline.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/core/colours.h"
#include "cli/core/utc.h"

namespace hookgate {
namespace {

constexpr std::string_view kUnderCommand = "                   ";

std::string ShortLine(std::string_view command) {
  constexpr size_t kLongestShown = 100;
  const std::string_view first =
      Trim(command).substr(0, std::min(Trim(command).find('\n'), kLongestShown));
  return absl::StrCat(OneLine(ToValidUtf8(first)), first.size() < Trim(command).size() ? " …" : "");
}

void AddHunks(std::string_view hunks, std::string& text) {
  Report printable;
  printable.Verbatim(hunks);
  for (std::string_view rest = printable.text; !rest.empty();) {
    const std::string_view line = TakeUntil(rest, '\n');
    const Colour colour = line.starts_with('+')   ? Colour::kGreen
                          : line.starts_with('-') ? Colour::kRed
                          : line.starts_with('@') ? Colour::kCyan
                                                  : Colour::kPlain;
    absl::StrAppend(&text, "    ", Coloured(colour, line), "\n");
  }
}

void AddFileLine(const TimelineSession& session, const ShownFile& file, std::string& text) {
  absl::StrAppend(&text, kUnderCommand,
                  Coloured(Colour::kFaint, absl::StrFormat("%-9s", file.change)),
                  file.old_path.empty() ? "" : OneLine(session.PathOf(file.old_path)) + " to ",
                  OneLine(session.PathOf(file.path)), file.is_folder ? "/" : "");
  if (file.lines && file.lines->added > 0)
    absl::StrAppend(&text, "  ", Coloured(Colour::kGreen, absl::StrCat("+", file.lines->added)));
  if (file.lines && file.lines->removed > 0)
    absl::StrAppend(&text, file.lines->added > 0 ? " " : "  ",
                    Coloured(Colour::kRed, absl::StrCat("-", file.lines->removed)));
  absl::StrAppend(&text, file.remark.empty() ? "" : "  (" + file.remark + ")", "\n");
  if (file.lines) AddHunks(file.lines->hunks, text);
}

void AddCallLines(const TimelineSession& session, const TimelineCall& shown, bool has_diffs,
                  std::string& text) {
  constexpr size_t kMostFiles = 20;
  const SessionCall& call = shown.call;
  const std::string action = OneLine(DescribeAction(call));
  absl::StrAppend(
      &text, "  ", Coloured(Colour::kFaint, InLocalTime(call.time, "%H:%M:%S")),
      Coloured(Colour::kYellow,
               absl::StrFormat("%5s", call.checkpoint == 0 ? "" : absl::StrCat(call.checkpoint))),
      "  ", ShortLine(shown.command), action.empty() ? "" : "  ",
      Coloured(WasStopped(call) ? Colour::kRed : Colour::kYellow,
               action.empty() ? "" : "[" + action + "]"),
      "\n");
  const std::vector<ShownFile>& files = shown.changes.files;
  const size_t listed = has_diffs ? files.size() : std::min(files.size(), kMostFiles);
  for (const ShownFile& file : std::span(files).first(listed)) AddFileLine(session, file, text);
  if (listed < files.size())
    absl::StrAppend(&text, kUnderCommand, "and ", files.size() - listed,
                    " more; --diff shows all\n");
  for (const RefChange& ref : shown.changes.refs)
    absl::StrAppend(&text, kUnderCommand, OneLine(Describe(ref)), "\n");
  if (call.is_lost) absl::StrAppend(&text, kUnderCommand, "its changes are not known\n");
}

}  // namespace

std::string TimelineText(const std::vector<TimelineSession>& sessions, bool has_diffs,
                         bool has_projects) {
  std::string text;
  for (const TimelineSession& shown : sessions) {
    const AgentSession& session = shown.session;
    absl::StrAppend(
        &text,
        Coloured(Colour::kBold,
                 OneLine(absl::StrCat("Session ", shown.short_id, " (", KindOf(session), ")"))),
        ", ", shown.Headline(),
        has_projects && !session.projects.empty() ? ", in " + OneLine(session.projects[0]) : "",
        "\n");
    std::string day = InLocalTime(session.calls[0].time, "%Y-%m-%d");
    for (const TimelineCall& call : shown.calls) {
      if (const std::string own = InLocalTime(call.call.time, "%Y-%m-%d");
          std::exchange(day, own) != own)
        absl::StrAppend(&text, "  ", day, "\n");
      AddCallLines(shown, call, has_diffs, text);
    }
    for (const std::string& doubt : shown.doubts)
      absl::StrAppend(&text, "  ", Coloured(Colour::kYellow, OneLine(doubt)), "\n");
    text += "\n";
  }
  return text;
}

}  // namespace hookgate
