// The expansions that need nothing but the text itself.
#ifndef HOOKGATE_RULES_SHELL_EXPAND_H_
#define HOOKGATE_RULES_SHELL_EXPAND_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/shell/script.h"

namespace hookgate::shell {

// While a word is read, these stand for its unquoted `{`, `,` and `}`. None occurs in UTF-8.
constexpr char kOpenMark = '\xf8';
constexpr char kCommaMark = '\xf9';
constexpr char kCloseMark = '\xfa';

std::string_view WithoutBraceMarks(std::string_view text, Arena& arena);

// Adds the words that `a{b,c}` stands for. Past 256 of them, it adds one unknown word instead.
void AddBraceExpansions(Word word, Reading& reading, std::vector<Word>& words);

// Decodes backslash escapes, as `$'...'`, `printf` and `echo -e` do.
std::string DecodeEscapes(std::string_view text);

// What `echo` or `printf` prints, given its arguments. Widths and precisions are ignored.
std::string EchoOutput(std::span<const Word> arguments);
std::string PrintfOutput(std::span<const Word> arguments);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_EXPAND_H_
