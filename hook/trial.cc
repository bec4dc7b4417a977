#include "hook/trial.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "rules/image/compile.h"

namespace hookgate {
namespace {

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

std::optional<Error> FindInexpressible(const Image& image, const Shape& shape, const Layer& layer) {
  const bool is_test = layer.authority == Authority::kTest;
  for (const Need& need : image.root().needs) {
    const auto error = [&](std::initializer_list<std::string_view> problem) {
      return Error{Concat({DescribeRule(need.rule_index, ""), ": ", Concat(problem)})};
    };
    const bool is_stub = need.action == Action::Type::kStub;
    if (need.harness.empty() && !is_test)
      return error({"only `mock` has the action `", NameOf(need.action), "`"});
    if (need.action == Action::Type::kSequence && layer.log == nullptr)
      return error({"a `sequence` is counted in the spy log, so it needs --spy-file"});
    if (is_test && need.harness == shape.id && !(is_stub && layer.stubs_as_deny)) {
      return error({shape.id, " cannot express `", NameOf(need.action), "`; use ",
                    is_stub ? "--stub-as-deny" : "`deny`", ", or leave ", shape.id,
                    " out with the rule's `harness` key"});
    }
  }
  return {};
}

Error InvalidRules(const Layer& layer, const Error& cause) {
  return {Concat({layer.authority == Authority::kTest ? "invalid mock" : "invalid", " rules file `",
                  layer.file.path, "`: ", cause.message,
                  ". Fix the file; `hookgate compile FILE` checks it."})};
}

Result<std::string> LocateFixture(const Layer& layer, std::string_view fixture) {
  const std::string path =
      AbsolutePath(ParentPath(AbsolutePath(WorkingDirectory(), layer.file.path)), fixture);
  if (access(path.c_str(), R_OK) == 0) return path;
  return InvalidRules(layer,
                      {Concat({"cannot read the fixture ", path, ": ", SystemError().message})});
}

Outcome Trial::CarryOut(Decision& decision, const Layer& layer) {
  if (call().is_result) return {AnswerForResult(decision, call())};
  Outcome outcome{.fault = FindExcess(decision.ending)};
  if (decision.hits.empty() && decision.ending == shell::Ending::kComplete) return outcome;
  const auto or_fault = [&outcome](auto result) {
    if (!result) outcome.fault = result.error();
    return *result;
  };
  if (!call().is_repeat)
    outcome.steps =
        TakeSteps(decision, [&](int32_t rule) { return or_fault(layer.log->CountOf(rule)); });
  const auto locate = [&](std::string_view fixture) {
    return or_fault(LocateFixture(layer, fixture));
  };
  const auto read = [&](std::string_view fixture) {
    const std::string path = locate(fixture);
    return path.empty() ? "" : or_fault(ReadUsersFile(path));
  };
  outcome.answer =
      AnswerFor(decision, anatomy_, {layer.authority, layer.stubs_as_deny, locate, read});
  return outcome;
}

Outcome Trial::JudgeBy(const Layer& layer, const Observer& observer) {
  anatomy_.AnchorAt([this, &layer] {
    return layer.project.empty() ? places_.Roots() : std::vector{layer.project};
  });
  Outcome outcome;
  const ImageUse use = UseImage(layer.file, cache_, [&](Image& image) {
    outcome = {};
    if (const std::optional<Error> error = FindInexpressible(image, *call().shape, layer)) {
      outcome.fault = InvalidRules(layer, *error);
      return;
    }
    Decision decision = Judge(image, anatomy_);
    if (image.damaged()) return;
    outcome = CarryOut(decision, layer);
    if (observer) observer(decision);
  });
  if (use.error) return {.fault = InvalidRules(layer, *use.error)};
  return outcome;
}

}  // namespace hookgate
