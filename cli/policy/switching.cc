#include "cli/policy/switching.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "cli/core/report.h"
#include "cli/edit/json_text.h"
#include "hook/rules_file.h"
#include "rules/packs.h"

namespace hookgate {

namespace {

// As the file has them, so with `default` not spelled out.
std::vector<std::string_view> WrittenPacks(const Json* list, ImpliedPacks implied, Arena& arena) {
  std::vector<std::string_view> packs;
  if (list != nullptr && list->is_string()) return {list->Text(arena)};
  if (list == nullptr || !list->is_array()) {
    if (implied == ImpliedPacks::kDefault) packs.push_back(kDefaultPacksName);
    return packs;
  }
  for (const Json& item : *list) packs.push_back(item.Text(arena));
  return packs;
}

}  // namespace

Result<Edit> SwitchPacks(const std::string& path, ImpliedPacks implied,
                         const std::vector<std::string>& enabled,
                         const std::vector<std::string>& disabled) {
  Result<Edit> edit = OpenEdit(path);
  if (!edit) return edit;
  const std::string text = edit->before.value_or("{\n  \"rules\": []\n}\n");
  Arena arena;
  const Result<Ruleset> ruleset = LoadRuleset(text, implied, arena, BesideOf({path}));
  const Result<JsonText> json = ruleset ? JsonText::Parse(text) : ruleset.error();
  if (!json) return Error{absl::StrCat("invalid rules file `", path, "`: ", json.error().message)};

  const Json* list = json->root()->Find("packs");
  const std::vector<std::string_view> before = WrittenPacks(list, implied, arena);
  const auto is_disabled = [&](std::string_view name) {
    return std::ranges::count(disabled, name) > 0;
  };
  std::vector<std::string_view> packs = before;
  for (const std::string& name : enabled) {
    if (is_disabled(name))
      return Error{absl::StrCat("`", name, "` cannot be both enabled and disabled")};
    if (std::ranges::count(packs, name) + std::ranges::count(ruleset->packs, name) == 0)
      packs.emplace_back(name);
  }
  // To leave one of the default packs out, the file has to name the others.
  const auto all = std::ranges::find(packs, kDefaultPacksName);
  if (all != packs.end() && !is_disabled(kDefaultPacksName) &&
      std::ranges::any_of(kDefaultPacks, is_disabled))
    packs.insert(packs.erase(all), std::begin(kDefaultPacks), std::end(kDefaultPacks));
  std::erase_if(packs, is_disabled);
  if (packs == before) return edit;
  edit->after = list != nullptr ? json->Replace(*list, Dump(packs))
                                : json->Insert(*json->root(), Dump({{"packs", packs}}));
  RETURN_IF_ERROR(LoadRuleset(*edit->after, implied, arena, BesideOf({path})));
  return edit;
}

}  // namespace hookgate
