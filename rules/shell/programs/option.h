// One option of a program: its names, whether it takes a value, and what it means.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_OPTION_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_OPTION_H_

#include <cstdint>
#include <string_view>

namespace hookgate::shell {

// Names with a space between two. Half the size of a string_view, which keeps the tables in few
// pages.
using Names = const char*;

// As IsOneOf, without the pass that measures the list.
constexpr bool IsAmong(std::string_view name, Names names) {
  for (;; ++names) {
    size_t size = 0;
    while (size < name.size() && names[size] > ' ' && names[size] == name[size]) ++size;
    if (size == name.size() && size > 0 && names[size] <= ' ') return true;
    for (names += size; *names > ' ';) ++names;
    if (*names == '\0') return false;
  }
}

enum class Arity : uint8_t {
  kNone,
  kAttached,  // It may have a value, but only in its own word: `-uno`, `--color=never`.
  kOne,       // In its own word, or else the next.
  kTwo,       // Two later words, as in `jq --arg NAME VALUE`. The second counts as its value.
  kMany,      // All words up to the next option.
  kCommand,   // The words up to `;` or `{} +`.
};

// These are bits, and an option may have several. One with none is known by its arity alone.
enum Meaning : uint32_t {
  kNoMeaning = 0,

  // A program that only looks still does so with it, in GNU's build and in BSD's. A call is never
  // approved with an option that lacks this.
  kHarmless = 1 << 0,

  // What its value is.
  kReads = 1 << 1,         // A file that it reads.
  kReadsAfterAt = 1 << 2,  // Text, but `@FILE` and `NAME=@FILE` stand for that file.
  kWrites = 1 << 3,        // A file that it writes, or the folder that it copies to.
  kDirectory = 1 << 4,     // The folder where it runs.
  kPattern = 1 << 5,       // Its pattern or program, which the first operand then is not.
  kFilter = 1 << 6,        // A glob that picks the files to search.
  kScript = 1 << 7,        // Shell text that it runs.
  kFirstWords = 1 << 8,    // Words that go before those of the command that it runs.
  kGitFormat = 1 << 9,     // A format, which may have git run gpg.
  kNewBranch = 1 << 10,    // A branch that it makes and switches to.

  // What the program then does.
  kRuns = 1 << 11,           // It runs the words after this option as a command.
  kInert = 1 << 12,          // It neither runs, reads nor changes what its operands name.
  kEdits = 1 << 13,          // It overwrites the files that it would read.
  kMirrors = 1 << 14,        // It deletes what the destination alone has.
  kKeeps = 1 << 15,          // It overwrites nothing.
  kDeletes = 1 << 16,        // It deletes its files, or those that it copies.
  kRecursive = 1 << 17,      // It works on whole trees.
  kFollowsLinks = 1 << 18,   // In those trees, it follows symbolic links.
  kShowsHidden = 1 << 19,    // It may search hidden files, which it otherwise skips.
  kOnlyLists = 1 << 20,      // Its operands are patterns, and no longer things to make.
  kDiscards = 1 << 21,       // It causes its Program::loss.
  kSpares = 1 << 22,         // It does not, unless another option has kDiscards.
  kSelectsOutput = 1 << 23,  // Program::prints holds only with one of these.
  kChangesOutput = 1 << 24,  // Program::prints does not hold.

  kChangesRemotes = 1 << 25,  // A later fetch or push may go elsewhere.

  kEverywhere = 1 << 26,  // It counts after a subcommand too, despite `options_come_first`.
  kShowsUrls = 1 << 27,   // Those of git's remotes, which may hold a password.
  kJqProgram = 1 << 28,   // Its value is one, and is run on what the program would print.
  kJudgedApart =
      1 << 29,  // It does no more than the command in its value, which runs where it does.
  kHidesContent = 1 << 30,   // It prints only names, counts or sums of what it reads.
  kShowsContent = 1U << 31,  // It prints the content after all.
};

constexpr Meaning operator|(Meaning a, Meaning b) {
  return static_cast<Meaning>(static_cast<uint32_t>(a) | b);
}

struct Option {
  // Its aliases, with their dashes. `-#` is any number, as in `head -5`. If it is harmless only
  // with some values, each follows as `=VALUE`, or as `=START*`.
  Names names;
  Arity arity;
  Meaning meaning;

  constexpr bool Means(Meaning any) const { return (meaning & any) != 0; }
  constexpr bool needs_value() const {
    return arity == Arity::kOne || arity == Arity::kTwo || arity == Arity::kMany;
  }
};

// The rows of the tables, by their arity.
constexpr Option Switch(Names names, Meaning meaning = kNoMeaning) {
  return {names, Arity::kNone, meaning};
}
constexpr Option Attached(Names names, Meaning meaning = kNoMeaning) {
  return {names, Arity::kAttached, meaning};
}
constexpr Option Value(Names names, Meaning meaning = kNoMeaning) {
  return {names, Arity::kOne, meaning};
}
constexpr Option TwoValues(Names names, Meaning meaning = kNoMeaning) {
  return {names, Arity::kTwo, meaning};
}
constexpr Option ManyValues(Names names) { return {names, Arity::kMany, kNoMeaning}; }
constexpr Option CommandValue(Names names, Meaning meaning = kNoMeaning) {
  return {names, Arity::kCommand, kScript | meaning};
}

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_OPTION_H_
