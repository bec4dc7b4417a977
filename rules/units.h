// A call, taken apart into the units that rules judge one by one.
#ifndef HOOKGATE_RULES_UNITS_H_
#define HOOKGATE_RULES_UNITS_H_

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness_shapes/tool_call.h"
#include "rules/shell/commands.h"
#include "rules/spellings.h"

namespace hookgate {

// One file or URL of a command or a tool; or a command or tool that has none.
struct Unit {
  const shell::Command* command = nullptr;
  const shell::Target* target = nullptr;

  auto operator<=>(const Unit&) const = default;
};

// Does each piece of work when it is first asked for, since many rulesets need none of it.
class Anatomy {
 public:
  using RootFinder = std::function<std::vector<std::string_view>()>;

  // `directory` is where the tool runs. All directories here are absolute and normal.
  Anatomy(const ToolCall& call, std::string_view home, std::string_view directory, Arena& arena)
      : call_(call), reading_{arena, home}, directory_{directory} {}

  // Sets what the relative paths of the next ruleset are anchored at.
  void AnchorAt(RootFinder find_roots);

  const ToolCall& call() const { return call_; }
  Arena& arena() const { return reading_.arena; }

  // Never empty.
  std::span<const Unit> Units();

  // Whether it is at most one command, wrappers aside, or one file of a file tool.
  bool IsSingle();

  // These two are empty until Units() is called.
  std::span<const shell::Command> commands() const { return commands_; }
  const shell::Reading& reading() const { return reading_; }

  shell::Directory DirectoryOf(const Unit& unit) const;
  std::vector<std::string> Spellings(std::string path, bool may_be_tree);

 private:
  const ToolCall& call_;
  shell::Reading reading_;
  shell::Directory directory_;
  std::vector<shell::Command> commands_;
  std::vector<shell::Target> tool_targets_;
  std::vector<Unit> units_;
  RootFinder find_roots_;
  std::optional<Anchors> anchors_;
};

// The path that a harness takes a tool's argument for: it expands a leading `~`.
std::string_view ToolPath(std::string_view argument, std::string_view home, Arena& arena);

// Absolute and normal, for a file.
std::string PathOf(const shell::Target& target);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_UNITS_H_
