#include "base/text.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace hookgate {
namespace {

constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// The size of the well-formed character that starts `bytes`, else 0.
size_t CharacterSize(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  if (lead < 0x80) return 1;
  const size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || bytes.size() < size) return 0;
  char32_t value = lead & (0x7fU >> size);
  for (const char c : bytes.substr(1, size - 1)) {
    if ((c & 0xc0) != 0x80) return 0;
    value = value << 6 | (c & 0x3f);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = value >= 0xd800 && value < 0xe000;
  return value >= kSmallest[size] && value <= 0x10ffff && !surrogate ? size : 0;
}

// Whether `start` begins with a character that changes the order in which text is shown: U+061C,
// U+200E and U+200F, U+202A to U+202E, or U+2066 to U+2069.
bool IsBidiControl(std::string_view start) {
  return start.starts_with("\xd8\x9c") || start == "\xe2\x80\x8e" || start == "\xe2\x80\x8f" ||
         (start >= "\xe2\x80\xaa" && start <= "\xe2\x80\xae") ||
         (start >= "\xe2\x81\xa6" && start <= "\xe2\x81\xa9");
}

[[gnu::noinline]] bool ContainsInLinearTime(std::string_view text, std::string_view needle) {
  return text.size() >= needle.size() &&
         std::search(text.begin(), text.end(),
                     std::boyer_moore_searcher(needle.begin(), needle.end())) != text.end();
}

}  // namespace

bool Contains(std::string_view text, std::string_view needle) {
  // `find` may take time that is the product of the two sizes.
  if (needle.size() < 8 || text.size() * needle.size() <= 64 << 10)
    return text.find(needle) != kNotFound;
  return ContainsInLinearTime(text, needle);
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) {
           return ToLower(x) == ToLower(y);
         });
}

std::string Lowered(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = ToLower(c);
  return out;
}

std::vector<std::string_view> SplitAtSpaces(std::string_view text) {
  std::vector<std::string_view> runs;
  for (text = Trim(text); !text.empty(); text = Trim(text.substr(runs.back().size())))
    runs.push_back(text.substr(0, text.find_first_of(" \t\n")));
  return runs;
}

std::string ReplaceAll(std::string_view text, std::string_view part, std::string_view by) {
  std::string out;
  for (size_t at = 0; !part.empty() && (at = text.find(part)) != kNotFound;
       text.remove_prefix(at + part.size()))
    Append(out, {text.substr(0, at), by});
  return out += text;
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

bool IsOneOf(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (size_t start = 0; start + word.size() <= words.size(); ++start) {
    size_t end = start;
    while (end < words.size() && words[end] != ' ') ++end;
    if (words[start] == word[0] && words.substr(start, end - start) == word) return true;
    start = end;
  }
  return false;
}

void Append(std::string& out, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) out += part;
}

std::string Concat(std::initializer_list<std::string_view> parts) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string out(size, '\0');
  char* end = out.data();
  for (const std::string_view part : parts) end = std::copy(part.begin(), part.end(), end);
  return out;
}

std::string Join(std::span<const std::string_view> parts, std::string_view separator) {
  std::string out;
  for (size_t i = 0; i < parts.size(); ++i) Append(out, {i == 0 ? "" : separator, parts[i]});
  return out;
}

std::string Decimal(uint64_t number) {
  return (number < 10 ? "" : Decimal(number / 10)) + static_cast<char>('0' + number % 10);
}

void AppendUtf8(std::string& out, char32_t code_point) {
  if ((code_point >= 0xd800 && code_point < 0xe000) || code_point > 0x10ffff) code_point = 0xfffd;
  const int more = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr char32_t kLead[] = {0, 0xc0, 0xe0, 0xf0};
  out += static_cast<char>(kLead[more] | code_point >> (6 * more));
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code_point >> (6 * i) & 63));
}

std::string ToValidUtf8(std::string_view bytes) {
  std::string out;
  out.reserve(bytes.size());
  for (size_t valid = 0; !bytes.empty(); valid = 0) {
    while (valid < bytes.size()) {
      const size_t size = CharacterSize(bytes.substr(valid));
      if (size == 0) break;
      valid += size;
    }
    Append(out, {bytes.substr(0, valid), valid < bytes.size() ? "\uFFFD" : ""});
    bytes.remove_prefix(std::min(valid + 1, bytes.size()));
  }
  return out;
}

std::string Excerpt(std::string_view text, size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && (text[size] & 0xc0) == 0x80) --size;
  return Concat({text.substr(0, size), "…"});
}

std::string_view SkipByteOrderMarks(std::string_view text) {
  while (text.starts_with("\uFEFF")) text.remove_prefix(3);
  return text;
}

std::string Printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const std::string valid = ToValidUtf8(text);
  std::string out;
  for (size_t i = 0; i < valid.size(); ++i) {
    auto byte = static_cast<uint8_t>(valid[i]);
    const bool c1_control = byte == 0xc2 && static_cast<uint8_t>(valid[i + 1]) < 0xa0;
    if (c1_control) byte = static_cast<uint8_t>(valid[++i]);
    if (c1_control || byte == 0x7f || (byte < 0x20 && byte != '\n')) {
      Append(out, {"\\x", kDigits.substr(byte >> 4, 1), kDigits.substr(byte & 15, 1)});
    } else if (IsBidiControl(std::string_view(valid).substr(i, 3))) {
      const bool is_short = byte < 0xe0;
      char32_t code = byte & (is_short ? 0x1f : 0x0f);
      for (int more = is_short ? 1 : 2; more > 0; --more) code = code << 6 | (valid[++i] & 0x3f);
      out += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) out += kDigits[code >> shift & 15];
    } else {
      out += valid[i];
    }
  }
  return out;
}

std::string ShellQuote(std::string_view text) {
  std::string out = "'";
  for (const char& c : text) out += c == '\'' ? "'\\''" : std::string_view(&c, 1);
  return out += '\'';
}

std::string ShellWord(std::string_view text) {
  const bool is_plain = !text.empty() && std::all_of(text.begin(), text.end(), [](char c) {
    return IsLetter(c) || IsDigit(c) || std::string_view("/._-+:@%").find(c) != kNotFound;
  });
  return is_plain ? std::string(text) : ShellQuote(text);
}

}  // namespace hookgate
