// A call, taken apart into the units that rules judge one by one.
#ifndef HOOKGATE_RULES_PARSED_CALL_H_
#define HOOKGATE_RULES_PARSED_CALL_H_

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/environment.h"
#include "harness_shapes/tool_call.h"
#include "rules/places.h"
#include "rules/shell/evaluate/evaluate.h"
#include "rules/shell/programs/targets.h"
#include "rules/spellings.h"

namespace hookgate {

// One file or URL of a command or a tool; or a command or tool that has none.
struct Unit {
  const shell::Command* command = nullptr;
  const shell::Target* target = nullptr;

  auto operator<=>(const Unit&) const = default;
};

// Does each piece of work when it is first asked for, since many rulesets need none of it.
class ParsedCall {
 public:
  using RootFinder = std::function<std::vector<std::string_view>()>;

  // `directory` is where the tool runs. All directories here are absolute and normal.
  ParsedCall(const ToolCall& call, std::string_view home, std::string_view directory, Arena& arena,
             const Disk& disk = kEmptyDisk)
      : call_(call), arena_(arena), disk_(disk), home_(home), directory_{directory} {}

  // Sets what the relative paths of the next ruleset are anchored at.
  void AnchorAt(RootFinder find_roots);

  // Another file that the tool may work on. Call it before Units().
  void AddPath(std::string_view path) { found_paths_.push_back(path); }

  const ToolCall& call() const { return call_; }
  Arena& arena() const { return arena_; }
  const Disk& disk() const { return disk_; }

  // Never empty.
  std::span<const Unit> Units();

  bool has_units() const { return !units_.empty(); }
  // Until it is called with none, these stand for the call's units.
  void FocusOn(std::span<const Unit> units) { focus_ = units; }

  // Whether it is at most one command, wrappers aside, or one file of a file tool.
  bool IsSingle();

  // Empty until Units() is called.
  const shell::Script& script() const { return script_; }

  shell::Directory DirectoryOf(const Unit& unit) const;
  std::vector<std::string> Spellings(std::string path, bool may_be_tree);

  // The project that holds this path, else empty. One that the agent has only walked into does not
  // count, where it is known which the harness was started in.
  std::string_view ProjectOf(std::string_view path);

  // Its directory is, and its file if it has one.
  bool IsInProject(const Unit& unit);

  std::string_view home() const { return home_; }
  Environment environment() const { return {home_}; }
  bool is_root_trusted() const { return trusts_first_root_; }

  // Lasts until the next AnchorAt.
  const Places& places();

  // Says that the first root is surely the project, so that a scratch folder which the call is made
  // in is not.
  void TrustFirstRoot() { trusts_first_root_ = true; }

 private:
  const Anchors& CurrentAnchors();

  const ToolCall& call_;
  Arena& arena_;
  const Disk& disk_;
  std::string_view home_;
  shell::Directory directory_;
  shell::Script script_;
  std::vector<shell::Target> tool_targets_;
  std::vector<std::string_view> found_paths_;
  std::vector<Unit> units_;
  std::span<const Unit> focus_;
  RootFinder find_roots_;
  std::optional<Anchors> anchors_;
  std::optional<Places> places_;
  bool trusts_first_root_ = false;
};

// The path that a harness takes a tool's argument for: it expands a leading `~`.
std::string_view ToolPath(std::string_view argument, std::string_view home, Arena& arena);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PARSED_CALL_H_
