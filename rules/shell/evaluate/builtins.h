// What the commands that are built into a shell do to its state.
#ifndef HOOKGATE_RULES_SHELL_EVALUATE_BUILTINS_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_BUILTINS_H_

#include <span>
#include <string_view>

#include "rules/shell/evaluate/state.h"

namespace hookgate::shell {

// Applies `name=value`. An unknown value is known not to be empty, if nothing in it may be.
void Assign(std::string_view name, Word value, bool appends, State& state, Arena& arena);

// Applies a word such as `A=1` as `export` does. Any other word changes nothing.
void Export(const Word& setting, State& state, Arena& arena);

// Whether the arguments of this command are assignments, which are not split.
bool IsDeclaration(std::string_view program);

// Applies the `-e` and `-u` among the options of `set` or of a shell. Gives the words after them.
std::span<const Word> ApplyShellOptions(std::span<const Word> words, State& state);

// Applies a `cd`, `pushd` or `popd`.
void ChangeDirectory(const Command& command, std::string_view home, State& state, Arena& arena);

// Applies any other builtin. `input` is the words on its stdin, if they are known.
void ApplyBuiltin(const Command& command, std::span<const Word> input, State& state, Arena& arena);

// Forgets each variable that an arithmetic expression names, and so may change.
void ForgetNamesIn(std::string_view expression, State& state, Arena& arena);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_BUILTINS_H_
