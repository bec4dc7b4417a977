#include "rules/glob.h"

#include "base/path.h"
#include "base/text.h"

namespace hookgate {
namespace {

void AppendLiteral(std::string& regex, char c) {
  if (c > ' ' && c < 0x7f && !IsLetter(c) && !IsDigit(c)) regex += '\\';
  regex += c;
}

// Translates the class that opens at glob[at], and moves `at` to its `]`.
bool AppendClass(std::string_view glob, size_t& at, std::string& regex) {
  regex += '[';
  if (++at < glob.size() && (glob[at] == '!' || glob[at] == '^')) {
    regex += "^/";
    ++at;
  }
  for (const size_t first = at; at < glob.size() && (at == first || glob[at] != ']'); ++at) {
    const size_t named_end =
        glob.substr(at).starts_with("[:") ? glob.substr(at, 12).find(":]") : kNotFound;
    if (named_end != kNotFound) {
      regex += glob.substr(at, named_end + 2);
      at += named_end + 1;
    } else if (glob[at] == '-' && at != first) {
      regex += '-';
    } else {
      if (glob[at] == '\\' && at + 1 < glob.size()) ++at;
      AppendLiteral(regex, glob[at]);
    }
  }
  regex += ']';
  return at < glob.size();
}

// Translates the run of stars at glob[at], and moves `at` to the last character that it took.
void AppendStars(std::string_view glob, size_t& at, bool slashes_count, std::string& regex) {
  const size_t first = at;
  while (glob.substr(at + 1).starts_with('*')) ++at;
  const bool own_component = at > first && (first == 0 || glob[first - 1] == '/');
  if (slashes_count && own_component && glob.substr(at + 1).starts_with('/')) {
    regex += "(?:.*/)?";
    ++at;
  } else {
    regex += !slashes_count || (own_component && at + 1 == glob.size()) ? ".*" : "[^/]*";
  }
}

Result<std::string> Translate(std::string_view glob, bool slashes_count) {
  std::string regex;
  int braces = 0;
  for (size_t at = 0; at < glob.size(); ++at) {
    const char c = glob[at];
    if (c == '*') {
      AppendStars(glob, at, slashes_count, regex);
    } else if (c == '?') {
      regex += slashes_count ? "[^/]" : ".";
    } else if (c == '[') {
      if (!AppendClass(glob, at, regex)) return Error{"a `[` is not closed"};
    } else if (c == '{') {
      regex += "(?:";
      ++braces;
    } else if (braces > 0 && (c == ',' || c == '}')) {
      regex += c == ',' ? '|' : ')';
      braces -= c == '}' ? 1 : 0;
    } else {
      if (c == '\\' && ++at == glob.size()) return Error{"it ends in a backslash"};
      AppendLiteral(regex, glob[at]);
    }
  }
  if (braces > 0) return Error{"a `{` is not closed"};
  return regex;
}

// Removes `anchor` if it is the first component of `path`.
bool TakeAnchor(std::string_view& path, std::string_view anchor) {
  if (!path.starts_with(anchor) || (path != anchor && path[anchor.size()] != '/')) return false;
  path.remove_prefix(anchor.size());
  return true;
}

bool TakeHome(std::string_view& path) {
  return TakeAnchor(path, "~") || TakeAnchor(path, "$HOME") || TakeAnchor(path, "${HOME}");
}

// Removes the glob's anchor, and returns the regex for the spellings that it may match.
std::string_view TakePathStart(std::string_view& glob) {
  if (TakeHome(glob)) return "~";
  if (TakeAnchor(glob, ".")) return R"(\.)";
  if (glob.starts_with('/')) return R"(\.?)";
  if (glob.find_first_not_of("*/") == kNotFound) return R"(\./)";
  const bool floats = glob.starts_with("**/") || glob.find('/') >= glob.size() - 1;
  return floats ? R"(\.\.?/(?:.*/)?)" : R"(\./)";
}

}  // namespace

Result<std::string> GlobToRegex(std::string_view glob, GlobTarget target) {
  std::string_view start;
  std::string_view end;
  if (target == GlobTarget::kPath) {
    if (glob.starts_with('!')) return Error{"`!` does not negate here; use `unless`"};
    if (TakeAnchor(glob, "..")) return Error{"it leaves the project; start it with `/` or `~`"};
    start = TakePathStart(glob);
    end = glob.ends_with('/') ? ".*" : "(?:/.*)?";  // A folder's glob covers what it holds.
  } else if (target == GlobTarget::kWord && glob.find('/') == kNotFound) {
    start = "(?:.*/)?";
  }
  Result<std::string> regex = Translate(glob, target != GlobTarget::kLine);
  if (!regex) return regex;
  return Concat({"(?s)^", start, *regex, end, "$"});
}

std::string SpellingOfRulePath(std::string_view path) {
  const std::string_view anchor = TakeHome(path) ? "~" : path.starts_with('/') ? "" : ".";
  const std::string rest = AbsolutePath("/", path);
  return Concat({anchor, rest == "/" && !anchor.empty() ? "" : std::string_view(rest)});
}

}  // namespace hookgate
