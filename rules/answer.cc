#include "rules/answer.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "rules/image/compile.h"
#include "rules/stub.h"

namespace hookgate {
namespace {

using Type = Action::Type;

// At most about `size` bytes of `text`, for quoting in a message.
std::string Excerpt(std::string_view text, size_t size) {
  if (text.size() <= size) return std::string(text);
  while (size > 0 && (text[size] & 0xc0) == 0x80) --size;
  return Concat({text.substr(0, size), "…"});
}

void Deny(Answer& answer, std::string reason) {
  answer.action = Type::kDeny;
  answer.verdict = {Verdict::Type::kDeny, std::move(reason)};
}

void Ask(Answer& answer, std::string_view question, const ToolCall& call) {
  answer.action = Type::kAsk;
  answer.verdict = {Verdict::Type::kAsk, std::string(question)};
  if (call.can.ask) return;
  Deny(answer,
       Concat({question, "\nThis call needs the user's approval, which a hook cannot ask for in ",
               call.shape->id,
               ", so it is blocked. Ask the user to run it or to change the rule."}));
}

// Turns the stubs and the rewrite that a call has matched into its new arguments.
class Change {
 public:
  Change(const Decision& decision, const Hit& deciding, Anatomy& anatomy)
      : decision_(decision),
        deciding_(deciding),
        anatomy_(anatomy),
        call_(anatomy.call()),
        arena_(anatomy.arena()) {}

  // The patch for the call's arguments.
  Result<std::vector<const Json*>> Patch() {
    const Action& action = deciding_.rule->action;
    std::vector<const Json*> patch;
    if (action.type == Type::kRewrite) {
      const Result<const Json*> input = ParseEventJson(Pad(action.input, arena_), arena_);
      if (!input) return input.error();
      for (const Json& member : **input) patch.push_back(&member);
      const Json* command = (*input)->Find("command");
      if (call_.kind != Kind::kShell) return patch;
      if (command != nullptr && !command->is_string())
        return Error{"would leave the call without a command"};
      if (command != nullptr) return patch;
      is_whole_ = false;
    } else if (call_.kind != Kind::kShell) {
      return Error{Concat({"stubs a shell command, and `", call_.tool, "` is not a shell tool"})};
    } else if (!deciding_.by_command) {
      return std::vector{CommandMember(StubCommand(action))};
    }
    const Result<std::vector<PlacedStub>> stubs = PlaceStubs();
    if (!stubs) return stubs.error();
    if (!stubs->empty()) patch.push_back(CommandMember(SpliceStubs(call_.command, *stubs)));
    return patch;
  }

  // Whether nothing that the agent asked for is left to run.
  bool is_whole() const { return is_whole_; }

 private:
  Result<std::vector<PlacedStub>> PlaceStubs() {
    std::vector<Hit> hits;
    for (const Hit& hit : decision_.hits) {
      if (hit.rule->action.type == Type::kStub) hits.push_back(hit);
    }
    std::sort(hits.begin(), hits.end(),
              [](const Hit& a, const Hit& b) { return a.order < b.order; });
    std::vector<PlacedStub> stubs;
    std::vector<const shell::SimpleCommand*> places;
    for (const Hit& hit : hits) {
      const shell::Command* command = hit.unit.command;
      if (command == nullptr || command->place == nullptr || command->words.empty()) {
        return Error{
            "stubs a command that another runs (as xargs, backticks or a nested script do), where "
            "no stub can take its place"};
      }
      stubs.push_back({command->place, &hit.rule->action});
      places.push_back(command->place);
    }
    std::sort(places.begin(), places.end());
    const std::span<const Unit> units = anatomy_.Units();
    is_whole_ = is_whole_ && decision_.ending == shell::Ending::kComplete &&
                std::all_of(units.begin(), units.end(), [&](const Unit& unit) {
                  return unit.command != nullptr &&
                         std::binary_search(places.begin(), places.end(), unit.command->place);
                });
    return stubs;
  }

  const Json* CommandMember(std::string_view command) {
    const std::string quoted = JsonString(command);
    Json* member = arena_.New<Json>();
    *member = {Json::Type::kString, "command", arena_.Keep(quoted).substr(1, quoted.size() - 2)};
    return member;
  }

  const Decision& decision_;
  const Hit& deciding_;
  Anatomy& anatomy_;
  const ToolCall& call_;
  Arena& arena_;
  bool is_whole_ = true;
};

std::string Patched(const ToolCall& call, const std::vector<const Json*>& patch, Arena& arena) {
  const auto is_patched = [&](const Json& argument) {
    return std::any_of(patch.begin(), patch.end(),
                       [&](const Json* p) { return p->key == argument.key; });
  };
  std::vector<const Json*> members;
  for (const Json* member : patch) {
    if (!member->is_null() || call.shape->merges_rewrite) members.push_back(member);
  }
  for (const Json* argument = call.input == nullptr ? nullptr : call.input->first;
       argument != nullptr; argument = argument->next) {
    if (!is_patched(*argument)) members.push_back(argument);
  }
  std::string input;
  AppendJsonObject(input, std::move(members), arena);
  return input;
}

[[gnu::noinline]] void ChangeCall(const Decision& decision, const Hit& hit, Anatomy& anatomy,
                                  Authority authority, Answer& answer) {
  const ToolCall& call = anatomy.call();
  const Action& action = hit.rule->action;
  const bool is_stub = action.type == Type::kStub;
  const auto refuse = [&](std::string_view why) {
    const std::string_view message = action.message.value_or("");
    Deny(answer, Concat({message, message.empty() ? "" : "\n", "Blocked: hookgate's ",
                         DescribeRule(hit.rule->index, hit.rule->id), " ", why}));
  };
  Change change(decision, hit, anatomy);
  const Result<std::vector<const Json*>> patch = change.Patch();
  if (!patch) return refuse(Concat({patch.error().message, "."}));

  const bool approve = authority == Authority::kTest && change.is_whole();
  const bool can = authority == Authority::kTest ? call.can.rewrite : call.can.rewrite_unapproved;
  if (authority == Authority::kProject || !can) {
    const std::string_view obstacle = authority == Authority::kProject
                                          ? "a project's rules file may not do"
                                          : "a hook cannot do here";
    return refuse(Concat({is_stub ? "stubs" : "rewrites", " this call, which ", obstacle,
                          is_stub ? ". The stubbed output is: " : ". Make the call again with: ",
                          Excerpt(is_stub ? action.output : action.input, 2000)}));
  }
  std::string reason = Concat({is_stub ? "stubbed" : "input rewritten", " by ",
                               authority == Authority::kTest ? "oneharness mock" : "hookgate"});
  if (action.message) reason = *action.message;
  answer.verdict = {Verdict::Type::kRewrite, std::move(reason),
                    Patched(call, *patch, anatomy.arena()), approve};
}

}  // namespace

Answer AnswerFor(const Decision& decision, Anatomy& anatomy, Authority authority) {
  const ToolCall& call = anatomy.call();
  const Hit* hit = decision.Deciding();
  Answer answer;
  const Type type = hit == nullptr ? Type::kAllow : hit->rule->action.type;
  if (decision.ending == shell::Ending::kUnreadable && authority != Authority::kTest &&
      type < Type::kAsk) {
    const std::string_view unread = Trim(anatomy.reading().unread);
    Ask(answer,
        Concat({"hookgate cannot read this shell command to its end: it has a syntax error ",
                unread.empty() ? "at its end" : Concat({"at `", Excerpt(unread, 60), "`"}),
                ". Check its quotes and brackets."}),
        call);
    return answer;
  }
  if (hit == nullptr) return answer;
  // The first announcement of this call was changed already, or was exempt from the default.
  if (call.is_repeat && authority == Authority::kTest &&
      (hit->rule->index == Rule::kDefault || (ChangesCall(type) && !call.can.rewrite))) {
    return answer;
  }
  answer = {type, {}, hit->rule->index, std::string(hit->rule->id), true};
  const std::string_view message = hit->rule->action.message.value_or("");
  if (type == Type::kDeny) Deny(answer, std::string(message));
  if (type == Type::kAsk) Ask(answer, message, call);
  if (ChangesCall(type)) ChangeCall(decision, *hit, anatomy, authority, answer);
  return answer;
}

}  // namespace hookgate
