// Shell text, read by bash's grammar into a flat list of simple commands. Nothing is run.
#ifndef HOOKGATE_RULES_SHELL_SCRIPT_H_
#define HOOKGATE_RULES_SHELL_SCRIPT_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/arena.h"

namespace hookgate::shell {

constexpr int kMaxNesting = 64;
constexpr size_t kMaxWords = 500'000;

// Stands in a word for a value that only running the script would give. Read again, it is again
// an unknown expansion, as a `$NAME` that is left in a word is.
inline constexpr std::string_view kUnknown = "${…}";

// Stands in a word for `$PWD`. The byte never occurs in UTF-8.
constexpr char kWorkingDirectory = '\xfb';

// Of bytes in the text, or of commands in the script.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
};

struct Word {
  std::string_view text{};  // Without quotes, and with braces, `~` and `$HOME` expanded.
  bool known = true;        // It holds no other expansion.
  Range inner{};            // The commands that are substituted into it.
  Range place{};            // In the text, if it stands there as one whole word.
};

struct Redirect {
  enum class Type : uint8_t { kRead, kWrite, kText, kDescriptor };

  Type type = Type::kRead;
  bool is_stdin = false;
  Word* target = nullptr;  // For kText, the here-document or here-string.
};

// The redirects of a compound command are listed after it, as a command without words.
struct SimpleCommand {
  std::span<Range> word_places{};  // Of its assignments and words, as they are written.
  std::span<Word> words{};
  std::span<Redirect> redirects{};
  uint32_t begin = 0;
  bool has_place = true;  // False if it cannot be cut out, as in backticks.
  Range piped_from{};
  uint32_t opens = 0;   // How many subshells start with this command,
  uint32_t closes = 0;  // and how many end with it.
};

// Ordered by severity.
enum class Ending : uint8_t { kComplete, kUnreadable, kTooDeep, kTooLong };

// What all the scripts of one call share.
struct Reading {
  Arena& arena;
  std::string_view home;
  Ending ending = Ending::kComplete;
  std::string_view unread{};  // For kUnreadable: the text from the first construct that failed.
  int depth = 0;
  size_t words = 0;

  bool is_past_limit() const { return ending >= Ending::kTooDeep; }
};

// Counts one level of nesting for as long as it lives.
class Nesting {
 public:
  explicit Nesting(Reading& reading) : reading_(reading) {
    if (++reading.depth > kMaxNesting) reading.ending = Ending::kTooDeep;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --reading_.depth; }

 private:
  Reading& reading_;
};

// Substituted commands come before the command that holds them. After a syntax error, the result
// is what was read up to there.
std::vector<SimpleCommand> ReadScript(std::string_view text, Reading& reading);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_SCRIPT_H_
