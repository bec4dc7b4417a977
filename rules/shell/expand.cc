#include "rules/shell/expand.h"

#include <algorithm>

#include "base/text.h"

namespace hookgate::shell {
namespace {

constexpr size_t kMostExpansions = 256;
constexpr size_t kLongestExpanded = 2048;

bool IsMark(char c) { return c == kOpenMark || c == kCommaMark || c == kCloseMark; }

// The places of the braces and commas of the first group to close that has a comma of its own.
std::vector<size_t> FindGroup(std::string_view text) {
  std::vector<size_t> marks;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!IsMark(text[at]) || (marks.empty() && text[at] != kOpenMark)) continue;
    marks.push_back(at);
    if (text[at] != kCloseMark) continue;
    auto open = marks.end() - 1;
    while (text[*open] != kOpenMark) --open;
    if (marks.end() - open > 2) return {open, marks.end()};
    marks.erase(open, marks.end());
  }
  return {};
}

// False once there are too many.
bool Expand(std::string_view text, size_t& steps, std::vector<std::string>& out) {
  if (++steps > 2 * kMostExpansions) return false;
  const std::vector<size_t> group = FindGroup(text);
  if (group.empty() && std::count(out.begin(), out.end(), text) == 0) out.emplace_back(text);
  for (size_t i = 0; i + 1 < group.size(); ++i) {
    const std::string_view choice = text.substr(group[i] + 1, group[i + 1] - group[i] - 1);
    if (!Expand(Concat({text.substr(0, group[0]), choice, text.substr(group.back() + 1)}), steps,
                out)) {
      return false;
    }
  }
  return out.size() <= kMostExpansions;
}

// Removes up to `most` digits from `text`, and returns their value.
char32_t TakeNumber(std::string_view& text, int base, int most) {
  char32_t value = 0;
  for (; most > 0 && !text.empty() && HexValue(text[0]) >= 0 && HexValue(text[0]) < base; --most) {
    value = value * static_cast<char32_t>(base) + static_cast<char32_t>(HexValue(text[0]));
    text.remove_prefix(1);
  }
  return value;
}

// Decodes the escape whose backslash has just been removed from `text`.
void TakeEscape(std::string_view& text, std::string& out) {
  const char c = text[0];
  const auto add_byte = [&](char32_t value) {
    out += value < 0xf8 ? static_cast<char>(value) : '?';
  };
  if (c >= '0' && c <= '7') return add_byte(TakeNumber(text, 8, 3));
  text.remove_prefix(1);
  const bool has_digit = !text.empty() && HexValue(text[0]) >= 0;
  if (c == 'x' && has_digit) return add_byte(TakeNumber(text, 16, 2));
  if (ToLower(c) == 'u' && has_digit) {
    return AppendUtf8(out, std::min<char32_t>(TakeNumber(text, 16, c == 'u' ? 4 : 8), 0x10ffff));
  }
  const size_t named = std::string_view(R"(abeEfnrtv\'"?)").find(c);
  if (named == kNotFound) out += '\\';
  out += named == kNotFound ? c : "\a\b\x1b\x1b\f\n\r\t\v\\'\"?"[named];
}

}  // namespace

std::string_view WithoutBraceMarks(std::string_view text, Arena& arena) {
  if (std::none_of(text.begin(), text.end(), IsMark)) return text;
  std::string plain(text);
  for (char& c : plain)
    c = c == kOpenMark ? '{' : c == kCommaMark ? ',' : c == kCloseMark ? '}' : c;
  return arena.Keep(plain);
}

void AddBraceExpansions(Word word, Reading& reading, std::vector<Word>& words) {
  if (word.text.find(kCommaMark) != kNotFound) {
    std::vector<std::string> texts;
    size_t steps = 0;
    if (word.text.size() <= kLongestExpanded && Expand(word.text, steps, texts)) {
      reading.words += texts.size() - 1;
      for (const std::string& text : texts) {
        word.text = WithoutBraceMarks(reading.arena.Keep(text), reading.arena);
        if (!text.empty()) words.push_back(word);
      }
      return;
    }
    word.known = false;
  }
  word.text = WithoutBraceMarks(word.text, reading.arena);
  words.push_back(word);
}

std::string DecodeEscapes(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    out += TakeUntil(text, '\\');
    if (!text.empty()) TakeEscape(text, out);
  }
  return out;
}

std::string EchoOutput(std::span<const Word> arguments) {
  bool escapes = false;
  for (; !arguments.empty(); arguments = arguments.subspan(1)) {
    const std::string_view text = arguments[0].text;
    if (text.size() < 2 || text[0] != '-' || text.find_first_not_of("neE", 1) != kNotFound) break;
    escapes = escapes || text.find('e') != kNotFound;
  }
  std::string out;
  for (const Word& word : arguments) Append(out, {&word == arguments.data() ? "" : " ", word.text});
  return (escapes ? DecodeEscapes(out) : out) + "\n";
}

std::string PrintfOutput(std::span<const Word> arguments) {
  constexpr size_t kLongestRepeated = 256;  // The format is repeated for further arguments.
  if (!arguments.empty() && arguments[0].text == "--") arguments = arguments.subspan(1);
  if (arguments.empty()) return "";
  const std::string format = DecodeEscapes(arguments[0].text);
  std::string out;
  size_t next = 1;
  do {
    for (std::string_view rest = format; !rest.empty();) {
      out += TakeUntil(rest, '%');
      rest.remove_prefix(std::min(rest.find_first_not_of("0123456789.-+# "), rest.size()));
      if (rest.empty()) break;
      if (rest[0] == '%') {
        out += '%';
      } else if (next < arguments.size()) {
        const std::string_view text = arguments[next++].text;
        out += rest[0] == 'q'   ? ShellQuote(text)
               : rest[0] == 'b' ? DecodeEscapes(text)
                                : std::string(text);
      }
      rest.remove_prefix(1);
    }
  } while (next > 1 && next < arguments.size() && format.size() <= kLongestRepeated);
  return out;
}

}  // namespace hookgate::shell
