// Regexes, with RE2's meaning. This is the only code that uses RE2, and it uses private headers
// and an experimental call, so RE2 is pinned and the tables are fuzzed against it.
#ifndef HOOKGATE_RULES_PATTERN_H_
#define HOOKGATE_RULES_PATTERN_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

// Why RE2 refuses to parse `regex`, else nothing.
std::optional<std::string> FindSyntaxError(std::string_view regex);

// The table (rules/table.h) that tells whether any of `regexes` matches somewhere in a text.
// Nothing if RE2 needs more than `budget` bytes to build it.
std::optional<std::string> BuildTable(std::span<const std::string_view> regexes, int64_t budget);

// An unanchored search by RE2 itself, for a regex without a table. Empty if RE2 refuses it.
std::function<bool(std::string_view)> BuildSearcher(std::string_view regex);

// Each result is a set of literals, one of which every match contains, up to TakeFoldedByte.
std::vector<std::vector<std::string>> RequiredLiterals(std::string_view regex);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PATTERN_H_
