#include "cli/policy/slips.h"

#include <absl/strings/str_cat.h>
#include <re2/re2.h>

#include "base/text.h"

namespace hookgate {
namespace {

using Op = Form::Op;

bool IsName(Subject subject, Op op) {
  using enum Subject;
  return op != Op::kRegex && IsAnyOf(subject, kTool, kProgram, kSubcommand, kFlag, kScriptSource);
}

struct Slip {
  bool (*applies)(Subject subject, Op op);
  const char* regex;  // For a value as it is written.
  const char* problem;
};

constexpr Slip kSlips[] = {
    {[](Subject subject, Op op) { return subject == Subject::kTool && op != Op::kRegex; }, "[|*,]",
     "`tool` is a name, not a pattern; use a list or `tool_regex`"},
    {[](Subject subject, Op) {
       return IsAnyOf(subject, Subject::kProgram, Subject::kScriptSource);
     },
     "[|*,]", "a program is a name, not a pattern; write several as a list"},
    {[](Subject subject, Op) { return subject == Subject::kSubcommand; }, R"([|,]|[^ ]\*|\*[^ ])",
     "a subcommand is plain words, where only a lone `*` is any word; write several as a list"},
    {[](Subject subject, Op) { return subject == Subject::kFlag; },
     R"(^(--[^=]*|-\w)[,|/]|^[^=]*\*)",
     R"(a flag is one name; write several as a list, such as ["--all", "-A"])"},
    {IsName, R"([^\PZ ]|\pC|[\x{2010}-\x{2015}\x{2018}-\x{201d}\x{2212}])",
     "it holds an invisible or typographic character, such as a no-break space; type it again"},
    {[](Subject subject, Op op) {
       return subject != Subject::kEvent && subject != Subject::kInput && op != Op::kRegex;
     },
     R"([\x{a0}\x{200b}\x{2060}\x{feff}])",
     "it holds a no-break or zero-width space; type it again"},
    {[](Subject subject, Op op) {
       return IsAnyOf(op, Op::kGlob, Op::kEquals) &&
              (IsPath(subject) ||
               IsAnyOf(subject, Subject::kLine, Subject::kUrl, Subject::kOperand));
     },
     R"(^\s|[^\\]\s$)", "it starts or ends with white space"},
    {[](Subject subject, Op op) { return IsPath(subject) && op != Op::kRegex; },
     R"(\\[\pL\pN.]|\\\*\*|\\\*\.|[\x08\t\n\f\r])",
     "a path's folders are parted by `/`, not by a backslash"},
    {[](Subject subject, Op op) { return IsPath(subject) && op == Op::kGlob; },
     R"(^\^|\$$|^[^{]*[|]|^[^{]*, ?\*)",
     "a glob is no regex and no list; use `regex`, or a list of globs"},
    {[](Subject subject, Op op) {
       return IsPath(subject) && IsAnyOf(op, Op::kEquals, Op::kContains);
     },
     R"(\*\*|\*\.\w)", "only `glob` knows `*`"},
    {[](Subject subject, Op op) {
       return IsPath(subject) && IsAnyOf(op, Op::kRegex, Op::kContains);
     },
     R"(^\^?~/)", "only `glob` and `equals` know `~`"},
    {[](Subject, Op op) { return op == Op::kRegex; }, R"(\x08)",
     R"(its regex holds a backspace; JSON writes a word boundary as \\b)"},
    {[](Subject subject, Op op) { return IsPath(subject) && op == Op::kRegex; }, R"(^\^[A-Za-z])",
     "a regex sees the absolute path; use `glob` for one in the project"},
};

std::string SlipOf(Subject subject, const Form& form) {
  static const std::vector<std::unique_ptr<RE2>> regexes = [] {
    std::vector<std::unique_ptr<RE2>> all;
    for (const Slip& slip : kSlips) all.push_back(std::make_unique<RE2>(slip.regex));
    return all;
  }();
  for (const std::string_view value : form.written.empty() ? form.values : form.written) {
    for (size_t i = 0; i < regexes.size(); ++i) {
      if (kSlips[i].applies(subject, form.op) &&
          RE2::PartialMatch({value.data(), value.size()}, *regexes[i]))
        return absl::StrCat(kSlips[i].problem, " (`", value.substr(0, 80), "` in `",
                            KeyOf(subject).name, "`)");
    }
  }
  return "";
}

}  // namespace

std::string FindSlip(const Rule& rule) {
  for (const std::vector<Match>* matches : {&rule.matches, &rule.unless}) {
    for (const Match& match : *matches) {
      for (const Test& test : match) {
        for (const Form& form : test.forms) {
          if (std::string slip = SlipOf(test.subject, form); !slip.empty()) return slip;
        }
      }
    }
  }
  return "";
}

}  // namespace hookgate
