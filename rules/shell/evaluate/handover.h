// What a command runs in its turn.
#ifndef HOOKGATE_RULES_SHELL_EVALUATE_HANDOVER_H_
#define HOOKGATE_RULES_SHELL_EVALUATE_HANDOVER_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/shell/evaluate/outputs.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

struct Code {
  enum class Form : uint8_t {
    kText,
    kFile,           // `text` is its path.
    kExecutable,     // The same, if its first line names a shell or nothing.
    kPackageScript,  // `text` is its name. `arguments` start with that name as it was typed.
    kRecipes,        // Of a Makefile or a justfile. The command that runs them says which.
  };

  const Word* text = nullptr;
  Language language = Language::kShell;
  Form form = Form::kText;
  std::span<const Word> arguments{};  // For a shell, from `$0` on.
};

struct Handover {
  std::vector<std::span<const Word>> commands;
  std::vector<Code> code;
  std::vector<std::string_view> script_sources;  // The programs whose output it runs as code.
};

// A word as it stands within shell text.
std::string InScript(const Word& item);

Handover FindHandover(const Command& command, const Input& input, Outputs& outputs,
                      Evaluation& evaluation);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EVALUATE_HANDOVER_H_
