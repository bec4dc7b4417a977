#include "rules/git/config_text.h"

#include <algorithm>

#include "base/text.h"

namespace hookgate::git {
namespace {

char TakeCharacter(std::string_view& text) {
  if (text.starts_with("\r\n")) text.remove_prefix(1);
  const char first = text.empty() ? '\n' : text[0];
  text.remove_prefix(text.empty() ? 0 : 1);
  return first;
}

void SkipBlanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string TakeName(std::string_view& text, bool may_have_dots) {
  std::string name;
  while (!text.empty() && (IsLetter(text[0]) || IsDigit(text[0]) || text[0] == '-' ||
                           (may_have_dots && text[0] == '.')))
    name += ToLower(TakeCharacter(text));
  return name;
}

// What follows the `[` of `[core]`, `[remote "origin"]` or `[remote.origin]`.
std::optional<std::string> TakeSection(std::string_view& text) {
  std::string section = TakeName(text, /*may_have_dots=*/true);
  SkipBlanks(text);
  if (text.starts_with('"')) {
    text.remove_prefix(1);
    section += '.';
    for (char c = TakeCharacter(text); c != '"'; c = TakeCharacter(text)) {
      if (c == '\\') c = TakeCharacter(text);
      if (c == '\n') return {};
      section += c;
    }
  }
  if (TakeCharacter(text) != ']' || section.empty()) return {};
  return section;
}

// What follows the `=`, to the end of its last line.
std::optional<std::string> TakeValue(std::string_view& text) {
  constexpr std::string_view kEscapes = "\\\"ntb";
  constexpr std::string_view kEscaped = "\\\"\n\t\b";
  std::string value;
  size_t kept = 0;  // White space after this much is dropped, unless more follows.
  bool is_quoted = false;
  for (char c = TakeCharacter(text); c != '\n'; c = TakeCharacter(text)) {
    if (!is_quoted && (c == '#' || c == ';')) {
      TakeUntil(text, '\n');
      break;
    }
    if (!is_quoted && (c == ' ' || c == '\t' || c == '\r')) {
      if (!value.empty()) value += c;
      continue;
    }
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (c != '\\') {
      value += c;
    } else if (c = TakeCharacter(text); c != '\n') {
      if (kEscapes.find(c) == kNotFound) return {};
      value += kEscaped[kEscapes.find(c)];
    }
    kept = value.size();
  }
  if (is_quoted) return {};
  value.resize(kept);
  return value;
}

}  // namespace

std::optional<std::vector<Setting>> ParseSettings(std::string_view text) {
  std::vector<Setting> settings;
  std::string section;
  // Git ends a key or a value at a zero byte, which could hide it from us.
  if (text.find('\0') != kNotFound) return {};
  text = SkipByteOrderMarks(text);
  while (!(text = Trim(text)).empty()) {
    if (text[0] == '#' || text[0] == ';') {
      TakeUntil(text, '\n');
    } else if (text[0] == '[') {
      text.remove_prefix(1);
      std::optional<std::string> next = TakeSection(text);
      if (!next) return {};
      section = std::move(*next);
    } else {
      const std::string name = TakeName(text, /*may_have_dots=*/false);
      SkipBlanks(text);
      const char sign = TakeCharacter(text);
      std::optional<std::string> value = sign == '=' ? TakeValue(text) : "true";
      if (name.empty() || !value || (sign != '=' && sign != '\n')) return {};
      settings.push_back({Concat({section, ".", name}), std::move(*value)});
    }
  }
  return settings;
}

Setting MakeSetting(std::string_view key, std::string_view value) {
  const size_t first = key.find('.');
  const size_t last = key.rfind('.');
  if (first == kNotFound) return {std::string(key), std::string(value)};
  return {Concat({Lowered(key.substr(0, first)), key.substr(first, last - first),
                  Lowered(key.substr(last))}),
          std::string(value)};
}

bool IsFalse(std::string_view value) {
  return value.empty() || IsOneOf(Lowered(value), "false no off 0");
}

}  // namespace hookgate::git
