#include "cli/packs/packs.h"

#include <algorithm>

#include "base/text.h"
#include "rules/load.h"
#include "rules/packs.h"

namespace hookgate {

Result<Report> ListPacks(const std::vector<std::string>& names) {
  constexpr size_t kNameWidth = 16;
  Arena arena;
  Report report;
  report.data["packs"] = Data::array();
  for (const Pack& pack : BuiltInPacks()) {
    if (!names.empty() && std::count(names.begin(), names.end(), pack.name) == 0) continue;
    const Result<Ruleset> ruleset = LoadRuleset(pack.text, ImpliedPacks::kNone, arena);
    if (!ruleset) return ruleset.error();
    const bool is_default =
        std::count(std::begin(kDefaultPacks), std::end(kDefaultPacks), pack.name) > 0;
    report.Line({pack.name, std::string(kNameWidth - pack.name.size(), ' '),
                 is_default ? "default  " : "opt-in   ", ruleset->description});
    Data rules = Data::array();
    for (const Rule& rule : ruleset->rules) {
      const std::string_view message = rule.action.message.value_or("");
      rules.push_back(
          {{"id", rule.id}, {"action", NameOf(rule.action.type)}, {"message", message}});
      if (names.empty()) continue;
      report.Line({"  ", rule.id, ", as in: ", rule.examples.at(0).text});
      report.Line({"      ", message});
    }
    report.data["packs"].push_back({{"name", pack.name},
                                    {"default", is_default},
                                    {"description", ruleset->description},
                                    {"rules", rules}});
  }
  if (names.empty())
    report.text +=
        "\n`hookgate packs NAME` lists a pack's rules. A rules file turns packs on with \"packs\": "
        "[...].\n";
  return report;
}

}  // namespace hookgate
