#include "cli/instructions/parts.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>
#include "base/text.h"
#include "cli/instructions/blackboard.h"
#include "cli/instructions/brief.h"
#include "cli/instructions/discipline.h"
#include "cli/instructions/front_matter.h"
#include "cli/policy/survey.h"

namespace hookgate {
namespace {

bool ReadPartName(std::string_view block, std::string& part, std::string& choice) {
  static const RE2 discipline(
      absl::StrCat(R"(agents\.(discipline)(?:\.()", absl::StrJoin(kProjectTypes, "|"), "))?"));
  static const RE2 blackboard(R"(agents\.(blackboard)(?:\.(\d{1,4}))?)");
  return RE2::FullMatch(block, discipline, &part, &choice) ||
         RE2::FullMatch(block, blackboard, &part, &choice);
}

Error InAgentsFile(const Edit& file, const Error& cause) {
  return {absl::StrCat("cannot edit ", file.path, ": ", cause.message)};
}

Result<std::string> BodyOfPart(const std::string& project, std::string_view part,
                               const std::string& choice) {
  constexpr size_t kUsualCompletions = 3;
  if (part == "discipline") return DisciplineFor(project, choice);
  size_t last = 0;
  return BlackboardFor(project, absl::SimpleAtoi(choice, &last) ? last : kUsualCompletions);
}

Status ReviseBlockPart(const std::string& project, std::string_view part, const std::string& choice,
                       bool removes, Edit& file) {
  Result<Outline> outline = ReadOutline(file.after.value_or(""));
  if (!outline) return InAgentsFile(file, outline.error());
  const std::string name = absl::StrCat("agents.", part, choice.empty() ? "" : ".", choice);
  for (Block& block : outline->blocks) {
    std::string found;
    std::string earlier;
    if (!ReadPartName(block.name, found, earlier) || found != part) continue;
    if (outline->Find(name) != nullptr && block.name != name)
      return InAgentsFile(file, {absl::StrCat("it has two blocks of the ", part, "; remove one")});
    block.name = name;
  }
  const Block* present = outline->Find(name);
  if (removes) {
    if (present != nullptr) file.after = WithoutBlock(*file.after, *present);
    return {};
  }
  if (present == nullptr && outline->open_fence != 0)
    return InAgentsFile(file, OpenFenceError(*outline));
  const Result<std::string> body = BodyOfPart(project, part, choice);
  if (!body) return body.error();
  file.after = WithBlock(file.after, *outline, name, *body);
  return {};
}

Status ReviseFrontMatter(const std::string& project, bool removes, Edit& file) {
  if (removes) {
    const auto without = file.after ? WithoutFrontMatter(*file.after) : file.after;
    if (!without) return InAgentsFile(file, without.error());
    file.after = *without;
    return {};
  }
  const Result<Data> detection = DetectProject(project);
  if (!detection) return detection.error();
  const Result<std::string> with = WithFrontMatter(file.after, *detection);
  if (!with) return InAgentsFile(file, with.error());
  file.after = *with;
  return {};
}

}  // namespace

bool IsNameOfPart(std::string_view block) {
  std::string part;
  std::string choice;
  return ReadPartName(block, part, choice);
}

Parts PartsIn(std::string_view text) {
  const Result<Outline> outline = ReadOutline(text);
  if (!outline) return {};
  Parts parts{KeepsFrontMatter(text)};
  for (const Block& block : outline->blocks) {
    std::string part;
    std::string choice;
    if (ReadPartName(block.name, part, choice))
      (part == "discipline" ? parts.discipline : parts.blackboard) = choice;
  }
  return parts;
}

Result<std::vector<PartState>> ReviseParts(const std::string& project, const Parts& parts,
                                           bool removes, Edit& file) {
  using enum Attachment::State;
  const Parts present = PartsIn(file.before.value_or(""));
  std::vector<PartState> states;
  std::optional<std::string> last = file.after;
  const auto note = [&](std::string_view name, bool is_there) {
    states.push_back({name, !file.before         ? kMissing
                            : !is_there          ? kUnrecognized
                            : last == file.after ? kCurrent
                                                 : kStale});
    last = file.after;
  };
  if (parts.front_matter) {
    RETURN_IF_ERROR(ReviseFrontMatter(project, removes, file));
    note("front-matter", present.front_matter);
  }
  for (const auto& [name, member] :
       {std::pair("discipline", &Parts::discipline), {"blackboard", &Parts::blackboard}}) {
    const std::optional<std::string>& choice = parts.*member;
    if (!choice) continue;
    RETURN_IF_ERROR(ReviseBlockPart(project, name, *choice, removes, file));
    note(name, (present.*member).has_value());
  }
  return states;
}

Status SettleIntent(const std::string& project, Edit& file) {
  if (!file.after || !file.changes()) return {};
  const Result<std::string> intent = IntentOf(project);
  if (file.before) {
    if (intent && !intent->empty() && *file.after == *intent) file.after.reset();
    return {};
  }
  if (!intent) return intent.error();
  file.after->insert(ReadFrontMatter(*file.after).OrAbort().end, *intent);
  return {};
}

}  // namespace hookgate
