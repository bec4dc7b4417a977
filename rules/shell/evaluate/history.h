// Evaluation has bounds, and past them a variable's value is not known. It then stands for the most
// harmful path that the call has given it, so that no bound lets a disaster through.
#ifndef HOOKGATE_RULES_SHELL_EVALUATE_HISTORY_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_HISTORY_H_

#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// How bad it is to delete an absolute path with all below it. 0 is harmless.
using HarmOfPath = std::function<int(std::string_view path, Breadth breadth)>;

class ValueHistory {
 public:
  explicit ValueHistory(HarmOfPath harm_of) : harm_of_(std::move(harm_of)) {}

  void Note(std::string_view name, std::span<const Word> value) {
    unranked_.emplace_back(name, value);
  }
  // These two give null if all are harmless. Relative paths start at `from`.
  const Word* WorstValueOf(std::string_view name, const Directory& from);
  const Word* WorstOf(std::span<const Word> words, const Directory& from) const;
  int HarmOf(const Word& word, const Directory& from) const;

 private:
  HarmOfPath harm_of_;
  std::vector<std::pair<std::string_view, std::span<const Word>>> unranked_;
  std::map<std::string_view, std::pair<int, const Word*>> worst_;
};

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_HISTORY_H_
