#include "cli/sessions/texts.h"

#include <absl/strings/match.h>

#include "cli/store/libgit.h"

namespace hookgate {
namespace {

bool IsText(std::string_view bytes) { return !absl::StrContains(bytes, '\0'); }

int TakeHunk(const git_diff_delta* /*delta*/, const git_diff_hunk* hunk, void* diff) {
  static_cast<TextDiff*>(diff)->hunks.append(hunk->header, hunk->header_len);
  return 0;
}

int TakeDiffLine(const git_diff_delta* /*delta*/, const git_diff_hunk* /*hunk*/,
                 const git_diff_line* line, void* payload) {
  TextDiff& diff = *static_cast<TextDiff*>(payload);
  diff.added += line->origin == '+' ? 1 : 0;
  diff.removed += line->origin == '-' ? 1 : 0;
  // The other kinds of line say that a last line has no line break.
  if (absl::StrContains("+- ", line->origin)) diff.hunks += line->origin;
  diff.hunks.append(line->content, line->content_len);
  return 0;
}

git_merge_file_input MergeInput(std::string_view text) {
  return {.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = text.data(), .size = text.size()};
}

}  // namespace

std::optional<TextDiff> CompareTexts(std::string_view before, std::string_view after) {
  if (!IsText(before) || !IsText(after)) return {};
  StartLibgit();
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT;
  TextDiff diff;
  if (git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                       &options, nullptr, nullptr, TakeHunk, TakeDiffLine, &diff) != 0)
    return {};
  return diff;
}

std::optional<std::string> MergeTexts(std::string_view base, std::string_view ours,
                                      std::string_view theirs) {
  if (!IsText(base) || !IsText(ours) || !IsText(theirs)) return {};
  StartLibgit();
  const git_merge_file_input inputs[] = {MergeInput(base), MergeInput(ours), MergeInput(theirs)};
  git_merge_file_result result{};
  std::optional<std::string> merged;
  if (git_merge_file(&result, &inputs[0], &inputs[1], &inputs[2], nullptr) == 0 &&
      result.automergeable != 0)
    merged = result.len == 0 ? "" : std::string(result.ptr, result.len);
  git_merge_file_result_free(&result);
  return merged;
}

}  // namespace hookgate
