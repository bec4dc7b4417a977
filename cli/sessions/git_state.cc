#include "cli/sessions/git_state.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "base/text.h"
#include "cli/core/git.h"

namespace hookgate {
namespace {

bool IsOwnRef(std::string_view name) {
  return name.starts_with("refs/") && !name.starts_with("refs/remotes") && name != kStashRef;
}

void AddLooseRefs(CheckpointView& view, const SavedItem& folder, const std::string& path,
                  GitState& state) {
  const std::shared_ptr<const SavedFolder> listed = view.List(folder);
  for (const SavedItem& item : listed->items) {
    const std::string name = absl::StrCat(path, "/", item.path);
    if (!IsOwnRef(name)) continue;
    if (IsFolderMode(item.mode)) {
      AddLooseRefs(view, item, name, state);
    } else if (const std::string text = view.TextOf(item); !text.starts_with(kSymbolicStart)) {
      state.refs[name] = Trim(text);
    }
  }
}

}  // namespace

std::string GitState::ValueOf(const std::string& name) const {
  const auto found = refs.find(name);
  return found == refs.end() ? "" : found->second;
}

std::vector<std::string> GitState::StashObjects() const {
  std::vector<std::string> objects(stash.size());
  std::ranges::transform(stash, objects.begin(), &SavedRef::object);
  return objects;
}

GitState ReadGitState(CheckpointView& view, const SavedItem& folder) {
  const auto text_of = [&](std::string_view path) {
    return view.TextOf(view.Within(folder, path));
  };
  GitState state;
  if (const std::string head = text_of("HEAD"); !head.empty()) state.refs["HEAD"] = Trim(head);
  const std::string packed = text_of("packed-refs");
  for (std::string_view line : RecordsOf(packed, '\n')) {
    const std::string_view object = TakeUntil(line, ' ');
    if (IsOwnRef(line)) state.refs[std::string(line)] = object;
  }
  AddLooseRefs(view, view.Within(folder, "refs"), "refs", state);

  // Each line is "OLD NEW WHO WHEN\tMESSAGE".
  const std::string log = text_of("logs/refs/stash");
  for (std::string_view line : RecordsOf(log, '\n')) {
    TakeUntil(line, ' ');
    const std::string_view object = TakeUntil(line, ' ');
    TakeUntil(line, '\t');
    state.stash.push_back({std::string(kStashRef), std::string(object), std::string(line)});
  }
  std::ranges::reverse(state.stash);
  return state;
}

std::vector<RefChange> ChangesOfRefs(CheckpointView& view, const PathChange& repository) {
  std::vector<RefChange> changes;
  const auto is_same = [&](std::string_view path) {
    const SavedItem before = view.Within(repository.before, path);
    const SavedItem after = view.Within(repository.after, path);
    return before.object == after.object && before.large == after.large;
  };
  if (is_same("HEAD") && is_same("refs") && is_same("packed-refs") && is_same("logs/refs/stash"))
    return changes;
  const GitState before = ReadGitState(view, repository.before);
  const GitState after = ReadGitState(view, repository.after);
  for (const auto& [name, value] : before.refs) {
    if (after.ValueOf(name) != value) changes.push_back({name, value, after.ValueOf(name)});
  }
  for (const auto& [name, value] : after.refs) {
    if (!before.refs.contains(name)) changes.push_back({name, "", value});
  }
  for (const SavedRef& entry : before.stash) {
    if (std::ranges::count(after.stash, entry.object, &SavedRef::object) == 0)
      changes.push_back({entry.name, entry.object, ""});
  }
  for (const SavedRef& entry : after.stash) {
    if (std::ranges::count(before.stash, entry.object, &SavedRef::object) == 0)
      changes.push_back({entry.name, "", entry.object});
  }
  return changes;
}

std::string DescribeRef(std::string_view name) {
  if (name == kStashRef) return "stash entry";
  if (absl::ConsumePrefix(&name, "refs/heads/")) return absl::StrCat("branch ", name);
  if (absl::ConsumePrefix(&name, "refs/tags/")) return absl::StrCat("tag ", name);
  return std::string(name);
}

std::string DescribeRefValue(std::string_view value) {
  if (!absl::ConsumePrefix(&value, kSymbolicStart)) return std::string(value.substr(0, 7));
  return std::string(absl::StripPrefix(value, "refs/heads/"));
}

}  // namespace hookgate
