// The library functions of Python, JavaScript, Ruby and Perl that make a path, delete one, or run a
// command.
#ifndef HOOKGATE_RULES_SHELL_LANGUAGES_FUNCTIONS_H_
#define HOOKGATE_RULES_SHELL_LANGUAGES_FUNCTIONS_H_

#include <cstdint>
#include <string_view>

#include "rules/shell/programs/program.h"

namespace hookgate::shell {

enum class Purpose : uint8_t {
  kNone,
  kSame,  // Gives its argument, or else the path that it is called on.
  kJoin,
  kExpandUser,
  kParent,
  kHome,
  kDirectory,
  kTemporary,
  kTemporaryFolder,
  kVariable,  // Of the environment.
  kChangeDirectory,
  kDeleteTree,
  kDeleteContent,
  kDelete,  // A tree, if it is told `recursive`.

  kRun,    // Shell text, or a command as a list or as several arguments.
  kSpawn,  // The same, but one string is shell text only if it is told `shell`.
};

struct Function {
  Names names;
  Purpose purpose;
  Language language = Language::kNone;  // Or any.
  // If the name is a common one: it counts only after one of these, or on its own where the code
  // mentions the first.
  Names owners = "";
};

// `owner` is the name before its dot, if any.
Purpose PurposeOf(std::string_view owner, std::string_view name, Language language,
                  std::string_view code);

// Whether a function of that name may delete or run something.
bool MayHaveEffect(std::string_view name);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_LANGUAGES_FUNCTIONS_H_
