#include "hook/trial.h"

#include "base/text.h"
#include "rules/image/compile.h"

namespace hookgate {
namespace {

// A test must not run with a stub that is silently off, so this does not wait for a match.
std::optional<Error> FindInexpressible(const Image& image, const Shape& shape) {
  for (const RewriteNeed& need : image.root().rewrite_needs) {
    if (need.harness != shape.id) continue;
    return Error{Concat({DescribeRule(need.rule_index, ""), ": ", shape.id, " cannot express `",
                         NameOf(need.action), "`; use `deny`, or leave ", shape.id,
                         " out with the rule's `harness` key"})};
  }
  return {};
}

std::optional<Error> FindExcess(shell::Ending ending) {
  if (ending == shell::Ending::kTooDeep)
    return Error{"the command nests deeper than the limit of 64 levels; simplify it"};
  if (ending == shell::Ending::kTooLong) {
    return Error{
        "the command is past the limit of 500,000 words, or expands to too much text; split it"};
  }
  return {};
}

}  // namespace

Error InvalidRules(const Layer& layer, const Error& cause) {
  return {Concat({layer.authority == Authority::kTest ? "invalid mock" : "invalid", " rules file `",
                  layer.file.path, "`: ", cause.message,
                  ". Fix the file; `hookgate compile FILE` checks it."})};
}

Outcome Trial::JudgeBy(const Layer& layer, const Observer& observer) {
  anatomy_.AnchorAt([this, &layer] {
    return layer.project.empty() ? places_.Roots() : std::vector{layer.project};
  });
  Outcome outcome;
  const ImageUse use = UseImage(layer.file, cache_, [&](Image& image) {
    outcome = {};
    if (layer.authority == Authority::kTest) {
      if (const std::optional<Error> error = FindInexpressible(image, *call().shape))
        outcome.fault = InvalidRules(layer, *error);
      if (outcome.fault) return;
    }
    const Decision decision = Judge(image, anatomy_);
    if (image.damaged()) return;
    outcome = {AnswerFor(decision, anatomy_, layer.authority), FindExcess(decision.ending)};
    if (observer) observer(decision);
  });
  if (use.error) return {.fault = InvalidRules(layer, *use.error)};
  return outcome;
}

}  // namespace hookgate
