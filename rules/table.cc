#include "rules/table.h"

#include <cstring>

namespace hookgate {
namespace {

constexpr uint16_t kNever = 0xfffe;
constexpr uint16_t kMatched = 0xffff;
constexpr size_t kClassBytes = 256;

uint16_t Load(const char* cells, size_t index) {
  uint16_t cell = 0;
  std::memcpy(&cell, cells + index * sizeof cell, sizeof cell);
  return cell;
}

// Whether nothing can lead out of `state`, as after the failure of an anchored pattern.
bool IsTrap(const Automaton& automaton, size_t state) {
  const auto row = std::span(automaton.next).subspan(state * automaton.columns, automaton.columns);
  for (const int next : row) {
    if (next >= 0 && static_cast<size_t>(next) != state) return false;
  }
  return true;
}

}  // namespace

std::optional<std::string> EncodeTable(const Automaton& automaton) {
  const size_t states = automaton.matched.size();
  if (states == 0 || states >= kNever) return {};
  // The walk ends at a match or a trap, so those states get no rows.
  std::vector<uint16_t> renamed(states);
  uint16_t rows = 1;
  for (size_t state = 1; state < states; ++state) {
    renamed[state] = automaton.matched[state]   ? kMatched
                     : IsTrap(automaton, state) ? kNever
                                                : rows++;
  }
  std::vector<uint16_t> cells = {static_cast<uint16_t>(automaton.columns)};
  for (size_t state = 0; state < states; ++state) {
    for (size_t column = 0; renamed[state] < kNever && column < automaton.columns; ++column) {
      const int next = automaton.next[state * automaton.columns + column];
      cells.push_back(automaton.matched[state] ? kMatched
                      : next < 0               ? kNever
                                               : renamed[static_cast<size_t>(next)]);
    }
  }
  std::string table(automaton.byte_classes.begin(), automaton.byte_classes.end());
  return table.append(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof cells[0]);
}

bool TableMatches(std::string_view table, std::string_view text) {
  if (table.size() < kClassBytes + sizeof(uint16_t)) return false;
  const char* cells = table.data() + kClassBytes + sizeof(uint16_t);
  const size_t cell_count = (table.size() - kClassBytes) / sizeof(uint16_t) - 1;
  const size_t columns = Load(table.data() + kClassBytes, 0);
  const auto step = [&](size_t state, size_t column) {
    const size_t index = state * columns + column;
    return index < cell_count ? Load(cells, index) : kNever;
  };
  uint16_t state = 0;
  for (const char c : text) {
    state = step(state, static_cast<uint8_t>(table[static_cast<uint8_t>(c)]));
    if (state >= kNever) return state == kMatched;
  }
  return step(state, columns - 1) == kMatched;
}

}  // namespace hookgate
