#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_WORD_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_WORD_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/path.h"
#include "rules/shell/syntax/tree.h"

namespace hookgate::shell {

// Stands in a word for a value that only running the script would give. Read again, it is again
// an unknown expansion. So is a `$NAME` that is left in a word, which may also be empty.
inline constexpr std::string_view kUnknown = "${…}";

// Consecutive simple commands of one script, by their numbers in the order that they start.
struct CommandRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
};

// What a word stands for, if it is taken as a path.
enum class Breadth : uint8_t {
  kItself,
  kGlob,  // Each path that it matches.
  kSome,  // Those that a search picks, among the paths that it matches.
  kAll,   // Each path below a folder. The text is the folder and `/**`.
};

// A word as a program gets it.
struct Word {
  std::string_view text{};  // With all that is known expanded.
  bool known = true;        // It holds no other expansion.
  Breadth breadth = Breadth::kItself;
  bool may_vanish = false;  // It is all unknown, and may be no word or an empty value.
  CommandRange inner{};     // The commands that are substituted into it.
  syntax::Range source{};   // In the call's own text, if it stands there as one whole word.
};

inline constexpr Word kUnknownWord = {kUnknown, false};

// A word with this text, which is known if all of `parts` are.
Word WordMadeOf(std::string_view text, std::span<const Word> parts, Arena& arena);

// `word`, from its byte `from` on.
Word Suffix(Word word, size_t from);

// The name of the unknown variable that starts `text`, as `$A` or `${A}`, which is removed. Else
// empty.
std::string_view TakeVariable(std::string_view& text);

// Whether all of it is one such variable.
bool IsBareVariable(const Word& word);

// A path that starts with a drive is a Windows path in any shell. Any other stays as it is.
std::string_view WithoutDrive(std::string_view path, Arena& arena);

// The path `name` in `folder`.
Word Below(const Word& folder, std::string_view name, Breadth breadth, Arena& arena);

// The texts of `words`, with a space between two.
Word Joined(std::span<const Word> words, Arena& arena);

// Adds the runs of `word` between white space.
void AddSplit(const Word& word, std::vector<Word>& words);

std::span<const Word> Keep(const std::vector<Word>& words, Arena& arena);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_WORD_H_
