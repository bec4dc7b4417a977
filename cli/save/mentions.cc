#include "cli/save/mentions.h"

#include <algorithm>
#include <set>

#include "base/expand_paths.h"
#include "base/path.h"
#include "os/real_disk.h"
#include "rules/shell/programs/looking.h"

namespace hookgate {
namespace {

constexpr size_t kMostTrees = 16;
constexpr size_t kMostMatchesOfPattern = 10'000;

bool MayChangeFiles(const shell::Command& command) {
  return !command.is_wrapper && !command.words.empty() &&
         command.arguments.program->builtin == shell::Builtin::kNone && !CheckOnlyLooks(command);
}

// Then its targets are all the files that it changes.
bool IsDescribed(const shell::Command& command) {
  using enum shell::Role;
  const shell::Program& program = *command.arguments.program;
  return program.only_looks ||
         (!command.targets.empty() &&
          IsAnyOf(program.role, kRead, kInspect, kWrite, kOverwrite, kDelete, kCopy, kSync, kMove));
}

void AddPathsOf(const shell::Command& command, std::set<std::string>& paths) {
  paths.emplace(command.directory.path);
  for (const shell::Word& word : command.words.subspan(1)) {
    const std::string_view text =
        word.text.starts_with('-') ? word.text.substr(word.text.find('=') + 1) : word.text;
    if (!word.known || text.empty() || text.size() > kLongestPath) continue;
    std::string path = AbsolutePath(command.directory.path, text);
    if (word.breadth == shell::Breadth::kItself) {
      paths.insert(std::move(path));
    } else if (const auto matches = ExpandPaths(path, kRealDisk, {kMostMatchesOfPattern})) {
      paths.insert(matches->begin(), matches->end());
    }
  }
}

}  // namespace

void AddMentionsOfCall(const Facts& facts, Disposables& disposables, SavePlan& plan) {
  const std::vector<shell::Command>& commands = facts.script().commands;
  // As in `ls ../old/* | xargs rm`, an unknown word may come from what any other command names.
  const bool takes_unknown = std::ranges::any_of(commands, [](const shell::Command& command) {
    return MayChangeFiles(command) && !std::ranges::all_of(command.words, &shell::Word::known);
  });
  std::set<std::string> paths;
  for (const shell::Command& command : commands) {
    if (command.host != shell::Host::kHere || !command.directory.known || command.words.empty())
      continue;
    if (takes_unknown || (MayChangeFiles(command) && !IsDescribed(command)))
      AddPathsOf(command, paths);
  }
  // The scan of a tree finds the links in it.
  for (const std::string& path : paths) {
    if (!plan.IsInTrees(path)) AddMention(path, disposables, plan);
  }
}

void AddMention(const std::string& path, Disposables& disposables, SavePlan& plan) {
  const std::optional<FileInfo> info = TryInfoOf(path);
  if (!info) return;
  const std::string real = kRealDisk.Resolve(path);
  if (plan.IsInTrees(real) || disposables.PlaceOf(real) != Place::kOutside ||
      !CheckAccess(real, Access::kWrite) || disposables.Covers(real))
    return;
  const std::optional<std::string_view> in_home = PathWithin(disposables.home(), real);
  const std::optional<std::string_view> checkout = git::FindCheckout(real, kRealDisk);
  const bool is_in_checkout = checkout && disposables.PlaceOf(*checkout) == Place::kOutside;
  if (!in_home && !is_in_checkout) return;
  if (info->type == FileType::kRegular && (info->permissions & 077) != 0)
    plan.paths.push_back({real});
  if (info->type == FileType::kFolder && !in_home.value_or("").starts_with("/.") &&
      plan.trees.size() < kMostTrees)
    plan.AddTree(is_in_checkout ? std::string(*checkout) : real, disposables);
}

}  // namespace hookgate
