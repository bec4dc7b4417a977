#include "cli/attach/attach.h"

#include <filesystem>
#include "base/path.h"
#include "base/text.h"
#include "cli/attach/state.h"
#include "cli/attach/summary.h"
#include "cli/edit/preview.h"
#include "cli/inputs.h"
#include "cli/machine.h"
#include "gate/layers.h"

namespace hookgate {
namespace {

using State = Attachment::State;

Result<std::optional<std::string>> BodyFor(const AttachOptions& options,
                                           const std::string& project) {
  using Body = std::optional<std::string>;
  if (options.block.empty()) {
    const std::string rules = ProjectRulesPath(project);
    const bool has_rules = std::filesystem::exists(rules);
    const Result<std::string> summary =
        has_rules ? SummarizeRules(rules)
                  : Error{"there is no " + rules + " to summarize; `hookgate init` writes one"};
    if (summary) return Body(*summary);
    return options.reset || options.repair ? Result(Body()) : summary.error();
  }
  if (!IsBlockName(options.block))
    return Error{
        "a block's name is up to 64 letters, digits and `_`, with `-` or `.` between them"};
  if (options.block == kSummaryBlock)
    return Error{"the block `agents` holds the rules; choose another name"};
  if (options.source.empty())
    return options.reset ? Result(Body()) : Error{"--block needs --from FILE, or --reset"};
  const Result<std::string> text = ReadTextOrStdin(options.source);
  if (!text) return text.error();
  if (const std::optional<Error> error = CheckBody(*text))
    return Error{Concat(
        {"cannot use ", options.source == "-" ? "stdin" : options.source, ": ", error->message})};
  return Body(*text);
}

// Sets the file's new content, or says why it must stay as it is.
std::string Revise(Attachment& at, const AttachOptions& options, std::string_view name,
                   const std::optional<std::string>& body) {
  Edit& file = at.file;
  if (at.state == State::kCorrupt) return at.corruption + ". Mend or remove the markers by hand.";
  if (options.repair) {
    if (at.state == State::kLegacy) file.after = WithMarkers(*file.before, at.bare_summary, name);
  } else if (at.state == State::kLegacy) {
    return "the summary is there without its markers. `hookgate attach --repair --apply` restores "
           "them.";
  } else if (options.reset) {
    if (const Block* block = at.outline.Find(name)) file.after = WithoutBlock(*file.before, *block);
  } else if (at.state == State::kUnrecognized && at.outline.open_fence != 0) {
    return "line " + std::to_string(at.outline.open_fence) +
           ": a code fence that is never closed would hold the block. Close it.";
  } else {
    file.after = WithBlock(file.before, at.outline, name, *body);
  }
  return "";
}

// A harness's own file is made if it is absent. It goes again, if unchanged, when AGENTS.md does.
std::vector<Edit> PlanPointers(const Machine& machine, const Edit& agents, bool adds) {
  std::vector<Edit> edits;
  for (const Driver* driver : AllDrivers()) {
    if (driver->instructions_file.empty()) continue;
    const std::string path = AbsolutePath(machine.project, driver->instructions_file);
    Result<Edit> edit = OpenEdit(path);
    if (!edit || TargetOf(path) == TargetOf(agents.path)) continue;
    const std::string pointer = Concat(
        {"<!-- Written by `hookgate attach`. Shared instructions belong in AGENTS.md. -->\n\n",
         driver->imports_agents_file ? "@AGENTS.md\n" : "See AGENTS.md.\n"});
    if (agents.before && !agents.after && edit->before == pointer) {
      edit->after.reset();
    } else if (adds && !std::filesystem::is_symlink(path) && !edit->before &&
               IsDetected(*driver, machine)) {
      edit->after = pointer;
    }
    if (edit->changes()) edits.push_back(*edit);
  }
  return edits;
}

}  // namespace

Result<Report> Attach(const AttachOptions& options) {
  const Machine machine = ThisMachine();
  const std::string name = options.block.empty() ? std::string(kSummaryBlock) : options.block;
  const auto body = BodyFor(options, machine.project);
  if (!body) return body.error();
  const Result<File> lock =
      options.apply ? LockFolder(TargetOf(AgentsFileOf(machine.project)).parent_path()) : File();
  if (!lock) return lock.error();
  Result<Attachment> at = ReadAttachment(machine.project, name, *body);
  if (!at) return at.error();

  const std::string refusal = Revise(*at, options, name, *body);
  // Which harnesses are detected differs between machines, so `--check` looks at AGENTS.md alone.
  const bool adds_pointers = refusal.empty() && options.block.empty() && !options.reset &&
                             !options.repair && !options.check;
  std::vector<Edit> edits = PlanPointers(machine, at->file, adds_pointers);
  const std::vector<std::string> notes =
      adds_pointers ? FindUnreached(machine.project) : std::vector<std::string>();
  if (at->file.changes()) edits.insert(edits.begin(), at->file);
  if (options.apply) {
    if (const std::optional<Error> error = ApplyEdits(edits)) return *error;
  }

  Report report{.data = {{"path", at->file.path},
                         {"block", name},
                         {"state", at->state_name()},
                         {"problem", TextOrNull(refusal)},
                         {"changed", !edits.empty()},
                         {"applied", options.apply && refusal.empty()},
                         {"files", Data::array()},
                         {"notes", notes}},
                .ok = refusal.empty() && (!options.check || edits.empty())};
  report.Line({"AGENTS.md", options.block.empty() ? "" : ", block " + name,
               options.apply && at->file.changes() ? ": was " : ": ", at->state_name()});
  for (const Edit& edit : edits)
    report.data["files"].push_back(ReportEdit("", edit, options.apply, report));
  for (const std::string& note : notes) report.Line({note});
  if (!refusal.empty()) {
    report.Line({"Cannot write ", at->file.path, ": ", refusal});
  } else if (edits.empty() || !options.apply) {
    report.Line(
        {edits.empty() ? "Nothing to change." : "Nothing was written. Add --apply to write this."});
  }
  return report;
}

}  // namespace hookgate
