#include "rules/shell/evaluate/builtins.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace hookgate::shell {
namespace {

void Declare(const Command& command, State& state, Arena& arena) {
  const Arguments& arguments = command.arguments;
  const Builtin builtin = arguments.program->builtin;
  for (const Operand& operand : arguments.operands) {
    const Word& word = *operand.word;
    const std::string_view name = word.text.substr(0, syntax::NameSize(word.text));
    const std::string_view sign = word.text.substr(name.size(), 2);
    const bool is_local = builtin == Builtin::kLocal;
    if (name.empty() || arguments.HasAny("-f -F -p")) continue;
    if (sign.starts_with('=') || sign == "+=")
      Assign(name, Suffix(word, word.text.find('=') + 1), sign == "+=", state, arena);
    if (arguments.HasAny("-n -i -l -u") || (sign.empty() && is_local))
      state.Forget(name, Variable::Origin::kAssignment, true, arena);
    const Variable* variable = state.Find(name);
    if (variable == nullptr) continue;
    Variable marked = *variable;
    marked.is_exported =
        marked.is_exported || builtin == Builtin::kExport || arguments.HasAny("-x");
    marked.is_local = is_local;
    state.Push(marked, arena);
  }
}

void ReadInto(const Command& command, std::span<const Word> input, State& state, Arena& arena) {
  constexpr size_t kMostLines = 4;
  const auto is_name = [](const Operand& operand) {
    return !operand.word->text.empty() &&
           syntax::NameSize(operand.word->text) == operand.word->text.size();
  };
  const std::vector<Operand>& operands = command.arguments.operands;
  const bool takes_lines = command.arguments.program->builtin == Builtin::kReadLine &&
                           !command.arguments.HasAny("-a") &&
                           std::count_if(operands.begin(), operands.end(), is_name) == 1;
  for (const Operand& operand : operands) {
    if (!is_name(operand)) continue;
    const State before = state;
    state.Forget(operand.word->text, Variable::Origin::kInput, /*is_checked=*/true, arena);
    if (takes_lines && input.size() > kMostLines)
      state.Drop(operand.word->text, Variable::Origin::kInput, input, arena);
    for (size_t i = 0; takes_lines && input.size() <= kMostLines && i < input.size(); ++i) {
      State given = before;
      given.Set(operand.word->text, input.subspan(i, 1), Variable::Origin::kInput, arena);
      state = i == 0 ? given : Merge(state, given, arena);
    }
  }
}

void Shift(const Command& command, State& state, Arena& arena) {
  const Variable* arguments = state.Find("@");
  if (arguments == nullptr || !arguments->is_known) return;
  if (command.words.size() > 1 || arguments->other != nullptr || arguments->value.empty() ||
      !arguments->value[0].known || arguments->value[0].breadth != Breadth::kItself)
    return state.Forget("@", Variable::Origin::kArgument, /*is_checked=*/true, arena);
  state.Set("@", arguments->value.subspan(1), Variable::Origin::kArgument, arena);
}

void SetOptionsAndArguments(const Command& command, State& state, Arena& arena) {
  const std::span<const Word> rest = ApplyShellOptions(command.words.subspan(1), state);
  if (!rest.empty())
    state.Set("@", rest.subspan(rest[0].text == "--" ? 1 : 0), Variable::Origin::kArgument, arena);
}

void Unset(const Command& command, State& state, Arena& arena) {
  if (command.arguments.HasAny("-f")) return;
  for (const Operand& operand : command.arguments.operands) {
    if (!operand.word->text.empty())
      state.Set(operand.word->text, {}, Variable::Origin::kUnset, arena);
  }
}

}  // namespace

void Assign(std::string_view name, Word value, bool appends, State& state, Arena& arena) {
  constexpr size_t kLongestValue = size_t{64} << 10;
  constexpr Variable::Origin kOrigin = Variable::Origin::kAssignment;
  const Variable* old = appends ? state.Find(name) : nullptr;
  if (old != nullptr && old->is_known && old->other == nullptr && old->value.size() == 1 &&
      old->value[0].text.size() < 1024) {
    value.text = arena.Keep(Concat({old->value[0].text, value.text}));
    value.known = value.known && old->value[0].known;
  } else if (appends || value.text.size() > kLongestValue) {
    return state.Forget(name, kOrigin, /*is_checked=*/true, arena);
  }
  std::string_view text = value.text;
  if (IsBareVariable(value))
    return state.Forget(name, kOrigin, !state.MayBeEmpty(TakeVariable(text)), arena);
  if (!value.known && text == kUnknown)
    return state.Forget(name, kOrigin, !value.may_vanish, arena);
  state.Set(name, Keep({{value.text, value.known, value.breadth}}, arena), kOrigin, arena);
}

void Export(const Word& setting, State& state, Arena& arena) {
  const size_t size = syntax::NameSize(setting.text);
  if (size == 0 || !setting.text.substr(size).starts_with('=')) return;
  Assign(setting.text.substr(0, size), Suffix(setting, size + 1), /*appends=*/false, state, arena);
  Variable exported = *state.variables;
  exported.is_exported = true;
  state.Push(exported, arena);
}

bool IsDeclaration(std::string_view program) {
  return IsAnyOf(FindProgram(program).builtin, Builtin::kDeclare, Builtin::kExport,
                 Builtin::kLocal);
}

std::span<const Word> ApplyShellOptions(std::span<const Word> words, State& state) {
  for (; !words.empty() && words[0].text.size() > 1 && words[0].text != "--";
       words = words.subspan(1)) {
    const std::string_view text = words[0].text;
    if (text[0] != '-' && text[0] != '+') break;
    if (text[1] == '-') continue;
    const bool names_one = text.ends_with('o') && words.size() > 1;
    const std::string_view name = names_one ? words[1].text : "";
    if (text.find('u') != kNotFound || name == "nounset") state.fails_on_unset = text[0] == '-';
    if (text.find('e') != kNotFound || name == "errexit") state.fails_on_error = text[0] == '-';
    if (names_one) words = words.subspan(1);
  }
  return words;
}

void ChangeDirectory(const Command& command, std::string_view home, State& state, Arena& arena) {
  const std::vector<Operand>& operands = command.arguments.operands;
  const Builtin builtin = command.arguments.program->builtin;
  Position& position = state.position;
  const Variable* moved_home = operands.empty() ? state.Find("HOME") : nullptr;
  Directory next = kUnknownDirectory;
  if (builtin == Builtin::kPopd) {
    if (position.pushed == nullptr) return;
    next = position.pushed->current;
    position.pushed = position.pushed->pushed;
  } else if (!operands.empty()) {
    const Word& path = *operands[0].word;
    next = path.text == "-" ? position.previous : state.Enter(position.current, path, arena);
    if (path.may_vanish && !next.if_empty.empty()) next.if_empty = home;
  } else if (builtin == Builtin::kCd &&
             (moved_home == nullptr || moved_home->origin == Variable::Origin::kEnvironment)) {
    next = {home};
  } else if (builtin == Builtin::kCd && moved_home->value.size() == 1 &&
             moved_home->other == nullptr) {
    next = state.Enter(position.current, moved_home->value[0], arena);
  }
  if (builtin == Builtin::kPushd) position.pushed = &(*arena.New<Position>() = position);
  position.previous = std::exchange(position.current, next);
}

void ApplyBuiltin(const Command& command, std::span<const Word> input, State& state, Arena& arena) {
  switch (command.arguments.program->builtin) {
    case Builtin::kDeclare:
    case Builtin::kExport:
    case Builtin::kLocal:
      return Declare(command, state, arena);
    case Builtin::kReadLine:
    case Builtin::kReadInto:
      return ReadInto(command, input, state, arena);
    case Builtin::kShift:
      return Shift(command, state, arena);
    case Builtin::kSet:
      return SetOptionsAndArguments(command, state, arena);
    case Builtin::kUnset:
      return Unset(command, state, arena);
    case Builtin::kLet:
      for (const Operand& operand : command.arguments.operands)
        ForgetNamesIn(operand.word->text, state, arena);
      return;
    case Builtin::kExit:
    case Builtin::kJump:
      state.has_ended = true;
      return;
    default:
      return;
  }
}

void ForgetNamesIn(std::string_view expression, State& state, Arena& arena) {
  while (!expression.empty()) {
    const std::string_view name = expression.substr(0, syntax::NameSize(expression));
    expression.remove_prefix(std::max<size_t>(name.size(), 1));
    if (!name.empty())
      state.Forget(name, Variable::Origin::kAssignment, /*is_checked=*/true, arena);
  }
}

}  // namespace hookgate::shell
