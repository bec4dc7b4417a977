// From a word of the tree to what a program gets. Its substitutions are the caller's to run.
#ifndef HOOKGATE_RULES_SHELL_EVALUATE_EXPAND_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_EXPAND_H_

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rules/shell/evaluate/evaluation.h"
#include "rules/shell/evaluate/state.h"

namespace hookgate::shell {

class Expander {
 public:
  Expander(Evaluation& evaluation, State& state)
      : evaluation_(evaluation), arena_(evaluation.arena), state_(state) {}

  // As an assignment's value, a redirect's target or a here-document is: braces are text, and
  // nothing is split.
  Word One(const syntax::Word& word);

  // Adds the words that an argument stands for, which may be none or many.
  void AddArguments(const syntax::Word& word, std::vector<Word>& words);

  // Says what the substitutions in the next word print, where that is known.
  void SetPrinted(std::vector<std::pair<const syntax::Part*, std::span<const Word>>> printed) {
    printed_ = std::move(printed);
  }

  // Of those where the shell may stand, the one for this walk.
  const Directory& CurrentDirectory();

  // The variables that have been expanded since used_count() was `first`.
  size_t used_count() const { return used_.size(); }
  std::span<const Variable* const> TakeUsed(size_t first);

 private:
  struct Draft;
  using Value = std::span<const Word>;

  void AddParts(const syntax::Word& word, Draft& draft);
  void AddPart(const syntax::Part& part, Draft& draft);
  void AddValue(Value value, const syntax::Part& part, Draft& draft);
  void AddVariable(const syntax::Part& part, Draft& draft);
  void AddDefaulted(const syntax::Part& part, std::optional<Value> value, Draft& draft);
  std::optional<Word> Trimmed(const syntax::Part& part, Value value);
  std::optional<Value> ValueOf(std::string_view name);
  std::optional<Value> WorstValueOf(std::string_view name);
  const Variable* Choose(std::string_view name);
  Value Single(const Word& word) { return {&(*arena_.New<Word>() = word), 1}; }

  Evaluation& evaluation_;
  Arena& arena_;
  State& state_;
  std::vector<std::pair<const syntax::Part*, Value>> printed_;
  std::vector<const Variable*> used_;
};

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_EXPAND_H_
