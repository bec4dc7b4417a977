#include "rules/shell/evaluate/outputs.h"

#include <algorithm>

#include "rules/shell/programs/printing.h"

namespace hookgate::shell {

void Outputs::SetProgram(const Command& command, size_t index, const Input& input) {
  Printer printer{index};
  const Prints prints = command.arguments.program->prints;
  if (input.printer.command != kNotFound &&
      IsAnyOf(prints, Prints::kInputLines, Prints::kSomeInputLines)) {
    const bool passes_lines = command.targets.empty() && !command.arguments.Means(kChangesOutput);
    printer = {passes_lines ? input.printer.command : kNotFound,
               input.printer.is_filtered || prints == Prints::kSomeInputLines};
  }
  outputs_.back() = {outputs_.back().piped_from,
                     command.program,
                     prints,
                     command.words.subspan(command.words.empty() ? 0 : 1),
                     input.text,
                     nullptr,
                     printer};
}

Input Outputs::InputFrom(CommandRange writers) {
  if (writers.empty()) return {};
  const std::vector<std::string_view> programs = ProgramsOf(writers);
  return {TextWrittenBy(writers.end - 1), arena_.Keep(std::span(programs))};
}

std::vector<std::string_view> Outputs::ProgramsOf(CommandRange commands) const {
  constexpr size_t kMost = 8;
  std::vector<std::string_view> programs;
  for (; !commands.empty() && programs.size() < kMost;
       commands = outputs_[commands.begin].piped_from) {
    for (size_t i = commands.end; i > commands.begin && programs.size() < kMost; --i) {
      programs.push_back(outputs_[i - 1].program);
    }
  }
  return programs;
}

// Null unless it is an `echo`, a `printf`, or a `cat` of such text.
const Word* Outputs::TextWrittenBy(size_t command) {
  Output& output = outputs_[command];
  const std::span<const Word> words = output.arguments;
  if (output.prints == Prints::kInput && (words.empty() || words[0].text == "-"))
    return output.input;
  if (output.text != nullptr) return output.text;
  if (const std::optional<std::string> text = TextPrintedBy(output.prints, words))
    output.text = &(*arena_.New<Word>() = WordMadeOf(*text, words, arena_));
  return output.text;
}

const Word* Outputs::Resolve(const Word& word) {
  const Word* text =
      word.text == kUnknown && !word.inner.empty() ? TextWrittenBy(word.inner.end - 1) : nullptr;
  return text == nullptr ? &word : text;
}

std::span<const Word> WordsOf(Printer printer, Evaluation& evaluation) {
  if (printer.command >= evaluation.commands.size()) return {};
  const Command& command = evaluation.commands[printer.command];
  size_t size = 0;
  for (const Word& word : command.words.first(std::min<size_t>(command.words.size(), 257)))
    size += word.text.size() + 1;
  if (!evaluation.MayWorkOut(size)) return {};
  std::vector<Word> words = WordsPrintedBy(command, evaluation.disk, evaluation.arena);
  evaluation.uses_output = evaluation.uses_values = true;
  if (!CoversOutput(words, command) ||
      (printer.is_filtered && command.arguments.Output() == Prints::kCommit))
    evaluation.has_estimates = true;
  for (Word& word : words) {
    evaluation.work += 1 + word.text.size() / 32;
    word = {word.text, word.known, printer.is_filtered ? Breadth::kSome : word.breadth};
  }
  return Keep(words, evaluation.arena);
}

std::span<const Word> WordsOn(const Input& input, Evaluation& evaluation) {
  constexpr size_t kLongest = 4096;
  if (input.printer.command != kNotFound) return WordsOf(input.printer, evaluation);
  if (input.text == nullptr || !input.writers.empty() || input.text->text.size() > kLongest ||
      !evaluation.MayWorkOut(input.text->text.size()))
    return {};
  evaluation.has_estimates = true;
  std::vector<Word> lines;
  for (std::string_view rest = input.text->text; !rest.empty();) {
    const std::string_view line = TakeUntil(rest, '\n');
    lines.push_back({line, input.text->known || !Contains(line, "$")});
  }
  evaluation.work += lines.size();
  return Keep(lines, evaluation.arena);
}

}  // namespace hookgate::shell
