#include "cli/instructions/blackboard.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <re2/re2.h>
#include <algorithm>
#include <map>
#include "base/text.h"
#include "cli/instructions/brief.h"
#include "hook/layers.h"
#include "os/folder.h"

namespace hookgate {
namespace {

struct Wave {
  std::string id;
  std::string summary;
  bool is_complete;
};

// With these as keys, wave-10 follows wave-9.
std::pair<std::string, std::string> NaturalKey(const Wave& wave) {
  constexpr size_t kWidth = 24;
  std::string key;
  re2::StringPiece rest(wave.id);
  for (std::string words, digits;
       !rest.empty() && RE2::Consume(&rest, RE2(R"((\D*)(\d*))", RE2::Latin1), &words, &digits);)
    absl::StrAppend(&key, words,
                    std::string(digits.empty() ? 0 : kWidth - std::min(kWidth, digits.size()), '0'),
                    digits);
  return {key, wave.id};
}

// The first line of prose, else the first heading.
std::string SummaryOf(std::string_view body) {
  constexpr size_t kLongest = 300;
  std::string_view summary;
  while (!body.empty()) {
    const std::string_view line = Trim(TakeUntil(body, '\n'));
    const bool is_underlined = !line.empty() && RE2::PartialMatch(body, R"(^(=+|-+) *(\n|$))");
    if (is_underlined) TakeUntil(body, '\n');
    const bool is_heading = is_underlined || RE2::PartialMatch(line, "^#+( |$)");
    if (is_heading && summary.empty())
      summary = is_underlined ? line : Trim(line.substr(std::min(line.find(' '), line.size())));
    if (is_heading || line.empty()) continue;
    summary = line;
    break;
  }
  return Printable(Excerpt(summary, kLongest));
}

}  // namespace

Result<std::string> BlackboardFor(const std::string& project, size_t last) {
  std::map<std::pair<std::string, std::string>, Wave, std::greater<>> waves;
  for (const FolderEntry& entry :
       ListFolder(absl::StrCat(project, "/", kProjectFolder, "/waves"))) {
    const Result<std::optional<Note>> state =
        ReadNote(project, "waves/" + entry.name + "/STATE.md");
    if (!state) return state.error();
    if (const std::optional<Note>& note = *state) {
      const std::string status = Lowered(note->matter.TextOf("status"));
      const Wave wave{entry.name, SummaryOf(note->body),
                      status.empty() || IsOneOf(status, "done complete completed")};
      waves.emplace(NaturalKey(wave), wave);
    }
  }
  Data board = Data::object();
  if (!waves.empty())
    board = {{"state_path",
              absl::StrCat(kProjectFolder, "/waves/", waves.begin()->second.id, "/STATE.md")},
             {"last_completions", Data::array()}};
  for (const auto& [key, wave] : waves) {
    if (wave.is_complete && !wave.summary.empty() && board["last_completions"].size() < last)
      board["last_completions"].push_back(wave.id + ": " + wave.summary);
  }
  // Other tools look for their markers and imports without regard to the fence.
  return absl::StrCat("```json\n",
                      absl::StrReplaceAll(board.dump(2, ' ', /*ensure_ascii=*/false,
                                                     Data::error_handler_t::replace),
                                          {{"<", "\\u003c"}, {"@", "\\u0040"}}),
                      "\n```\n");
}

}  // namespace hookgate
