#include "gate/layers.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {
namespace {

constexpr std::string_view kRulesName = "rules.json";

// Whether there is an entry at `file.path`, readable or not.
bool IsPresent(RulesFile& file) {
  const Result<std::optional<struct stat>> status = StatIfPresent(file.path);
  if (status) file.status = *status;
  return !status || file.status;
}

bool OnlyHandlesFiles(const shell::Command& command) {
  using enum shell::Role;
  const shell::Role role = command.arguments.program->role;
  return role == kRead || role == kWrite || role == kSearch || role == kPatch ||
         IsOneOf(command.program, "echo printf");
}

// Whether all that the call does is read or edit the file at `path`.
bool OnlyTouches(std::string_view path, Anatomy& anatomy) {
  bool touches = false;
  for (const auto& [command, target] : anatomy.Units()) {
    if (target == nullptr) {
      if (command == nullptr || !(command->is_wrapper || command->program == "cd")) return false;
    } else if (!target->known || PathOf(*target) != path ||
               (command != nullptr && !OnlyHandlesFiles(*command))) {
      return false;
    }
    touches = touches || target != nullptr;
  }
  return touches;
}

Outcome JudgeByLayer(Trial& trial, const Layer& layer) {
  // A repository must not be able to make the hook wait on a pipe or a device.
  if (layer.file.status && !S_ISREG(layer.file.status->st_mode)) {
    return {.fault = InvalidRules(layer, {"it is not a regular file"})};
  }
  return trial.JudgeBy(layer);
}

}  // namespace

std::string UserRulesPath() {
  const std::string folder = UserFolder("XDG_CONFIG_HOME", ".config");
  return folder.empty() ? "" : Concat({folder, "/", kRulesName});
}

std::string ProjectRulesPath(std::string_view project) {
  return Concat({project == "/" ? "" : project, "/", kProjectFolder, "/", kRulesName});
}

std::vector<Layer> FindLayers(Places& places) {
  std::vector<Layer> layers;
  layers.reserve(places.Projects().size() + 1);
  Layer& user = layers.emplace_back(Layer{{UserRulesPath(), ImpliedPacks::kDefault}});
  if (user.file.path.empty() || !IsPresent(user.file)) user.file.path.clear();
  for (const std::string_view project : places.Projects()) {
    Layer layer{{ProjectRulesPath(project)}, Authority::kProject, project};
    if (IsPresent(layer.file)) layers.push_back(std::move(layer));
  }
  return layers;
}

Outcome JudgeByPolicy(Trial& trial, const char* rules) {
  if (const std::string& flaw = trial.call().flaw; !flaw.empty()) {
    return {.fault =
                Error{Concat({"cannot judge the event, which is ", flaw,
                              ". Check that the hook is wired to the harness's pre-tool event."})}};
  }
  if (rules != nullptr) return trial.JudgeBy({{rules}});
  Outcome strictest;
  for (const Layer& layer : FindLayers(trial.places())) {
    Outcome outcome = JudgeByLayer(trial, layer);
    if (outcome.fault && layer.authority == Authority::kProject &&
        OnlyTouches(layer.file.path, trial.anatomy()))
      continue;
    if (!strictest.fault) strictest.fault = std::move(outcome.fault);
    const int excess = Strictness(outcome.answer.action) - Strictness(strictest.answer.action);
    if (excess > 0 || (excess == 0 && !strictest.answer.has_rule))
      strictest.answer = std::move(outcome.answer);
    if (strictest.answer.action == Action::Type::kDeny) break;
  }
  return strictest;
}

}  // namespace hookgate
