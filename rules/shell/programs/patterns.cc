#include "rules/shell/programs/patterns.h"

#include <algorithm>

#include "base/enums.h"
#include "base/text.h"

namespace hookgate::shell {
namespace {

bool TakeAny(std::string_view& text, std::string_view characters) {
  if (text.empty() || characters.find(text[0]) == kNotFound) return false;
  text.remove_prefix(1);
  return true;
}

void SkipAll(std::string_view& text, std::string_view characters) {
  while (TakeAny(text, characters)) continue;
}

// What follows the `[` of a bracket expression, up to its `]`. Implementations differ on where one
// ends if it holds the delimiter, an escaped bracket, a leading `]`, `[.` or `[=`, so these fail.
bool TakeBracket(std::string_view& text, char delimiter) {
  TakeAny(text, "^");
  if (text.starts_with(']')) return false;
  while (!TakeAny(text, "]")) {
    size_t size = 1;
    if (text.starts_with("[:")) {
      size = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 2);
      if (size == kNotFound || size == 2 || text.substr(size, 2) != ":]") return false;
      size += 2;
    } else if (text.starts_with("\\\\")) {
      size = 2;
    } else if (text.empty() || IsOneOf(text.substr(0, 2), "[. [= \\[ \\]")) {
      return false;
    }
    if (text[0] == '\n' || text.substr(0, size).find(delimiter) != kNotFound) return false;
    text.remove_prefix(size);
  }
  return true;
}

// The text up to the next delimiter, and that too.
bool TakeDelimited(std::string_view& text, char delimiter, bool is_regex) {
  while (!text.empty() && text[0] != '\n') {
    const char first = text[0];
    text.remove_prefix(first == '\\' && text.size() > 1 ? 2 : 1);
    if (first == delimiter) return true;
    if (is_regex && first == '[' && !TakeBracket(text, delimiter)) return false;
  }
  return false;
}

bool TakeSedAddresses(std::string_view& script) {
  for (SkipAll(script, "0123456789$,+~! "); TakeAny(script, "/");
       SkipAll(script, "0123456789$,+~! I")) {
    if (!TakeDelimited(script, '/', /*is_regex=*/true)) return false;
  }
  return true;
}

bool TakeSubstitution(std::string_view& script) {
  const char delimiter = script.empty() ? '\0' : script[0];
  if (!TakeAny(script, "/|#@,:") || !TakeDelimited(script, delimiter, /*is_regex=*/true) ||
      !TakeDelimited(script, delimiter, /*is_regex=*/false))
    return false;
  SkipAll(script, "gpiI0123456789");
  return true;
}

// Addresses, `p`, `d`, `q`, `=`, `n`, braces, and `s` without the flags `e` and `w`.
bool IsPrintingSed(std::string_view script) {
  for (SkipAll(script, "; \n}"); !script.empty(); SkipAll(script, "; \n}")) {
    if (!TakeSedAddresses(script)) return false;
    if (TakeAny(script, "{")) continue;
    if (!(TakeAny(script, "s") ? TakeSubstitution(script) : TakeAny(script, "pdq=nN")))
      return false;
    SkipAll(script, " ");
    if (!script.empty() && !TakeAny(script, ";\n}")) return false;
  }
  return true;
}

// Only `%s`. In some shells, other conversions set a variable or run arithmetic.
bool IsPlainFormat(std::string_view format) {
  for (size_t at = format.find('%'); at != kNotFound; at = format.find('%')) {
    format.remove_prefix(at + 1);
    SkipAll(format, "-0123456789");
    if (!TakeAny(format, "s%")) return false;
  }
  return true;
}

// It reads neither the environment nor a module.
bool IsPlainJq(std::string_view program) {
  for (const std::string_view word : {"env", "ENV", "import", "include", "modulemeta"}) {
    for (size_t at = program.find(word); at != kNotFound; at = program.find(word, at + 1)) {
      const bool is_field =
          at > 0 && program[at - 1] == '.' && (at < 2 || !IsDigit(program[at - 2]));
      const size_t end = at + word.size();
      const bool is_within_name =
          (at > 0 && IsLetter(program[at - 1])) || (end < program.size() && IsLetter(program[end]));
      if (!is_field && !is_within_name) return false;
    }
  }
  return true;
}

// Patterns and `print` of fields, with no call, pipe or redirect.
bool IsPrintingAwk(std::string_view program) {
  bool is_in_action = false;
  char last = ';';
  for (SkipAll(program, " "); !program.empty(); SkipAll(program, " ")) {
    const char first = program[0];
    if (IsLetter(first)) {
      const size_t size =
          std::find_if_not(program.begin(), program.end(), IsLetter) - program.begin();
      if (!IsOneOf(program.substr(0, size), "NR FNR NF print printf exit next END")) return false;
      program.remove_prefix(size);
    } else if (TakeAny(program, "\"/")) {
      // After a value, a slash would divide.
      if (first == '/' && !IsAnyOf(last, ';', ',', '~', '!', '&', '(')) return false;
      if (!TakeDelimited(program, first, /*is_regex=*/first == '/')) return false;
    } else if (!TakeAny(program, is_in_action ? "0123456789$,;()}" : "0123456789$,;(){<>=!&~")) {
      return false;
    }
    is_in_action = first == '{' || (is_in_action && first != '}');
    last = first;
  }
  return true;
}

}  // namespace

bool OnlyPrints(Pattern language, std::string_view text) {
  switch (language) {
    case Pattern::kSed:
      return IsPrintingSed(text);
    case Pattern::kAwk:
      return IsPrintingAwk(text);
    case Pattern::kJq:
      return IsPlainJq(text);
    case Pattern::kPrintf:
      return IsPlainFormat(text);
    default:
      return language == Pattern::kRegex;
  }
}

}  // namespace hookgate::shell
