// A call's changes, as the timeline and its page show them.
#ifndef HOOKGATE_CLI_SESSIONS_SHOWN_CHANGES_H_
#define HOOKGATE_CLI_SESSIONS_SHOWN_CHANGES_H_

#include <optional>
#include <string>
#include <vector>

#include "cli/sessions/changes.h"
#include "cli/sessions/git_state.h"
#include "cli/sessions/texts.h"
#include "cli/undo/comparison.h"

namespace hookgate {

struct ShownFile {
  std::string path;
  std::string_view change;          // "added", "deleted", "modified" or "renamed".
  bool is_folder = false;           // Then no line names what is in it.
  std::string old_path{};           // If it was renamed.
  std::optional<TextDiff> lines{};  // Nothing if it is no text.
  std::string remark{};
};

struct ShownChanges {
  std::vector<ShownFile> files{};
  std::vector<RefChange> refs{};
};

// The hunks are given only with `is_secret`. They have secrets masked, and a secret file has none.
ShownChanges ShowChanges(CheckpointView& view, const Changes& changes, const SecretTest* is_secret);

// "branch main moved from 1a2b3c4 to 5d6e7f8"
std::string Describe(const RefChange& change);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_SHOWN_CHANGES_H_
