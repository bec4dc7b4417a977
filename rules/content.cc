#include "rules/content.h"

#include "base/text.h"
#include "harness_shapes/patch.h"
#include "rules/shell/programs/printing.h"

namespace hookgate {
namespace {

// The arguments that hold new text, in any harness's file tools, at any depth.
void AddNewTexts(const Json& arguments, Arena& arena, TextList& texts) {
  for (const Json& argument : arguments) {
    if (argument.is_string() &&
        IsOneOf(argument.key,
                "content contents file_text new_string newString new_str new_source new_text after "
                "code_edit insert_text") &&
        !argument.key.empty())
      texts.Add(argument.Text(arena));
    AddNewTexts(argument, arena, texts);
  }
}

}  // namespace

void FindContent(const Question& question, TextList& texts) {
  const Unit& unit = question.unit;
  const Facts& facts = question.facts;
  if (unit.target == nullptr || unit.target->kind != Kind::kWrite ||
      unit.target->effect == shell::Effect::kDelete)
    return;
  Arena& arena = facts.arena();
  const ToolCall& call = facts.call();
  const auto add_from_patch = [&](std::string_view patch, bool known) {
    texts.Add(arena.Keep(LinesAddedTo(unit.target->text, patch)), known);
  };
  if (unit.command == nullptr) {
    if (!call.patch.empty()) add_from_patch(call.patch, true);
    if (call.input != nullptr) AddNewTexts(*call.input, arena, texts);
    return;
  }
  const shell::Command& command = *unit.command;
  const shell::Word* input = command.input;
  const shell::Program& program = *command.arguments.program;
  const std::span<const shell::Word> words = command.words.subspan(command.words.empty() ? 0 : 1);
  if (program.role == shell::Role::kPatch) {
    if (!command.arguments.operands.empty()) input = command.arguments.operands[0].word;
    if (input != nullptr) add_from_patch(input->text, input->known);
  } else if (const std::optional<std::string> text = TextPrintedBy(program.prints, words)) {
    const shell::Word printed = WordMadeOf(*text, words, arena);
    texts.Add(printed.text, printed.known);
  } else if (input != nullptr) {
    texts.Add(input->text, input->known);
  }
}

}  // namespace hookgate
