
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "cli/core/machine.h"
#include "cli/flags/verbs.h"
#include "cli/policy/layers.h"
#include "cli/policy/survey.h"
#include "os/edit/edit.h"
#include "os/file.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

std::string RulesText(const std::vector<Recommendation>& packs) {
  std::string names;
  for (const Recommendation& pack : packs)
    absl::StrAppend(&names, names.empty() ? "\"" : ", \"", pack.pack, "\"");
  return absl::StrCat("{\n  \"packs\": [", names, "],\n  \"rules\": []\n}\n");
}

Result<Report> Init() {
  const fs::path root = ThisMachine().project;
  const std::string path = ProjectRulesPath(root.string());
  const std::vector<Recommendation> packs = Survey(root);
  const bool exists = fs::exists(fs::symlink_status(path));
  if (!exists) {
    const Edit creation{path, {}, RulesText(packs)};
    RETURN_IF_ERROR(ApplyEdits({&creation, 1}));
  }
  Arena arena;
  const Result<Ruleset> ruleset = LoadLayer({{path}}, arena);
  if (!ruleset) return ruleset.error();

  Report report;
  report.data = {{"path", path}, {"written", !exists}, {"packs", Data::array()}};
  report.Line({"Recommended packs, besides those that are on by default:"});
  for (const auto& [pack, reason] : packs) {
    const bool is_on = std::count(ruleset->packs.begin(), ruleset->packs.end(), pack) > 0;
    report.Line({"  ", pack, is_on ? "" : " (not on)", ": ", reason});
    report.data["packs"].push_back({{"name", pack}, {"reason", reason}, {"on", is_on}});
  }
  report.Line({exists ? "Left unchanged, as it exists: " : "Wrote ", path});
  const std::string users = UserRulesPath();
  const bool is_saving = HasAction({{TrustedLayer()}}, Action::Type::kCheckpoint);
  const std::string offer = is_saving ? ""
                                      : absl::StrCat("hookgate packs --enable undo-all --user",
                                                     Exists(users) ? " --apply" : "");
  if (!is_saving)
    report.Line(
        {"To let agents revert files after a checkpoint, in place of a denial, run: ", offer});
  report.data["offer"] = TextOrNull(offer);
  return report;
}

}  // namespace

void AddInitVerb(Verbs& verbs) {
  verbs.Add("init", "Recommend packs for this project, and write .hookgate/rules.json", Init);
}

}  // namespace hookgate
