#ifndef HOOKGATE_RULES_SHELL_EVALUATE_OUTPUTS_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_OUTPUTS_H_

#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/text.h"
#include "rules/shell/evaluate/evaluation.h"
#include "rules/shell/programs/word.h"

namespace hookgate::shell {

// The command whose output some words are, or some of them.
struct Printer {
  size_t command = kNotFound;  // Its index among all.
  bool is_filtered = false;
};

// What a command gets on stdin.
struct Input {
  const Word* text = nullptr;                   // If the script itself gives that.
  std::span<const std::string_view> writers{};  // The last few programs that it comes from.
  Printer printer{};
};

// What the simple commands of one script write, for the later ones that read it.
class Outputs {
 public:
  explicit Outputs(Arena& arena) : arena_(arena) {}

  void Reserve(size_t commands) { outputs_.reserve(commands); }
  uint32_t count() const { return static_cast<uint32_t>(outputs_.size()); }

  // Gives the next command its number.
  void Begin(CommandRange piped_from) { outputs_.push_back({piped_from}); }

  // Says what that command runs. Of a wrapper and the command in it, the later call counts.
  void SetProgram(const Command& command, size_t index, const Input& input);

  // The last command prints more than its program alone would.
  void ForgetPrinter() { outputs_.back().printer = {}; }

  Printer LastPrinter() const { return outputs_.back().printer; }

  Input InputFrom(CommandRange writers);

  // The last few programs of `commands` and of what is piped into them.
  std::vector<std::string_view> ProgramsOf(CommandRange commands) const;

  // A word such as "$(cat <<EOF ...)" stands for that text, and any other for itself.
  const Word* Resolve(const Word& word);

 private:
  struct Output {
    CommandRange piped_from{};
    std::string_view program{};
    Prints prints = Prints::kUnknown;
    std::span<const Word> arguments{};
    const Word* input = nullptr;
    const Word* text = nullptr;  // Once it has been worked out.
    Printer printer{};
  };

  const Word* TextWrittenBy(size_t command);

  Arena& arena_;
  std::vector<Output> outputs_;
};

// The lines or paths that a printer gives, if they are known.
std::span<const Word> WordsOf(Printer printer, Evaluation& evaluation);

// The same for what a command gets on stdin.
std::span<const Word> WordsOn(const Input& input, Evaluation& evaluation);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_OUTPUTS_H_
