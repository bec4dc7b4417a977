#include "rules/settings.h"

#include "base/text.h"
#include "rules/shell/programs/variable.h"

namespace hookgate {

void AddValuesOfVariable(const Unit& unit, std::string_view name, Arena& arena,
                         std::vector<Text>& texts) {
  if (unit.command == nullptr) return;
  // Some harnesses keep their shell, so it would reach a later call.
  if (unit.command->arguments.program->builtin == shell::Builtin::kExport) {
    for (const shell::Word& word : unit.command->words) {
      std::string_view value = word.text;
      if (value != name && TakeUntil(value, '=') == name) texts.push_back({value, word.known});
    }
    return;
  }
  using Origin = shell::Variable::Origin;
  for (const shell::Variable* variable = FindVariable(unit.command->variables, name);
       variable != nullptr; variable = variable->other) {
    if (!variable->is_exported || IsAnyOf(variable->origin, Origin::kEnvironment, Origin::kUnset))
      continue;
    const shell::Word value =
        variable->is_known ? Joined(variable->value, arena) : shell::kUnknownWord;
    texts.push_back({value.text, value.known});
  }
}

void AddValuesOfOption(const Unit& unit, std::string_view name, std::vector<Text>& texts) {
  if (unit.command == nullptr) return;
  for (const shell::Flag& flag : unit.command->arguments.flags) {
    if (flag.Is(name) && flag.may_have_value())
      texts.push_back({flag.value.text, flag.value.known});
  }
}

}  // namespace hookgate
