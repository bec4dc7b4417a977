#include "rules/shell/programs/looking.h"

#include <algorithm>

#include "base/text.h"
#include "rules/git/helpers.h"
#include "rules/shell/programs/patterns.h"
#include "rules/shell/programs/printing.h"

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

// A row that lists values is harmless only with one of them.
bool HasListedValue(const Flag& flag) {
  std::string_view names = flag.option->names;
  TakeUntil(names, '=');
  if (names.empty()) return true;
  while (!names.empty()) {
    const std::string_view value = Trim(TakeUntil(names, '='));
    if (value.ends_with('*') ? flag.value.text.starts_with(value.substr(0, value.size() - 1))
                             : flag.value.text == value)
      return flag.has_value();
  }
  return false;
}

// Whether all that is unknown in it is the id of a commit, or of two as in `A..B`.
bool IsKnownButForCommits(const Word& word) {
  return !word.text.starts_with('-') && Contains(word.text, kCommitId) &&
         !Contains(ReplaceAll(word.text, kCommitId, ""), "$");
}

Status CheckFlag(const Flag& flag, const Arguments& arguments) {
  const bool is_of_last = flag.follows == arguments.program;
  // With an option or `--` before it, the `list` of `git stash -p list` is a path.
  const bool is_in_place = is_of_last || flag.follows == arguments.root;
  const bool is_safe = flag.name == "--"
                           ? is_of_last
                           : is_in_place && (IsHarmless(flag) || flag.Means(kJudgedApart));
  if (!is_safe || ChangesOperandsOnBsd(flag, *arguments.program))
    return Doubt("the option", flag.name);
  if (flag.has_value() &&
      (!flag.value.known || (flag.Means(kJqProgram) && !OnlyPrints(Pattern::kJq, flag.value.text))))
    return Doubt("the value", flag.value.text);
  // A glob may become several words. Those of a service's program must match no file.
  if (flag.form == Flag::Form::kSeparate &&
      ((flag.value.breadth != Breadth::kItself && !arguments.program->reads_service) ||
       MayPassForOption(flag.value, arguments)))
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
    // In some shells, `test` runs what is in the subscript of a name.
    const bool has_subscript =
        arguments.program->builtin == Builtin::kTest && Contains(operand.word->text, "[");
    if (is_too_many || has_subscript || MayPassForOption(*operand.word, arguments))
      return Doubt("the operand", operand.word->text);
  }
  return {};
}

Status CheckWords(const Command& command) {
  const Arguments& arguments = command.arguments;
  if (command.words[0].text != command.program) return Doubt("the program", command.words[0].text);
  if (arguments.program->ignores_options) return {};
  const bool takes_commits =
      arguments.program->role == Role::kHistory && arguments.program->pattern == Pattern::kNone;
  for (const Word& word : command.words) {
    if (!word.known && word.text != "$?" && !(takes_commits && IsKnownButForCommits(word)))
      return Error{Concat({"the value of `", word.text.substr(0, 80), "` is not known"})};
  }
  for (const Flag& flag : arguments.flags) RETURN_IF_ERROR(CheckFlag(flag, arguments));
  RETURN_IF_ERROR(CheckPatterns(arguments));
  return CheckOperands(arguments);
}

}  // namespace

bool IsHarmless(const Flag& flag) {
  return flag.Means(kHarmless) && !flag.is_abbreviated && flag.name != "-#" &&
         !(flag.option->arity == Arity::kNone && flag.has_value()) && HasListedValue(flag);
}

Status CheckOnlyLooks(const Command& command) {
  if (command.words.empty()) return Error{"a redirect stands without a command"};
  return command.arguments.program->only_looks ? CheckWords(command)
                                               : Doubt("the program", command.words[0].text);
}

Status CheckOnlyReadsService(const Command& command) {
  if (!command.arguments.program->reads_service)
    return Error{"it is not known to only read from a service"};
  for (const Word& word : command.words) {
    // It would ask another service, or send a file.
    if (Contains(word.text, "://") && !word.text.starts_with("https://github.com/") &&
        !word.text.starts_with("s3://"))
      return Doubt("the word", word.text);
  }
  // A forge's tool takes `HOST/OWNER/NAME` for a repository on another host.
  const Arguments& arguments = command.arguments;
  const Word* repository = arguments.Last("--repo");
  if (arguments.operands[0].word->text == "repo" && !arguments.rest().empty())
    repository = arguments.rest()[0].word;
  if (repository != nullptr &&
      (std::count(repository->text.begin(), repository->text.end(), '/') > 1 ||
       repository->text.find_first_of(":@") != kNotFound))
    return Doubt("the repository", repository->text);
  return CheckWords(command);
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
