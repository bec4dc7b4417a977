// What a saved git folder says of its branches, tags and stash.
#ifndef HOOKGATE_CLI_SESSIONS_GIT_STATE_H_
#define HOOKGATE_CLI_SESSIONS_GIT_STATE_H_

#include <map>
#include <string>
#include <vector>

#include "cli/sessions/changes.h"

namespace hookgate {

struct GitState {
  // HEAD too, which is an object or "ref: NAME". Those that mirror a remote are not here.
  std::map<std::string, std::string> refs{};
  std::vector<SavedRef> stash{};  // Newest first.

  // Empty if there is no such ref.
  std::string ValueOf(const std::string& name) const;
  std::vector<std::string> StashObjects() const;
  bool operator==(const GitState& other) const {
    return refs == other.refs && StashObjects() == other.StashObjects();
  }
};

inline constexpr std::string_view kSymbolicStart = "ref: ";

GitState ReadGitState(CheckpointView& view, const SavedItem& folder);

// A value is empty where the ref is not there. Each entry of the stash is a ref of that one name.
struct RefChange {
  std::string name;
  std::string before;
  std::string after;
};

std::vector<RefChange> ChangesOfRefs(CheckpointView& view, const PathChange& repository);

// "branch main", "tag v1", "HEAD"
std::string DescribeRef(std::string_view name);

// "1a2b3c4", or "main" for a HEAD that is on that branch.
std::string DescribeRefValue(std::string_view value);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_GIT_STATE_H_
