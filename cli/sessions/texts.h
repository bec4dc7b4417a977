// Comparing and merging texts, as git does.
#ifndef HOOKGATE_CLI_SESSIONS_TEXTS_H_
#define HOOKGATE_CLI_SESSIONS_TEXTS_H_

#include <optional>
#include <string>
#include <string_view>

namespace hookgate {

// Larger files are neither compared by their lines nor merged.
inline constexpr size_t kLargestText = size_t{4} << 20;

struct TextDiff {
  size_t added = 0;  // Lines.
  size_t removed = 0;
  std::string hunks{};  // In the unified form, without the names of the files.
};

// Nothing if either is no text.
std::optional<TextDiff> CompareTexts(std::string_view before, std::string_view after);

// With the changes that both have made to `base`. Nothing if they clash, or if any is no text.
std::optional<std::string> MergeTexts(std::string_view base, std::string_view ours,
                                      std::string_view theirs);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_TEXTS_H_
