#include <algorithm>
#include <utility>

#include "base/text.h"
#include "rules/shell/syntax/parser.h"

namespace hookgate::shell::syntax {
namespace {

struct Operator {
  std::string_view token;
  Redirect::Type type;
};

// Longer tokens come before their prefixes.
constexpr Operator kRedirects[] = {
    {"<<<", Redirect::Type::kText},       {"<<-", Redirect::Type::kText},
    {"<<", Redirect::Type::kText},        {"<&", Redirect::Type::kDescriptor},
    {"<>", Redirect::Type::kAppend},      {"<", Redirect::Type::kRead},
    {">&", Redirect::Type::kJoinOutputs}, {">>", Redirect::Type::kAppend},
    {">|", Redirect::Type::kWrite},       {">", Redirect::Type::kWrite},
    {"&>>", Redirect::Type::kAppend},     {"&>", Redirect::Type::kWrite},
};

// The size of the `2` in `2>log`, or of the `{fd}` in `{fd}>log`, if `text` starts with one.
size_t DescriptorSize(std::string_view text) {
  if (text.starts_with('{')) {
    const size_t name = NameSize(text.substr(1));
    return name > 0 && text.substr(name + 1).starts_with('}') ? name + 2 : 0;
  }
  return static_cast<size_t>(std::find_if_not(text.begin(), text.end(), IsDigit) - text.begin());
}

bool EndsInContinuation(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

std::string_view WithoutTabs(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of('\t'), line.size()));
}

// A shell removes the quotes of a here-document's delimiter, and expands nothing.
std::string DelimiterOf(const Word& word) {
  std::string text(word.plain);
  for (const Part& part : word.parts)
    Append(text, {part.type == Part::Type::kTilde ? "~" : "", part.text});
  return text;
}

}  // namespace

bool Parser::ReadRedirect(Appender<Redirect>& redirects) {
  const size_t opening = at_;
  const std::string_view descriptor = Rest().substr(0, DescriptorSize(Rest()));
  const std::string_view rest = Rest().substr(descriptor.size());
  if (rest.empty() || !EndsWord(rest[0]) || rest.starts_with("<(") || rest.starts_with(">(") ||
      (!descriptor.empty() && rest[0] == '&')) {
    return false;
  }
  const Operator* op = std::find_if(std::begin(kRedirects), std::end(kRedirects),
                                    [&](const Operator& o) { return rest.starts_with(o.token); });
  if (op == std::end(kRedirects)) return false;
  at_ += descriptor.size() + op->token.size();

  Redirect& redirect =
      redirects.Add({.type = op->type,
                     .is_stdin = descriptor.empty() ? rest[0] == '<' : descriptor == "0",
                     .is_stdout = descriptor.empty() ? rest[0] != '<' : descriptor == "1",
                     .strips_tabs = op->token == "<<-",
                     .target = ExpectWord(opening)},
                    arena_);
  if (op->token == "<<" || op->token == "<<-") {
    const Word delimiter = std::exchange(redirect.target, {});
    pending_.push_back({&redirect, arena_.Keep(DelimiterOf(delimiter)),
                        Since(delimiter.source.begin).find_first_of("\"'\\") == kNotFound});
  }
  return true;
}

void Parser::ReadHereDocument(const HereDocument& document) {
  const std::string_view delimiter = document.delimiter;
  const size_t begin = at_;
  size_t end = text_.size();  // As in bash, the end of the text will do for a delimiter.
  bool continued = false;
  for (std::string_view rest = Rest(); !rest.empty();) {
    const size_t line_begin = at_;
    std::string_view line = TakeUntil(rest, '\n');
    at_ = text_.size() - rest.size();
    if (document.redirect->strips_tabs) line = WithoutTabs(line);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (std::exchange(continued, document.expands && EndsInContinuation(line))) continue;
    if (!line.starts_with(delimiter)) continue;
    line.remove_prefix(delimiter.size());
    if (in_substitution_ && line.starts_with(')')) {
      at_ = static_cast<size_t>(line.data() - text_.data());
    } else if (!line.empty()) {
      continue;
    }
    end = line_begin;
    break;
  }

  Word& body = document.redirect->target = {text_.substr(begin, end - begin)};
  if (!document.expands || body.plain.find_first_of("$`\\") == kNotFound) return;
  Parser parser(text_.substr(0, end), progress_, arena_, commands_);
  parser.at_ = begin;
  parser.is_separable_ = is_separable_;
  Draft draft(progress_, arena_);
  parser.ReadExpanding(draft, /*in_quotes=*/false);
  body = draft.Finish();
}

}  // namespace hookgate::shell::syntax
