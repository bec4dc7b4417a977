

#include "cli/flags/verbs.h"
#include "cli/policy/explanation.h"
#include "harness_shapes/read_call.h"
#include "harness_shapes/sample_event.h"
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

Result<PaddedText> EventFor(const ExplainOptions& options, const Shape& shape, Arena& arena) {
  if (options.command)
    return Pad(SampleEvent(shape, Kind::kShell, *options.command, WorkingDirectory()).value_or(""),
               arena);
  if (IsTerminal(Stream::kStdin)) return Error{"give a command in quotes, or an event on stdin"};
  return ReadEvent(arena);
}

Result<Report> Explain(const ExplainOptions& options) {
  Arena arena;
  const Shape& shape = *FindShape(options.harness);
  const Result<PaddedText> event = EventFor(options, shape, arena);
  if (!event) return event.error();
  return ExplainCall(ReadCall(shape, *event, arena), options.rules, arena);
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
