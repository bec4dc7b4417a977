// What the commands of PowerShell and cmd do to files.
#ifndef HOOKGATE_RULES_SHELL_LANGUAGES_CMDLETS_H_
#define HOOKGATE_RULES_SHELL_LANGUAGES_CMDLETS_H_

#include <optional>
#include <span>
#include <vector>

#include "rules/shell/languages/step.h"

namespace hookgate::shell {

// What one of them does, given its words and what is piped into it.
struct CmdletCall {
  std::vector<Step::File> files{};
  std::vector<Word> output{};
  const Word* enters = nullptr;  // The directory that it changes to.
};

// Nothing if the first word names a native program.
std::optional<CmdletCall> RunCmdlet(std::span<const Word> words, std::span<const Word> piped,
                                    Language language, const Reading& reading);

// With slashes, and `~` expanded.
Word WindowsPath(const Word& word, const Reading& reading);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_LANGUAGES_CMDLETS_H_
