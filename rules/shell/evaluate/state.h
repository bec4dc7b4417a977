// What a shell remembers from one command to the next. A copy is cheap, and is a snapshot.
#ifndef HOOKGATE_RULES_SHELL_EVALUATE_STATE_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_STATE_H_

#include <optional>
#include <string>
#include <vector>

#include "base/arena.h"
#include "rules/shell/evaluate/history.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// Where a shell stands.
struct Position {
  Directory current{};
  Directory previous = kUnknownDirectory;
  const Position* pushed = nullptr;
  const Position* other = nullptr;  // Where else it may stand, after a branch.
};

struct State {
  Position position{};
  const Position* before_cd = nullptr;  // If the last `cd` may have failed unnoticed.
  const Variable* variables = nullptr;
  bool fails_on_unset = false;      // `set -u`
  bool fails_on_error = false;      // `set -e`
  bool has_ended = false;           // By `exit`, `return` or the like.
  bool may_have_ended = false;      // In a branch that was not taken to get here.
  ValueHistory* history = nullptr;  // Null in a script file, where only what is certain counts.

  const Variable* Find(std::string_view name) const { return FindVariable(variables, name); }

  // Adds `variable` as it is.
  void Push(Variable variable, Arena& arena);

  // Gives a variable a value, or none that is known. It stays exported if it was.
  void Set(std::string_view name, std::span<const Word> value, Variable::Origin origin,
           Arena& arena);
  void Forget(std::string_view name, Variable::Origin origin, bool is_checked, Arena& arena);

  // For a bound that is met. `unseen` are values that it has had, or will have, and was never
  // given.
  void Drop(std::string_view name, Variable::Origin origin, std::span<const Word> unseen,
            Arena& arena);
  bool IsDropped(std::string_view name) const;
  // The script has made sure of this variable, so it is not taken for empty, nor for all that a
  // glob matches.
  void Check(std::string_view name, Arena& arena);

  // For a variable whose value is not known.
  bool MayBeEmpty(std::string_view name) const;

  // The absolute path that `path` is if its variables are empty, where they may be. Else empty.
  std::string_view PathIfEmpty(std::string_view path, const Directory& from, Arena& arena) const;

  // Where `path` leads from `from`.
  Directory Enter(const Directory& from, Word path, Arena& arena) const;
};

// Stands for `first` and all its others: the most harmful, as a directory that is not known.
Position WorstPosition(const Position& first, const ValueHistory* history);

// What holds after one of two branches was taken.
State Merge(const State& a, const State& b, Arena& arena);

// The variables that have been set since `a` and `b` were the same. Nothing if they are too many.
std::optional<std::vector<std::string_view>> ChangedNames(const Variable* a, const Variable* b);

// After one round of a loop that began in `before`: forgets what the round has changed, since the
// next may change it again. Returns whether there was any such thing.
bool Widen(const State& before, State& state, Arena& arena);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_STATE_H_
