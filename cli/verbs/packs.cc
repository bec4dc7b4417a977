
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>

#include "cli/core/machine.h"
#include "cli/edit/preview.h"
#include "cli/flags/verbs.h"
#include "cli/policy/layers.h"
#include "cli/policy/switching.h"
#include "hook/layers.h"
#include "rules/load.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

struct PacksOptions {
  std::vector<std::string> names;
  std::vector<std::string> enabled;
  std::vector<std::string> disabled;
  bool user = false;
  bool apply = false;
};

// A new file is written at once, as `init` does.
Result<Report> Switch(const PacksOptions& options) {
  if (options.enabled.empty() && options.disabled.empty())
    return Error{"--user and --apply need --enable or --disable"};
  const std::string path = options.user ? UserRulesPath() : ProjectRulesPath(ThisMachine().project);
  if (path.empty()) return Error{WarningOfNoHome()};
  const Result<Edit> edit =
      SwitchPacks(path, options.user ? ImpliedPacks::kDefault : ImpliedPacks::kNone,
                  options.enabled, options.disabled);
  if (!edit) return edit.error();
  const bool is_applied = options.apply || !edit->before;
  if (is_applied && edit->changes()) RETURN_IF_ERROR(ApplyEdits({&*edit, 1}));
  Report report{.data = {{"applied", is_applied}}};
  report.data["file"] = ReportEdit("", *edit, is_applied, report);
  if (!is_applied && edit->changes()) report.Line({"Nothing is changed yet. Add --apply."});
  if (is_applied && !options.enabled.empty() &&
      HasAction({{Layer{{path}}}}, Action::Type::kApprove))
    report.Line({options.user ? "`hookgate doctor` says which harnesses take an approval."
                              : "A project's file cannot approve. Add --user for that."});
  if (!options.user && !options.disabled.empty())
    report.Line(
        {"A pack that is on by default or in the user's file stays on. Add --user to turn it off "
         "there."});
  return report;
}

Result<Report> ListPacks(const std::vector<std::string>& names) {
  Arena arena;
  Report report;
  report.data["packs"] = Data::array();
  const std::vector<std::string> in_force = PacksInForce(ChooseLayers({}, arena));
  for (const std::string_view pack : PackNames()) {
    if (!names.empty() && std::count(names.begin(), names.end(), pack) == 0) continue;
    const Result<Ruleset> ruleset = LoadPack(pack, arena);
    if (!ruleset) return ruleset.error();
    const bool is_default =
        std::count(std::begin(kDefaultPacks), std::end(kDefaultPacks), pack) > 0;
    const bool is_on = std::ranges::count(in_force, pack) > 0;
    report.Line({absl::StrFormat("%-16s%-5s%-9s%s", pack, is_on ? "on" : "off",
                                 is_default ? "default" : "", ruleset->description)});
    Data rules = Data::array();
    for (const Rule& rule : ruleset->rules) {
      const std::string_view message = rule.action.message.value_or("");
      rules.push_back(
          {{"id", rule.id}, {"action", NameOf(rule.action.type)}, {"message", message}});
      if (names.empty()) continue;
      report.Line({"  ", rule.id, ", as in: ", rule.examples.at(0).text});
      if (!message.empty()) report.Line({"      ", message});
    }
    report.data["packs"].push_back({{"name", pack},
                                    {"on", is_on},
                                    {"default", is_default},
                                    {"description", ruleset->description},
                                    {"rules", rules}});
  }
  if (names.empty())
    report.text +=
        "\n`hookgate packs NAME` lists a pack's rules. `hookgate packs --enable NAME [--user]` "
        "turns it on.\n";
  return report;
}

}  // namespace

void AddPacksVerb(Verbs& verbs) {
  auto& options = verbs.Keep<PacksOptions>();
  CLI::App& verb = verbs.Add("packs", "List the built-in packs, or turn them on and off", [&] {
    const bool switches =
        !options.enabled.empty() || !options.disabled.empty() || options.user || options.apply;
    return switches ? Switch(options) : ListPacks(options.names);
  });
  const CLI::Validator is_pack = OneOf(PackNames(), std::identity());
  const CLI::Validator is_any_pack(
      [is_pack](std::string& name) {
        return Contains(name, "/") || name == kDefaultPacksName ? "" : is_pack(name);
      },
      is_pack.get_description());
  CLI::Option* names =
      verb.add_option("NAME", options.names, "Packs whose rules to show")->check(is_pack);
  AddRepeatable(verb, "--enable", options.enabled,
                "Turn this pack, `default` or a SOURCE/PACK on in the project's rules")
      ->check(is_any_pack)
      ->excludes(names);
  AddRepeatable(verb, "--disable", options.disabled, "Turn this pack off there")
      ->check(is_any_pack)
      ->excludes(names);
  verb.add_flag("--user", options.user, "Edit your own rules, which cover every project");
  verb.add_flag("--apply", options.apply,
                "Change a file that exists, and not only show the change");
}

}  // namespace hookgate
