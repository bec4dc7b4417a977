#include "hook/location.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "harness_shapes/shape.h"
#include "os/environment.h"
#include "os/file.h"

namespace hookgate {

Origin Origin::OfHook(const ToolCall& call) {
  return {Variable("HOME"), Variable(call.shape->launch_variable)};
}

Origin Origin::OfRecord(const ToolCall& call) { return {Variable("HOME"), call.event_directory}; }

Location::Location(const ToolCall& call, const Origin& origin, Arena& arena)
    : arena_(arena),
      disk_(*origin.disk),
      made_up_root_(origin.made_up_branch.empty() ? "" : origin.launch) {
  const auto resolve = [&](std::string_view from, std::string_view path) {
    return arena.Keep(AbsolutePath(from, path));
  };
  // Without HOME, `~` must still be something that a rule's `~` matches.
  const std::string_view home = origin.home;
  home_ = home.starts_with('/') && home != "/" ? resolve("/", home) : "/$HOME";

  const std::string_view launch =
      call.launch_directory.empty() ? origin.launch : call.launch_directory;
  launch_is_stated_ = launch.starts_with('/');
  if (launch_is_stated_) launch_ = resolve("/", launch);
  event_directory_ =
      resolve(call.event_directory.starts_with('/') ? "/" : Launch(), call.event_directory);
  tool_directory_ = call.tool_directory.empty()
                        ? event_directory_
                        : resolve(event_directory_, ToolPath(call.tool_directory, home_, arena));
}

std::string_view Location::Launch() {
  if (launch_.empty()) launch_ = arena_.Keep(AbsolutePath("/", WorkingDirectory()));
  return launch_;
}

const std::vector<std::string_view>& Location::Projects() {
  if (projects_) return *projects_;
  std::vector<std::string_view>& projects = projects_.emplace();
  if (!made_up_root_.empty()) return projects;
  const std::string_view starts[] = {event_directory_, tool_directory_, Launch()};
  for (const std::string_view* start = starts; start != std::end(starts); ++start) {
    for (std::string_view directory = *start;; directory = ParentPath(directory)) {
      if (directory.size() > kLongestPath) continue;
      if (std::any_of(starts, start,
                      [&](std::string_view earlier) { return PathWithin(directory, earlier); }))
        break;
      if (disk_.Look(Concat({directory, "/", kProjectFolder})) != Disk::Entry::kMissing)
        projects.push_back(directory);
      if (directory == "/") break;
    }
  }
  return projects;
}

std::optional<std::string_view> Location::RootAbove(std::string_view directory) {
  std::string_view nearest;
  for (const std::string_view project : Projects()) {
    if (PathWithin(project, directory) && project.size() > nearest.size()) nearest = project;
  }
  if (!nearest.empty()) return nearest;
  return disk_.FindAbove(directory, ".git");
}

std::string_view Location::NearestRoot() {
  for (std::string_view folder = event_directory_; folder != "/"; folder = ParentPath(folder)) {
    for (const std::string_view mark : {std::string_view(".git"), kProjectFolder}) {
      if (disk_.Look(Concat({folder, "/", mark})) != Disk::Entry::kMissing) return folder;
    }
  }
  return launch_is_stated_ && PathWithin(launch_, event_directory_) ? launch_ : event_directory_;
}

std::vector<std::string_view> Location::Roots() {
  if (!made_up_root_.empty()) return {made_up_root_};
  std::vector<std::string_view> roots = {RootAbove(Launch()).value_or(Launch())};
  if (roots[0] == "/" && event_directory_ != "/" && !launch_is_stated_) roots.clear();
  if (!roots.empty() && PathWithin(roots[0], event_directory_)) return roots;
  const std::optional<std::string_view> other = RootAbove(event_directory_);
  if (other || !launch_is_stated_) roots.push_back(other.value_or(event_directory_));
  return roots;
}

}  // namespace hookgate
