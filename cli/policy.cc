#include "cli/policy.h"

#include <filesystem>

#include "gate/layers.h"

namespace hookgate {

std::vector<Layer> ChooseLayers(const std::vector<std::string>& paths, Arena& arena) {
  if (paths.empty()) {
    Places places({.shape = AllShapes().front()}, arena);
    return FindLayers(places);
  }
  std::vector<Layer> layers;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const bool is_users = std::filesystem::equivalent(path, UserRulesPath(), ignored);
    layers.push_back({{path, is_users ? ImpliedPacks::kDefault : ImpliedPacks::kNone}});
  }
  return layers;
}

std::string_view NameOf(const Layer& layer) {
  return layer.file.path.empty() ? std::string_view("the default packs") : layer.file.path;
}

Result<Ruleset> LoadLayer(const Layer& layer, Arena& arena) {
  const Result<std::string> text = ReadRulesText(layer.file);
  if (!text) return InvalidRules(layer, text.error());
  Result<Ruleset> ruleset = LoadRuleset(*text, layer.file.implied, arena);
  if (!ruleset) return InvalidRules(layer, ruleset.error());
  for (const Rule& rule : ruleset->rules) {
    for (const Action& step : StepsOf(rule.action)) {
      if (step.fixture.empty()) continue;
      if (const Result<std::string> path = LocateFixture(layer, step.fixture); !path)
        return path.error();
    }
  }
  return ruleset;
}

Result<CompiledLayer> CompileLayer(const Layer& layer, Arena& arena) {
  Result<Ruleset> ruleset = LoadLayer(layer, arena);
  if (!ruleset) return ruleset.error();
  Result<CompiledImage> image = CompileImage(*ruleset);
  if (!image) return InvalidRules(layer, image.error());
  return CompiledLayer{std::move(*ruleset), std::move(image->bytes)};
}

}  // namespace hookgate
