#include "hook/verdict.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/read_call.h"
#include "hook/forgery.h"
#include "rules/approval.h"
#include "rules/image/compile.h"
#include "rules/reach.h"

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

bool OnlyHandlesFiles(const shell::Command& command) {
  using enum shell::Role;
  const shell::Program& program = *command.arguments.program;
  return IsAnyOf(program.role, kRead, kConvert, kWrite, kOverwrite, kDelete, kPatch) ||
         IsAnyOf(program.prints, shell::Prints::kArguments, shell::Prints::kFormatted);
}

// Whether all that the call does is read or edit the file at `path`.
bool OnlyTouches(std::string_view path, ParsedCall& parsed) {
  bool touches = false;
  for (const auto& [command, target] : parsed.Units()) {
    if (target == nullptr) {
      if (command == nullptr ||
          !(command->is_wrapper || command->arguments.program->builtin == shell::Builtin::kCd))
        return false;
    } else if (!target->known || PathOf(*target) != path ||
               (command != nullptr && !OnlyHandlesFiles(*command))) {
      return false;
    }
    touches = touches || target != nullptr;
  }
  return touches;
}

Outcome CarryOut(Decision& decision, const Layer& layer, ParsedCall& parsed) {
  const ToolCall& call = parsed.call();
  if (call.is_result) return {AnswerForResult(decision, call)};
  Outcome outcome{.fault = FindExcess(decision.ending)};
  if (decision.hits.empty() && decision.ending == shell::Ending::kComplete) return outcome;
  const auto or_fault = [&outcome](auto result) {
    if (!result) outcome.fault = result.error();
    return std::move(result).Or({});
  };
  if (!call.is_repeat)
    outcome.steps =
        TakeSteps(decision, [&](const Rule& rule) { return or_fault(layer.count_calls(rule)); });
  const auto locate = [&](std::string_view fixture) {
    return or_fault(LocateFixture(layer, fixture));
  };
  const auto read = [&](std::string_view fixture) {
    const std::string path = locate(fixture);
    return path.empty() ? "" : or_fault(ReadUsersFile(path));
  };
  const auto keep = [&](std::string_view text) {
    Result<std::string> path = Cache().KeepText(text);
    if (!path)
      path =
          Error{"a stub this long needs the cache, which cannot be used: " + path.error().message};
    return or_fault(std::move(path));
  };
  outcome.answer =
      AnswerFor(decision, parsed, {layer.authority, layer.stubs_as_deny, locate, read, keep});
  return outcome;
}

Status ApprovalBy(const Decision& decision, ParsedCall& parsed) {
  if (!parsed.call().can.approve)
    return Error{Concat({"a hook cannot approve this event of ", parsed.call().shape->id})};
  RETURN_IF_ERROR(CheckEachApproved(decision, parsed));
  return CheckWhollyKnown(decision, parsed);
}

// It neither stops, changes, saves nor approves.
[[gnu::cold, gnu::noinline]] Outcome OnlyObserve(Decision& decision, const Layer& layer,
                                                 ParsedCall& parsed) {
  SaveRequest unmade;
  AddToRequest(decision, parsed, unmade);
  Outcome outcome = CarryOut(decision, layer, parsed);
  if (outcome.answer.action == Action::Type::kAllow || IsLifted(outcome.answer) ||
      parsed.call().is_result)
    return {};
  return {.observed = Observation{std::move(outcome.answer), layer.file.path}};
}

[[gnu::cold]] void Lift(Decision& decision) {
  std::erase_if(decision.hits,
                [](const Hit& hit) { return hit.action->type != Action::Type::kWarn; });
  if (decision.ending == shell::Ending::kUnreadable) decision.ending = shell::Ending::kComplete;
}

Outcome JudgeByLayer(LocatedCall& call, const Layer& layer, const ImageSource& images,
                     const LayerObserver& observer, SaveRequest* request) {
  // A repository must not be able to make the hook wait on a pipe or a device.
  if (layer.file.info && layer.file.info->type != FileType::kRegular)
    return {.fault = InvalidRules(layer, {"it is not a regular file"})};
  call.parsed.AnchorAt([&call, project = layer.project] {
    return project.empty() ? call.location.Roots() : std::vector{project};
  });
  Outcome outcome;
  const Status used = images(layer.file, [&](Image& image) {
    Decision decision = MatchRules(image, call.parsed, layer.authority == Authority::kUser);
    if (image.damaged()) return;
    if (request != nullptr && layer.authority != Authority::kProject)
      request->limits = image.root().limits;
    if (const Status expressible = CheckExpressible(image, *call.parsed.call().shape, layer);
        !expressible) {
      outcome = {.fault = InvalidRules(layer, expressible.error())};
    } else if (image.root().observes && layer.force != Layer::Force::kEnforced) {
      outcome = OnlyObserve(decision, layer, call.parsed);
    } else {
      if (layer.force == Layer::Force::kLifted) Lift(decision);
      if (request != nullptr && !decision.checkpoints.empty())
        AddToRequest(decision, call.parsed, *request);
      outcome = CarryOut(decision, layer, call.parsed);
      if (image.root().approves && layer.authority == Authority::kUser &&
          layer.force != Layer::Force::kLifted)
        outcome.approval = ApprovalBy(decision, call.parsed);
    }
    outcome.logs = image.root().logs || layer.authority == Authority::kProject;
    if (observer) observer(layer, decision);
  });
  if (!used) return {.fault = InvalidRules(layer, used.error())};
  return outcome;
}

Outcome JudgeByLayers(LocatedCall& call, std::span<const Layer> layers, const ImageSource& images,
                      const LayerObserver& observer, SaveRequest* request) {
  Outcome strictest;
  for (const Layer& layer : layers) {
    // For `mock` it is no fault: as in oneharness, the raw text is still matched.
    if (const std::string& flaw = call.parsed.call().flaw;
        !flaw.empty() && layer.authority != Authority::kTest) {
      return {
          .fault =
              Error{Concat({"cannot judge the event, which is ", flaw,
                            ". Check that the hook is wired to the harness's pre-tool event."})},
          .is_final = layer.authority == Authority::kSystem};
    }
    const bool is_final = strictest.answer.action == Action::Type::kDeny;
    if (is_final && !observer) break;
    Outcome outcome = JudgeByLayer(call, layer, images, observer, request);
    // An agent may mend a project's file that is broken.
    if (is_final || (outcome.fault && layer.authority == Authority::kProject &&
                     OnlyTouches(layer.file.path, call.parsed)))
      continue;
    if (layer.authority == Authority::kSystem)
      strictest.is_final = outcome.fault || outcome.answer.action == Action::Type::kDeny;
    if (!strictest.fault) strictest.fault = std::move(outcome.fault);
    if (outcome.approval) strictest.approval = std::move(outcome.approval);
    if (!outcome.steps.empty()) strictest.steps = std::move(outcome.steps);
    strictest.logs = strictest.logs && outcome.logs;
    if (outcome.observed &&
        (!strictest.observed || Strictness(outcome.observed->answer.action) >
                                    Strictness(strictest.observed->answer.action)))
      strictest.observed = std::move(outcome.observed);
    const int excess = Strictness(outcome.answer.action) - Strictness(strictest.answer.action);
    if (excess < 0 || (excess == 0 && strictest.answer.has_rule)) continue;
    strictest.answer = std::move(outcome.answer);
    strictest.file = strictest.answer.has_rule ? std::string_view(layer.file.path) : "";
  }
  return strictest;
}

// The files that the call reaches must be approved as its own words were, and no layer may object.
Status CheckReached(LocatedCall& call, std::span<const Layer> layers, const ImageSource& images) {
  call.parsed.AnchorAt([&call] { return call.location.Roots(); });
  const Result<std::vector<Unit>> units = FindReachedUnits(call.parsed);
  if (!units) return units.error();
  if (units->empty()) return {};
  call.parsed.FocusOn(*units);
  const Outcome outcome = JudgeByLayers(call, layers, images, {}, nullptr);
  call.parsed.FocusOn({});
  if (outcome.fault || outcome.answer.action != Action::Type::kAllow)
    return Error{Concat({DescribeRule(outcome.answer.rule_index, outcome.answer.rule_id),
                         " objects to a file that it reaches"})};
  return outcome.approval.value_or(Error{"the rules have changed"});
}

[[gnu::noinline]] void Approve(LocatedCall& call, std::span<const Layer> layers,
                               const ImageSource& images, Outcome& outcome) {
  const bool passes = outcome.answer.action == Action::Type::kAllow && !outcome.fault;
  const Status approval =
      passes ? CheckReached(call, layers, images) : Error{"another rule objects"};
  outcome.approval = approval;
  if (!approval) return;
  outcome.answer.action = Action::Type::kApprove;
  outcome.answer.verdict = {Verdict::Type::kApprove, "approved by hookgate"};
}

// Another layer must not turn a call into one that the system's stops.
[[gnu::cold, gnu::noinline]] void JudgeRewritten(LocatedCall& call, const Layer& system,
                                                 const ImageSource& images, Outcome& outcome) {
  const ToolCall& before = call.parsed.call();
  Arena& arena = call.parsed.arena();
  std::string event;
  AppendTextOrNull(event, R"({"cwd":)", call.location.tool_directory());
  AppendTextOrNull(event, R"(,"tool_name":)", before.tool);
  Append(event, {R"(,"tool_input":)", outcome.answer.verdict.input, "}"});
  ToolCall after = ReadCall(*before.shape, Pad(event, arena), arena);
  after.can = before.can;
  LocatedCall located(after, {call.location.home(), call.location.Roots()[0]}, arena);
  Outcome judged = JudgeByLayers(located, {&system, 1}, images, {}, nullptr);
  if (!judged.fault && !IsAnyOf(judged.answer.action, Action::Type::kDeny, Action::Type::kAsk))
    return;
  judged.logs = outcome.logs;
  outcome = std::move(judged);
}

Outcome WithCheckpoint(Outcome outcome, std::string_view id) {
  outcome.checkpoint = id;
  if (!IsLifted(outcome.answer)) return outcome;
  if (id.empty()) {
    outcome.answer = {};
    outcome.file.clear();
  } else {
    outcome.answer.verdict.reason =
        Concat({"hookgate saved what this call destroys as checkpoint ", id,
                ". If the call was a mistake, `hookgate undo ", id, " --apply` brings it back."});
  }
  return outcome;
}

Outcome WithoutCheckpoint(Outcome outcome, const Error& error, const ToolCall& call) {
  const std::string cause = Concat(
      {"hookgate cannot make a checkpoint, so this call could not be undone: ", error.message,
       "."});
  if (IsAnyOf(outcome.answer.action, Action::Type::kDeny, Action::Type::kAsk)) {
    Append(outcome.answer.verdict.reason, {"\n", cause});
  } else {
    outcome.answer = AnswerThatAsks(cause, call);
    outcome.file.clear();
  }
  return outcome;
}

// These two are apart from JudgeCall because an Outcome is large, and each page of stack is a
// fault.
[[gnu::noinline]] void SaveLosses(LocatedCall& call, std::span<const Layer> layers,
                                  const ImageSource& images, const Saver& save,
                                  const SaveRequest& request, Outcome& outcome) {
  call.parsed.AnchorAt([&call] { return call.location.Roots(); });
  const Result<std::string> id = save(request);
  outcome = id ? WithCheckpoint(std::move(outcome), *id)
               : WithoutCheckpoint(JudgeByLayers(call, layers, images, {}, nullptr), id.error(),
                                   call.parsed.call());
}

[[gnu::noinline]] bool StopForgery(ParsedCall& parsed, Outcome& outcome) {
  std::optional<Answer> refusal = RefuseForgery(parsed);
  if (refusal) outcome = {.answer = std::move(*refusal), .is_final = true, .logs = outcome.logs};
  return refusal.has_value();
}

}  // namespace

ImageSource ImagesFrom(Cache& cache) {
  return [&cache](const RulesFile& file, const std::function<void(Image&)>& use) -> Status {
    RETURN_IF_ERROR(UseImage(file, cache, use));
    return {};
  };
}

Outcome JudgeCall(LocatedCall& call, std::span<const Layer> layers, const ImageSource& images,
                  const Saver& save, const LayerObserver& observer) {
  SaveRequest request;
  Outcome outcome = JudgeByLayers(call, layers, images, observer, save ? &request : nullptr);
  if (layers[0].authority != Authority::kTest && StopForgery(call.parsed, outcome)) return outcome;
  if (layers[0].authority == Authority::kSystem && ChangesCall(outcome.answer.action) &&
      outcome.file != kSystemRulesPath)
    JudgeRewritten(call, layers[0], images, outcome);
  if (outcome.approval && *outcome.approval) Approve(call, layers, images, outcome);
  if (!request.empty() && outcome.answer.action != Action::Type::kDeny &&
      !call.parsed.call().is_prompt)
    SaveLosses(call, layers, images, save, request, outcome);
  return outcome;
}

}  // namespace hookgate
