#include <optional>

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"

namespace hookgate {
namespace {

// Each class of the C locale, as pairs of a first and a last byte.
constexpr std::pair<std::string_view, std::string_view> kByteClasses[] = {
    {"alnum", "09AZaz"},   {"alpha", "AZaz"},   {"blank", "\t\t  "}, {"cntrl", "\x01\x1f\x7f\x7f"},
    {"digit", "09"},       {"graph", "!~"},     {"lower", "az"},     {"print", " ~"},
    {"punct", "!/:@[`{~"}, {"space", "\t\r  "}, {"upper", "AZ"},     {"xdigit", "09AFaf"}};

bool IsBetween(char first, char last, char c) {
  const auto byte = static_cast<uint8_t>(c);
  return static_cast<uint8_t>(first) <= byte && byte <= static_cast<uint8_t>(last);
}

bool IsInClass(std::string_view name, char c) {
  for (const auto& [known, ranges] : kByteClasses) {
    for (size_t i = 0; known == name && i < ranges.size(); i += 2) {
      if (IsBetween(ranges[i], ranges[i + 1], c)) return true;
    }
  }
  return false;
}

// Takes `x` or `\x` from a pattern that is not empty.
char TakeLiteral(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
  const char literal = pattern[0];
  pattern.remove_prefix(1);
  return literal;
}

// Within brackets, `[.x.]` and `[=x=]` stand for `x` too.
char TakeMember(std::string_view& pattern) {
  if (pattern.size() < 5 || pattern[0] != '[' || !IsAnyOf(pattern[1], '.', '=') ||
      pattern[3] != pattern[1] || pattern[4] != ']')
    return TakeLiteral(pattern);
  const char member = pattern[2];
  pattern.remove_prefix(5);
  return member;
}

// Takes `[:name:]` and gives the name, if the pattern starts with one.
std::optional<std::string_view> TakeClass(std::string_view& pattern) {
  if (!pattern.starts_with("[:")) return {};
  size_t end = 2;
  while (end < pattern.size() && IsLetter(pattern[end])) ++end;
  if (!pattern.substr(end).starts_with(":]")) return {};
  const std::string_view name = pattern.substr(2, end - 2);
  pattern.remove_prefix(end + 2);
  return name;
}

// Takes a set such as `[!a-z]`, and says whether `c` is in it. If it is never closed, it takes
// nothing and gives nothing.
std::optional<bool> TakeSet(std::string_view& pattern, char c) {
  std::string_view rest = pattern.substr(1);
  const bool is_negated = rest.starts_with('!') || rest.starts_with('^');
  if (is_negated) rest.remove_prefix(1);
  bool is_member = false;
  for (bool is_first = true; !rest.empty(); is_first = false) {
    if (rest[0] == ']' && !is_first) {
      pattern = rest.substr(1);
      return is_member != is_negated;
    }
    if (const std::optional<std::string_view> name = TakeClass(rest)) {
      is_member = is_member || IsInClass(*name, c);
      continue;
    }
    const char first = TakeMember(rest);
    char last = first;
    if (rest.size() > 1 && rest[0] == '-' && rest[1] != ']') {
      rest.remove_prefix(1);
      last = TakeMember(rest);
    }
    is_member = is_member || IsBetween(first, last, c);
  }
  return {};
}

// Takes what stands for one byte, and says whether `c` fits it.
bool TakeOneByte(std::string_view& pattern, char c) {
  if (pattern[0] == '?') {
    pattern.remove_prefix(1);
    return true;
  }
  if (pattern[0] == '[') {
    if (const std::optional<bool> is_in_set = TakeSet(pattern, c)) return *is_in_set;
  }
  return TakeLiteral(pattern) == c;
}

}  // namespace

// After a mismatch it is enough to give one more byte to the latest star.
bool FitsPattern(std::string_view pattern, std::string_view name) {
  name = name.substr(0, name.find('\0'));  // The system would end it there.
  std::optional<std::string_view> pattern_after_star;
  std::string_view name_after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      if (pattern.empty()) return true;
      pattern_after_star = pattern;
      name_after_star = name;
    } else if (!pattern.empty() && TakeOneByte(pattern, name[0])) {
      name.remove_prefix(1);
    } else if (pattern_after_star) {
      name_after_star.remove_prefix(1);
      pattern = *pattern_after_star;
      name = name_after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == kNotFound;
}

}  // namespace hookgate
