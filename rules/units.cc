#include "rules/units.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

std::string_view ToolPath(std::string_view argument, std::string_view home, Arena& arena) {
  if (argument.starts_with("file://")) return argument.substr(sizeof "file://" - 1);
  if (argument != "~" && !argument.starts_with("~/")) return argument;
  return arena.Keep(Concat({home, argument.substr(1)}));
}

void Anatomy::AnchorAt(RootFinder find_roots) {
  find_roots_ = std::move(find_roots);
  anchors_.reset();
}

std::span<const Unit> Anatomy::Units() {
  if (!units_.empty()) return units_;
  if (call_.kind == Kind::kShell)
    commands_ = shell::FindCommands(call_.command, directory_, reading_);
  for (const shell::Command& command : commands_) {
    for (const shell::Target& target : command.targets) units_.push_back({&command, &target});
    if (command.targets.empty()) units_.push_back({&command});
  }
  for (const std::string_view path : call_.paths) {
    tool_targets_.push_back({call_.kind, ToolPath(path, reading_.home, arena()), directory_, true,
                             /*may_be_tree=*/call_.kind != Kind::kWrite});
  }
  for (const std::string_view url : call_.urls) tool_targets_.push_back({Kind::kFetch, url});
  for (const shell::Target& target : tool_targets_) units_.push_back({nullptr, &target});
  // The call itself stands for what could not be read.
  if (units_.empty() || reading_.ending != shell::Ending::kComplete) units_.emplace_back();
  return units_;
}

bool Anatomy::IsSingle() {
  Units();
  const auto commands =
      std::count_if(commands_.begin(), commands_.end(),
                    [](const shell::Command& command) { return !command.is_wrapper; });
  return reading_.ending == shell::Ending::kComplete && commands <= 1 && tool_targets_.size() <= 1;
}

shell::Directory Anatomy::DirectoryOf(const Unit& unit) const {
  return unit.command == nullptr ? directory_ : unit.command->directory;
}

std::vector<std::string> Anatomy::Spellings(std::string path, bool may_be_tree) {
  if (!anchors_) anchors_ = Anchors{reading_.home, find_roots_()};
  return SpellingsOf(std::move(path), may_be_tree, *anchors_);
}

std::string PathOf(const shell::Target& target) {
  return AbsolutePath(target.directory.path, target.text);
}

}  // namespace hookgate
