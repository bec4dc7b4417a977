#include "cli/run/script.h"

#include "base/path.h"
#include "base/text.h"
#include "hook/rules_file.h"
#include "rules/fields.h"

namespace hookgate {
namespace {

constexpr std::string_view kStepNames[] = {"shell", "read", "write", "say"};  // By Step::Type.

Step LoadStep(const Field& field, const std::string& directory, FieldReader& reader) {
  Step step;
  if (!reader.Object(field, "shell read write say content")) return step;
  size_t kinds = 0;
  for (size_t i = 0; i < std::size(kStepNames); ++i) {
    if (field[kStepNames[i]].json == nullptr) continue;
    step = {static_cast<Step::Type>(i), std::string(reader.NonEmptyString(field[kStepNames[i]]))};
    ++kinds;
  }
  if (kinds != 1) reader.Fail(field, "needs exactly one of `shell`, `read`, `write` and `say`");
  if (step.type == Step::Type::kRead || step.type == Step::Type::kWrite)
    step.subject = AbsolutePath(directory, step.subject);
  if (step.type == Step::Type::kWrite) {
    step.content = reader.String(field["content"]);
  } else if (field["content"].json != nullptr) {
    reader.Fail(field["content"], "is only for `write`");
  }
  return step;
}

Result<std::vector<Step>> LoadSteps(const std::string& path, const std::string& directory) {
  const Result<std::string> text = ReadUsersFile(path);
  if (!text) return text.error();
  Arena arena;
  const PaddedText padded = Pad(*text, arena);
  const Result<const Json*> json = ParseStrictJson(padded, arena);
  if (!json) return json.error();
  FieldReader reader(padded.text, arena);
  const Field file{*json};
  reader.Object(file, "steps");
  std::vector<Step> steps;
  for (const Field& item : reader.List(file["steps"])) {
    if (!steps.empty() && steps.back().type == Step::Type::kSay)
      reader.Fail(item, "follows a `say`, which ends the run");
    steps.push_back(LoadStep(item, directory, reader));
  }
  if (const auto& error = reader.error()) return *error;
  return steps;
}

}  // namespace

Result<std::vector<Step>> LoadScript(const std::string& path, const std::string& directory) {
  Result<std::vector<Step>> steps = LoadSteps(path, directory);
  if (!steps) return Error{Concat({"invalid script `", path, "`: ", steps.error().message})};
  return steps;
}

}  // namespace hookgate
