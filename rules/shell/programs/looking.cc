#include "rules/shell/programs/looking.h"

#include <algorithm>

#include "base/text.h"
#include "rules/git/helpers.h"
#include "rules/shell/programs/patterns.h"

namespace hookgate::shell {
namespace {

Error Doubt(std::string_view what, std::string_view word) {
  return {Concat({what, " `", word.substr(0, 80), "` is not known to only look"})};
}

// Some of git's commands read their words in several passes, each of which pairs options with
// values anew. So there, nothing but an option may start with a dash. Its search reads them once.
bool MayPassForOption(const Word& word, const Arguments& arguments) {
  return arguments.root->role == Role::kGit && arguments.program->pattern == Pattern::kNone &&
         word.text.size() > 1 && word.text[0] == '-';
}

// BSD's programs take no option after an operand. To them it is a further operand: the file that
// `uniq` writes, or a file for `sed`, whose script is then the word that GNU's takes for a file.
bool ChangesOperandsOnBsd(const Flag& flag, const Program& program) {
  const bool has_script = !IsAnyOf(program.pattern, Pattern::kNone, Pattern::kRegex);
  return flag.is_late && (program.role == Role::kConvert || (has_script && flag.may_have_value()));
}

Status CheckFlag(const Flag& flag, const Arguments& arguments) {
  const bool is_of_last = flag.follows == arguments.program;
  // With an option or `--` before it, the `list` of `git stash -p list` is a path.
  const bool is_in_place = is_of_last || flag.follows == arguments.root;
  const bool is_safe = flag.name == "--" ? is_of_last : is_in_place && IsHarmless(flag);
  if (!is_safe || ChangesOperandsOnBsd(flag, *arguments.program))
    return Doubt("the option", flag.name);
  // A glob may become several words.
  if (flag.form == Flag::Form::kSeparate &&
      (flag.value.breadth != Breadth::kItself || MayPassForOption(flag.value, arguments)))
    return Doubt("the value", flag.value.text);
  if (flag.Means(kGitFormat) && flag.has_value() && git::AsksForSignature(flag.value.text))
    return Doubt("the format", flag.value.text);
  return {};
}

Status CheckPatterns(const Arguments& arguments) {
  std::vector<const Word*> patterns = arguments.ValuesOf(kPattern);
  if (arguments.StartsWithPattern()) patterns.push_back(arguments.rest()[0].word);
  for (const Word* pattern : patterns) {
    if (pattern->breadth != Breadth::kItself ||
        !OnlyPrints(arguments.program->pattern, pattern->text))
      return Doubt("the script", pattern->text);
  }
  return {};
}

Status CheckOperands(const Arguments& arguments) {
  const size_t most = arguments.Means(kOnlyLists) ? UINT8_MAX : arguments.program->most_operands;
  size_t count = 0;
  for (const Operand& operand : arguments.rest()) {
    const bool is_too_many =
        most != UINT8_MAX && (++count > most || operand.word->breadth != Breadth::kItself);
    if (is_too_many || MayPassForOption(*operand.word, arguments))
      return Doubt("the operand", operand.word->text);
  }
  return {};
}

}  // namespace

bool IsHarmless(const Flag& flag) {
  return flag.Means(kHarmless) && !flag.is_abbreviated && flag.name != "-#" &&
         !(flag.option->arity == Arity::kNone && flag.has_value());
}

Status CheckOnlyLooks(const Command& command) {
  if (command.words.empty()) return Error{"a redirect stands without a command"};
  const Arguments& arguments = command.arguments;
  if (!arguments.program->only_looks || command.words[0].text != command.program)
    return Doubt("the program", command.words[0].text);
  for (const Word& word : command.words) {
    if (!word.known)
      return Error{Concat({"the value of `", word.text.substr(0, 80), "` is not known"})};
  }
  if (arguments.program->ignores_options) return {};
  for (const Flag& flag : arguments.flags) RETURN_IF_ERROR(CheckFlag(flag, arguments));
  RETURN_IF_ERROR(CheckPatterns(arguments));
  return CheckOperands(arguments);
}

std::vector<Word> FilesLookedAt(const Command& command) {
  const Arguments& arguments = command.arguments;
  const Program& program = *arguments.program;
  std::vector<Word> files;
  if (program.role == Role::kNone) return files;
  for (const Operand& operand : arguments.rest().subspan(arguments.StartsWithPattern() ? 1 : 0))
    files.push_back(*operand.word);
  // To BSD's builds, what GNU's take for a value may be a file: `head a -n b` and `ls -I b` show
  // `b`.
  if (program.takes_trees || arguments.program != arguments.root) return files;
  for (const Flag& flag : arguments.flags) {
    if (flag.form == Flag::Form::kSeparate && (flag.is_late || program.role == Role::kInspect))
      files.push_back(flag.value);
  }
  return files;
}

}  // namespace hookgate::shell
