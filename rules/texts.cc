#include "rules/texts.h"

namespace hookgate {

void Texts::MoveTo(const Unit& unit) {
  const bool is_same_command = unit.command != nullptr && unit.command == question_.unit.command;
  current_ &= is_same_command ? kSubjectsOfNoTarget : kSubjectsOfWholeCall;
  if (!is_same_command) question_.only_looks.reset();
  question_.unit = unit;
}

std::span<const Text> Texts::Of(Subject subject, std::string_view argument) {
  const auto find_texts = KeyOf(subject).find_texts;
  question_.argument = argument;
  if (subject == Subject::kInput) {
    const auto [entry, is_new] = arguments_.try_emplace(argument);
    if (is_new) find_texts(question_, entry->second);
    return entry->second.texts();
  }
  const auto index = static_cast<size_t>(subject);
  const uint64_t bit = uint64_t{1} << index;
  if ((current_ & bit) == 0 && find_texts != nullptr) {
    if (argument.empty()) current_ |= bit;
    lists_[index].Clear();
    find_texts(question_, lists_[index]);
  }
  return lists_[index].texts();
}

}  // namespace hookgate
