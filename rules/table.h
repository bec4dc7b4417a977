// A DFA in a form that can be mapped from disk and walked in place:
//
//   u8  class[256]            the column of each byte
//   u16 columns               the last is for the end of the text
//   u16 next[states][columns] a state, or kNever or kMatched; state 0 starts
#ifndef HOOKGATE_RULES_TABLE_H_
#define HOOKGATE_RULES_TABLE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

// A DFA as RE2 reports it.
struct Automaton {
  std::span<const uint8_t> byte_classes;
  size_t columns = 0;
  std::vector<int> next;  // -1 is the dead state.
  std::vector<bool> matched;
};

// Nothing if there are no states, or too many for the format.
std::optional<std::string> EncodeTable(const Automaton& automaton);

// Stays within `table`, whatever it holds.
bool TableMatches(std::string_view table, std::string_view text);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_TABLE_H_
