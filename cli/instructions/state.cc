#include "cli/instructions/state.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "cli/core/inputs.h"
#include "cli/instructions/summary.h"
#include "drivers/driver.h"

namespace hookgate {

std::string_view Attachment::state_name() const { return NameOf(state); }

std::string_view NameOf(Attachment::State state) {
  constexpr std::string_view kNames[] = {"current",      "stale",  "missing",
                                         "unrecognized", "legacy", "corrupt"};
  return kNames[static_cast<size_t>(state)];
}

std::string AgentsFileOf(const std::string& project) { return AbsolutePath(project, "AGENTS.md"); }

Result<Attachment> ReadAttachment(const std::string& project, std::string_view name,
                                  const std::optional<std::string>& body) {
  using enum Attachment::State;
  const Result<Edit> file = OpenEdit(AgentsFileOf(project));
  if (!file) return file.error();
  if (!file->before) return Attachment{kMissing, *file};
  const std::string& text = *file->before;
  RETURN_IF_ERROR(RefuseUtf16(text, file->path));
  const Result<Outline> outline = ReadOutline(text);
  if (!outline) return Attachment{kCorrupt, *file, {}, outline.error().message};
  if (outline->Find(name) != nullptr)
    return Attachment{body && WithBlock(text, *outline, name, *body) == text ? kCurrent : kStale,
                      *file, *outline};
  const std::optional<LineSpan> bare =
      name == kSummaryBlock ? FindBareSummary(text, *outline) : std::nullopt;
  return Attachment{bare ? kLegacy : kUnrecognized, *file, *outline, "", bare.value_or(LineSpan())};
}

std::vector<std::string> FindUnreached(const std::string& project) {
  std::vector<std::string> notes;
  for (const Driver* driver : AllDrivers()) {
    if (driver->instructions.file.empty() || !driver->instructions.imports_agents_file) continue;
    const std::string path = AbsolutePath(project, driver->instructions.file);
    const std::optional<std::string> text = ReadIfPossible(path);
    if (!text || TargetOf(path) == TargetOf(AgentsFileOf(project)) ||
        absl::StrContains(*text, "@AGENTS.md") || absl::StrContains(*text, "@./AGENTS.md"))
      continue;
    notes.push_back(
        absl::StrCat(driver->shape.id, " reads ", driver->instructions.file,
                     ", not AGENTS.md. For it to see the rules, add the line `@AGENTS.md` there."));
  }
  return notes;
}

}  // namespace hookgate
