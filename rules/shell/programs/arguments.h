// The one parser of commands: it sorts their words into flags and operands, as the program would.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_ARGUMENTS_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_ARGUMENTS_H_

#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "rules/shell/programs/program.h"
#include "rules/shell/programs/word.h"

namespace hookgate::shell {

// An option as a command gives it. A cluster gives one for each letter.
struct Flag {
  enum class Form : uint8_t {
    kBare,
    kAttached,  // Its value is in its own word.
    kSeparate,  // Its value is a later word.
    kPossible,  // It needs none, or has no row. `value` is what follows it, which may be one.
  };

  std::string_view name{};           // With its dashes, and in full.
  const Option* option = nullptr;    // Its row, if it has one.
  const Program* follows = nullptr;  // The program or subcommand that it stands after.
  Form form = Form::kBare;
  bool is_abbreviated = false;
  bool is_late = false;       // It stands after an operand.
  bool is_handed_on = false;  // It is among the words that the program hands on.
  Word value{};

  // By this name, or by an alias.
  bool Is(std::string_view wanted) const {
    return name == wanted || (option != nullptr && IsAmong(wanted, option->names));
  }
  bool Means(Meaning any) const { return option != nullptr && option->Means(any); }
  bool has_value() const { return IsAnyOf(form, Form::kAttached, Form::kSeparate); }
  bool may_have_value() const { return form != Form::kBare; }
};

struct Operand {
  const Word* word = nullptr;
  bool may_be_value = false;  // A flag's or a variable's, so that a subcommand may follow it.
};

struct Arguments {
  const Program* root = nullptr;     // The program's entry. Never null.
  const Program* program = nullptr;  // That of its innermost subcommand, or else the same.
  std::vector<Flag> flags{};
  std::vector<Operand> operands{};
  size_t own_operands = 0;     // The first of them: subcommand words, and those that it skips.
  Meaning given = kNoMeaning;  // By all of its flags together.

  // The words that it hands on: the command of a wrapper, or a script and its arguments.
  std::span<const Word> handed_on{};

  // The next option without a row may have taken the word after it.
  bool has_other_reading = false;

  std::span<const Operand> rest() const { return std::span(operands).subspan(own_operands); }

  // Whether a flag has this meaning, or the program always does.
  bool Means(Meaning any) const { return ((given | program->always) & any) != 0; }

  // The values of the flags that have this meaning.
  std::vector<const Word*> ValuesOf(Meaning any) const;
  const Word* Last(Meaning any) const;

  // For what only one role cares about. `names` has one name of each option, with spaces between.
  bool HasAny(std::string_view names) const;
  const Word* Last(std::string_view names) const;

  // Whether the first of rest() is a pattern or a program, and no file.
  bool StartsWithPattern() const;

  // What it prints, with these flags.
  Prints Output() const;

  // The work that it may discard. Whether there is any such work, only the repository can tell.
  Discards Discarded() const;
};

// `words` are those after the program's name. Of the options that have no row, and whose value
// would hide a command, the first `guesses` are taken to have one.
Arguments ParseArguments(std::string_view program, std::span<const Word> words, Arena& arena,
                         int guesses = 0);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_ARGUMENTS_H_
