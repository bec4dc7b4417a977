// PowerShell and cmd: statements, pipes, quotes and variables. Every statement counts as run, once,
// and no text is a syntax error.
#ifndef HOOKGATE_RULES_SHELL_LANGUAGES_WINDOWS_H_
#define HOOKGATE_RULES_SHELL_LANGUAGES_WINDOWS_H_

#include <span>
#include <string_view>
#include <vector>

#include "rules/shell/languages/step.h"
#include "rules/shell/syntax/parse.h"

namespace hookgate::shell {

// The words' sources are ranges of `text`.
std::vector<Step> ReadWindowsScript(std::string_view text, Language language,
                                    const Reading& reading, syntax::Progress& progress);

// What `pwsh` or `cmd` runs, given the words after its name.
struct WindowsCode {
  Word text{};
  bool is_file = false;  // Then `text` is its path.
  bool is_stdin = false;
};

WindowsCode CodeOfWindowsShell(Language language, std::span<const Word> words, Arena& arena);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_LANGUAGES_WINDOWS_H_
