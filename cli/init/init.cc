#include "cli/init/init.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.h"
#include "cli/init/survey.h"
#include "cli/policy.h"
#include "gate/layers.h"

namespace hookgate {
namespace {

namespace fs = std::filesystem;

// The nearest folder with a repository or rules of its own, else this one.
fs::path ProjectRoot(const fs::path& here) {
  for (fs::path folder = here; folder != folder.root_path(); folder = folder.parent_path()) {
    if (folder == Variable("HOME")) break;
    if (fs::exists(folder / ".git") || fs::exists(folder / kProjectFolder)) return folder;
  }
  return here;
}

std::optional<Error> Create(const fs::path& path, const std::vector<Recommendation>& packs) {
  std::string names;
  for (const Recommendation& pack : packs)
    Append(names, {names.empty() ? "\"" : ", \"", pack.pack, "\""});
  mkdir(path.parent_path().c_str(), 0777);
  const File file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666));
  if (file &&
      WriteAll(file.get(), Concat({"{\n  \"packs\": [", names, "],\n  \"rules\": []\n}\n"})))
    return {};
  const Error error{Concat({"cannot write ", path.string(), ": ", SystemError().message})};
  if (file) unlink(path.c_str());
  return error;
}

}  // namespace

Result<Report> Init() {
  const fs::path root = ProjectRoot(fs::current_path());
  const std::string path = ProjectRulesPath(root.string());
  const std::vector<Recommendation> packs = Survey(root);
  const bool exists = fs::exists(fs::symlink_status(path));
  if (!exists) {
    if (const std::optional<Error> error = Create(path, packs)) return *error;
  }
  Arena arena;
  const Result<Ruleset> ruleset = LoadLayer({{path}}, arena);
  if (!ruleset) return ruleset.error();

  Report report;
  report.data = {{"path", path}, {"written", !exists}, {"packs", Data::array()}};
  report.Line({"Recommended packs, besides git and filesystem, which are on by default:"});
  for (const auto& [pack, reason] : packs) {
    const bool is_on = std::count(ruleset->packs.begin(), ruleset->packs.end(), pack) > 0;
    report.Line({"  ", pack, is_on ? "" : " (not on)", ": ", reason});
    report.data["packs"].push_back({{"name", pack}, {"reason", reason}, {"on", is_on}});
  }
  report.Line({exists ? "Left unchanged, as it exists: " : "Wrote ", path});
  return report;
}

}  // namespace hookgate
