

#include "cli/flags/verbs.h"
#include "cli/policy/explanation.h"
#include "harness_shapes/made_up_call.h"
#include "harness_shapes/read_call.h"
#include "hook/input.h"
#include "os/environment.h"
#include "os/streams.h"

namespace hookgate {
namespace {

struct ExplainOptions {
  std::optional<std::string> command;  // Without one, an event is read from stdin.
  std::string harness{AllShapes().front()->id};
  std::string rules;  // Empty for the layers.
};

Result<ToolCall> CallToExplain(const ExplainOptions& options, Arena& arena) {
  const Shape& shape = *FindShape(options.harness);
  if (options.command) {
    std::optional<ToolCall> call =
        MakeUpCall(shape, Kind::kShell, *options.command, WorkingDirectory(), arena);
    if (!call) return Error{options.harness + " has no shell tool"};
    return std::move(*call);
  }
  if (IsTerminal(Stream::kStdin)) return Error{"give a command in quotes, or an event on stdin"};
  const Result<PaddedText> event = ReadEvent(arena);
  if (!event) return event.error();
  return ReadCall(shape, *event, arena);
}

Result<Report> Explain(const ExplainOptions& options) {
  Arena arena;
  const Result<ToolCall> call = CallToExplain(options, arena);
  if (!call) return call.error();
  return ExplainCall(*call, options.rules, arena);
}

}  // namespace

void AddExplainVerb(Verbs& verbs) {
  auto& options = verbs.Keep<ExplainOptions>();
  CLI::App& explain = verbs.Add("explain", "Show how gate judges a command, or an event on stdin",
                                [&] { return Explain(options); });
  explain.add_option("COMMAND", options.command, "Shell text, in quotes. It is never run.");
  AddText(explain, "--rules", options.rules, "Judge by this file alone");
  explain.add_option("--harness", options.harness, "Whose event it is")
      ->check(OneOf(AllShapes(), &Shape::id))
      ->capture_default_str();
}

}  // namespace hookgate
