#include "rules/shell/programs/word.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate::shell {

Word WordMadeOf(std::string_view text, std::span<const Word> parts, Arena& arena) {
  return {arena.Keep(text),
          std::all_of(parts.begin(), parts.end(), [](const Word& part) { return part.known; })};
}

Word Suffix(Word word, size_t from) {
  word.text.remove_prefix(from);
  word.source = {};
  return word;
}

std::string_view TakeVariable(std::string_view& text) {
  const size_t start = text.starts_with("${") ? 2 : 1;
  const std::string_view name =
      text.starts_with('$') ? text.substr(start, syntax::ParameterSize(text.substr(start))) : "";
  if (name.empty() || (start == 2 && !text.substr(start + name.size()).starts_with('}'))) return "";
  text.remove_prefix(name.size() + start * 2 - 1);
  return name;
}

bool IsBareVariable(const Word& word) {
  std::string_view text = word.text;
  return !word.known && !TakeVariable(text).empty() && text.empty();
}

std::string_view WithoutDrive(std::string_view path, Arena& arena) {
  return IsWindowsPath(path) ? arena.Keep(FromWindowsPath(path)) : path;
}

Word Below(const Word& folder, std::string_view name, Breadth breadth, Arena& arena) {
  if (folder.text.size() > kLongestPath) return kUnknownWord;
  if (folder.breadth == Breadth::kSome || breadth == Breadth::kItself)
    breadth = folder.breadth == Breadth::kAll ? Breadth::kSome : folder.breadth;
  // A folder that is the empty text is no folder, and one that is left out is the current one.
  const bool is_bare = IsBareVariable(folder);
  return {arena.Keep(Concat({is_bare && folder.may_vanish ? "./" : "",
                             is_bare && !folder.may_vanish ? kUnknown : folder.text,
                             folder.text.ends_with('/') ? "" : "/", name})),
          folder.known, breadth};
}

Word Joined(std::span<const Word> words, Arena& arena) {
  if (words.size() == 1) return words[0];
  std::string text;
  for (const Word& word : words) Append(text, {&word == words.data() ? "" : " ", word.text});
  return WordMadeOf(text, words, arena);
}

void AddSplit(const Word& word, std::vector<Word>& words) {
  for (const std::string_view run : SplitAtSpaces(word.text))
    words.push_back({run, word.known || run.find('$') == kNotFound, word.breadth});
}

std::span<const Word> Keep(const std::vector<Word>& words, Arena& arena) {
  return arena.Keep(std::span(words));
}

}  // namespace hookgate::shell
