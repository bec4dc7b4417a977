// What `find` and `fd` pick, as words that stand for those paths.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_SEARCHES_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_SEARCHES_H_

#include <span>
#include <vector>

#include "base/arena.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// One thing that a search does with what it picks.
struct SearchAction {
  enum class Type : uint8_t { kPrint, kDelete, kRun };

  Type type = Type::kPrint;
  std::vector<Word> found{};
  std::span<const Word> command{};
};

std::vector<SearchAction> ActionsOfFind(const Command& command, Arena& arena);

SearchAction ActionOfFd(const Arguments& arguments, Arena& arena);

// The size of the command that starts `words`, which follow an `-exec`.
size_t ExecSize(std::span<const Word> words);

// Whether the words of one of its actions surely stand for every path that `find` gives it.
bool FindsOnlyThese(std::span<const Word> found, const Arguments& arguments);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_SEARCHES_H_
