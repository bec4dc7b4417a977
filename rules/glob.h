// Globs are translated to regexes, so that RE2 gives them their tables too.
#ifndef HOOKGATE_RULES_GLOB_H_
#define HOOKGATE_RULES_GLOB_H_

#include <string>
#include <string_view>

#include "base/result.h"

namespace hookgate {

enum class GlobTarget {
  kPath,  // gitignore's rules, over the spellings of rules/spellings.h.
  kWord,  // The whole text; `*` stops at a slash. A glob without a slash may match the last part.
  kLine,  // The whole text; `*` matches anything.
};

Result<std::string> GlobToRegex(std::string_view glob, GlobTarget target);

// The spelling that a path written in a rule must equal.
std::string SpellingOfRulePath(std::string_view path);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_GLOB_H_
