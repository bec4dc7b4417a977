#include "rules/shell/evaluate/expand.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/printing.h"
#include "rules/shell/syntax/braces.h"

namespace hookgate::shell {
namespace {

using syntax::Part;

// Parts two words while they are one text. It does not occur in UTF-8.
constexpr char kSplitMark = '\xfb';
// Stands for a sequence that is not listed.
constexpr char kSequenceMark = '\xfc';

bool HoldsCommand(const syntax::Chain<syntax::Word>& words) {
  for (const syntax::Word& word : words) {
    for (const Part& part : word.parts) {
      if (part.script != nullptr || HoldsCommand(part.words)) return true;
    }
  }
  return false;
}

// What stands between the name and the closing brace, such as `[@]`.
std::string_view AfterName(const Part& variable) {
  if (!variable.text.starts_with("${")) return "";
  const std::string_view rest = variable.text.substr(2 + variable.name().size());
  return rest.substr(0, rest.size() - (rest.ends_with('}') ? 1 : 0));
}

std::optional<size_t> SmallNumber(std::string_view text) {
  if (text.empty() || text.size() > 2 || !std::all_of(text.begin(), text.end(), IsDigit)) return {};
  return (text.size() == 2 ? (text[0] - '0') * 10 : 0) + (text.back() - '0');
}

template <typename T>
const T* Pick(const T* first, Choices& choices) {
  size_t count = 0;
  for (const T* each = first; each != nullptr; each = each->other) ++count;
  for (size_t skip = choices.Pick(count); skip > 0; --skip) first = first->other;
  return first;
}

}  // namespace

struct Expander::Draft {
  bool is_argument = false;
  std::string text{};
  bool known = true;
  Breadth breadth = Breadth::kItself;
  bool has_quotes = false;
  bool may_vanish = false;
  bool has_stand_in = false;  // A path that it spells out is only the worst that it may be.
  bool has_open_mark = false;
  bool has_choices = false;  // A comma follows that mark.

  void AddUnknown(std::string_view spelling = kUnknown) {
    text += spelling;
    known = false;
  }

  void NoteWildcards(std::string_view more) {
    if (is_argument && breadth == Breadth::kItself && HasWildcard(more)) breadth = Breadth::kGlob;
  }

  void AddUnquoted(std::string_view more) {
    NoteWildcards(more);
    std::string listed;
    if (is_argument && more.find('{') != kNotFound && Contains(more, "..")) {
      more = listed = WithSequencesListed(more, {&kSequenceMark, 1});
      known = known && more.find(kSequenceMark) == kNotFound;
    }
    for (const char c : more) {
      has_open_mark = has_open_mark || (c == '{' && is_argument);
      has_choices = has_choices || (c == ',' && has_open_mark);
      if (c == kSequenceMark) text += kUnknown;
      if (c != kSequenceMark) text += has_open_mark ? WithBraceMark(c) : c;
    }
  }

  void AddFields(std::string_view whole, Arena& arena, std::vector<Word>& words) const {
    if (whole.empty() && has_quotes && !has_choices) words.emplace_back();
    while (!whole.empty()) {
      const std::string_view field = TakeUntil(whole, kSplitMark);
      if (field.empty()) continue;
      const bool is_plain =
          breadth == Breadth::kGlob && !HasWildcard(field) && field.find('(') == kNotFound;
      Word& word = words.emplace_back(Word{arena.Keep(field),
                                           known || (!has_stand_in && field.find('$') == kNotFound),
                                           is_plain ? Breadth::kItself : breadth});
      word.may_vanish = !has_quotes && IsBareVariable(word);
    }
  }
};

Word Expander::One(const syntax::Word& word) {
  if (word.parts.empty()) return {.text = word.plain, .source = word.source};
  Draft draft;
  AddParts(word, draft);

  return {arena_.Keep(draft.text), draft.known, draft.breadth, draft.may_vanish, {}, word.source};
}

void Expander::AddArguments(const syntax::Word& word, std::vector<Word>& words) {
  if (word.parts.empty())
    return words.push_back({.text = word.plain,
                            .breadth = HasWildcard(word.plain) && word.plain != "["
                                           ? Breadth::kGlob
                                           : Breadth::kItself,
                            .source = word.source});
  Draft draft{.is_argument = true};
  AddParts(word, draft);

  const size_t first = words.size();
  if (!draft.has_choices) {
    draft.AddFields(draft.has_open_mark ? WithoutBraceMarks(draft.text) : draft.text, arena_,
                    words);
  } else if (const auto choices = ExpandBraces(draft.text, evaluation_.allowance)) {
    for (const std::string& text : *choices) draft.AddFields(text, arena_, words);
  } else {
    evaluation_.progress.ending = syntax::Ending::kTooLong;
    return words.push_back(kUnknownWord);
  }
  if (words.size() > first + 1) evaluation_.progress.CountWords(words.size() - first - 1);
  if (words.size() == first + 1) words.back().source = word.source;
}

void Expander::AddParts(const syntax::Word& word, Draft& draft) {
  const size_t size = draft.text.size();
  for (const Part& part : word.parts) AddPart(part, draft);
  evaluation_.work += (draft.text.size() - size) / 256;
}

void Expander::AddPart(const Part& part, Draft& draft) {
  draft.has_quotes = draft.has_quotes ||
                     (part.is_quoted && !part.text.ends_with('@') && !part.text.ends_with("[@]}"));
  switch (part.type) {
    case Part::Type::kText:
      if (part.is_quoted) draft.text += part.text;
      if (!part.is_quoted) draft.AddUnquoted(part.text);
      return;
    case Part::Type::kTilde:
      if (part.text.empty() || IsOneOf(part.text, "+ -")) {
        const std::optional<Value> value = ValueOf(part.text.empty()  ? "HOME"
                                                   : part.text == "+" ? "PWD"
                                                                      : "OLDPWD");
        const Variable* home = part.text.empty() ? state_.Find("HOME") : nullptr;
        // Without HOME, a shell looks up the account's.
        if (home != nullptr && home->origin == Variable::Origin::kUnset)
          return Append(draft.text, {evaluation_.home});
        return value ? AddValue(*value, {.is_quoted = true}, draft) : draft.AddUnknown();
      }
      return Append(draft.text, {part.text == "root" ? "/" : "/home/", part.text});
    case Part::Type::kVariable:
      return AddVariable(part, draft);
    case Part::Type::kProcess:
      draft.text += "/dev/fd/63";
      return;
    case Part::Type::kPattern:
      if (HoldsCommand(part.words)) return draft.AddUnknown();
      draft.text += part.text;
      draft.NoteWildcards("*");
      return;
    case Part::Type::kCommand: {
      const auto printed = std::find_if(printed_.begin(), printed_.end(),
                                        [&](const auto& each) { return each.first == &part; });
      if (printed != printed_.end()) return AddValue(printed->second, part, draft);
      draft.may_vanish = !state_.fails_on_error;
      if (draft.is_argument && !part.is_quoted) evaluation_.has_estimates = true;
      return draft.AddUnknown();
    }
    case Part::Type::kArithmetic:
    case Part::Type::kArray:
      return draft.AddUnknown();
  }
}

void Expander::AddValue(Value value, const Part& part, Draft& draft) {
  constexpr size_t kAlwaysCopied = 256;
  const bool splits = draft.is_argument && !part.is_quoted;
  const bool keeps_apart = splits || (draft.is_argument && part.type == Part::Type::kVariable &&
                                      part.text.find('@') != kNotFound);
  const Variable* separators = splits ? state_.Find("IFS") : nullptr;
  size_t size = 0;
  for (const Word& word : value.first(std::min(value.size(), kAlwaysCopied + 1)))
    size += word.text.size() + 1;
  if ((size > kAlwaysCopied && !evaluation_.MayRepeat()) ||
      (separators != nullptr && separators->origin != Variable::Origin::kUnset &&
       !(separators->is_known && separators->value.size() == 1 &&
         Trim(separators->value[0].text).empty())))
    return draft.AddUnknown();
  evaluation_.work += value.size() + size / 32;
  evaluation_.uses_values = evaluation_.uses_values || part.type != Part::Type::kText;
  // Several words are then one text, or text is joined to the first and the last of them.
  if (value.size() > 1 && (!splits || !draft.text.empty() || part.next != nullptr))
    evaluation_.has_estimates = true;
  for (const Word& word : value) {
    if (&word != value.data())
      draft.text += keeps_apart ? kSplitMark : part.type == Part::Type::kCommand ? '\n' : ' ';
    const size_t start = draft.text.size();
    draft.text += word.text;
    draft.known = draft.known && word.known;
    draft.has_stand_in = draft.has_stand_in || (!word.known && !Contains(word.text, "$"));
    // zsh neither splits nor globs a variable, and a search's pattern holds only as it is.
    if (word.breadth == Breadth::kItself
            ? splits && word.text != kCommitId &&
                  (!word.known || word.text.find_first_of(" \t\n*?[") != kNotFound)
            : Contains(word.text, "**") && (start > 0 || part.next != nullptr) && value.size() == 1)
      evaluation_.has_estimates = true;
    if (word.breadth != Breadth::kItself && draft.breadth != Breadth::kSome)
      draft.breadth = word.breadth;
    if (!splits || word.breadth != Breadth::kItself) continue;
    draft.NoteWildcards(word.text);
    const std::string_view blanks =
        separators != nullptr && separators->origin != Variable::Origin::kUnset
            ? separators->value[0].text
            : " \t\n";
    std::replace_if(
        draft.text.begin() + static_cast<ptrdiff_t>(start), draft.text.end(),
        [&](char c) { return blanks.find(c) != kNotFound; }, kSplitMark);
  }
}

void Expander::AddVariable(const Part& part, Draft& draft) {
  const std::string_view name = part.name();
  const std::string_view operation = part.operation();
  const std::string_view rest = AfterName(part);
  if (name.empty()) return draft.AddUnknown(part.text.starts_with("${") ? kUnknown : part.text);
  std::optional<Value> value = ValueOf(name);
  const bool is_whole = IsOneOf(name, "@ *") || IsOneOf(rest, "[@] [*]");
  const std::optional<size_t> index = rest.starts_with('[') && rest.ends_with(']')
                                          ? SmallNumber(rest.substr(1, rest.size() - 2))
                                          : std::nullopt;
  if (value && !is_whole)
    value = value->subspan(std::min(index.value_or(0), value->size()))
                .first(index.value_or(0) < value->size() ? 1 : 0);
  if (operation.find_first_of("-=+") != kNotFound) return AddDefaulted(part, value, draft);
  if (operation.ends_with('?')) {
    state_.Check(name, arena_);
    const bool fails = value && (value->empty() || (*value)[0].text.empty());
    return value && !fails ? AddValue(*value, part, draft) : draft.AddUnknown();
  }
  if (!operation.empty()) {
    const std::optional<Word> trimmed = value ? Trimmed(part, *value) : std::nullopt;
    if (trimmed) return AddValue({&*trimmed, 1}, part, draft);
    return draft.AddUnknown(value ? std::string(kUnknown) : Concat({"${", name, "}"}));
  }
  if (value && (rest.empty() || is_whole || index)) return AddValue(*value, part, draft);
  if (draft.is_argument && !part.is_quoted) evaluation_.has_estimates = true;
  draft.AddUnknown(rest.empty() ? part.text : kUnknown);
}

// For `${name:-word}`, `${name:=word}` and `${name:+word}`.
void Expander::AddDefaulted(const Part& part, std::optional<Value> value, Draft& draft) {
  const std::string_view operation = part.operation();
  const Variable* variable = state_.Find(part.name());
  Choices& choices = evaluation_.choices;
  const bool is_set =
      value ? !value->empty() &&
                  (!(*value)[0].text.empty() ||
                   (operation[0] != ':' &&
                    (variable == nullptr || variable->origin != Variable::Origin::kUnset)))
            : operation.ends_with('+') || choices.gives_up ||
                  (variable != nullptr && variable->is_checked) || choices.Pick(2) == 0;
  if (operation.ends_with('+') ? !value : is_set && !value) {
    if (operation.ends_with('=')) state_.Check(part.name(), arena_);
    return draft.AddUnknown();
  }
  if (is_set != operation.ends_with('+')) return AddValue(is_set ? *value : Value(), part, draft);
  Draft given;
  for (const syntax::Word& word : part.words) AddParts(word, given);
  const bool is_home = !part.is_quoted && (given.text == "~" || given.text.starts_with("~/"));
  if (is_home) given.text.replace(0, 1, evaluation_.home);
  const Value word = Single({arena_.Keep(given.text), given.known, given.breadth});
  if (operation.ends_with('=')) state_.Set(part.name(), word, Variable::Origin::kDefault, arena_);
  used_.push_back(&(*arena_.New<Variable>() = {
                        .name = part.name(), .value = word, .origin = Variable::Origin::kDefault}));
  AddValue(word, part, draft);
}

// For `${name%pattern}` and `${name#pattern}`.
std::optional<Word> Expander::Trimmed(const Part& part, Value value) {
  constexpr size_t kLongest = 256;
  if (value.size() != 1) return {};
  Word word = value[0];
  Draft pattern;
  for (const syntax::Word& each : part.words) AddParts(each, pattern);
  const std::string_view operation = part.operation();
  const bool is_of_end = operation[0] == '%';
  const bool is_certain =
      (word.known && word.breadth == Breadth::kItself) || (is_of_end && pattern.text == "/");
  if (!is_certain || !pattern.known || std::max(word.text.size(), pattern.text.size()) > kLongest ||
      !evaluation_.MayRepeat())
    return {};
  const size_t size = word.text.size();
  evaluation_.work += size;
  for (size_t i = 0; i <= size; ++i) {
    const size_t cut = operation.size() == 2 ? size - i : i;
    if (!FitsPattern(pattern.text,
                     is_of_end ? word.text.substr(size - cut) : word.text.substr(0, cut)))
      continue;
    word.text = is_of_end ? word.text.substr(0, size - cut) : word.text.substr(cut);
    break;
  }
  return word;
}

const Variable* Expander::Choose(std::string_view name) {
  const Variable* variable = state_.Find(name);
  if (variable == nullptr || variable->other == nullptr) return variable;
  Variable chosen = *Pick(variable, evaluation_.choices);
  chosen.other = nullptr;
  if (evaluation_.choices.gives_up)
    chosen = {.name = name, .is_known = false, .is_checked = true, .is_dropped = true};
  state_.Push(chosen, arena_);
  return state_.variables;
}

// Nothing unless it was dropped, and may have been harmful.
std::optional<Expander::Value> Expander::WorstValueOf(std::string_view name) {
  if (state_.history == nullptr || !state_.IsDropped(name)) return {};
  evaluation_.has_estimates = true;
  const Word* worst = state_.history->WorstValueOf(name, state_.position.current);
  if (worst == nullptr) return {};
  return Single({worst->text, false, worst->breadth});
}

// Nothing if it is not known.
std::optional<Expander::Value> Expander::ValueOf(std::string_view name) {
  const std::optional<size_t> position = name == "0" ? std::nullopt : SmallNumber(name);
  const std::string_view kept_as = position || name == "*" ? "@"
                                   : name == "BASH_SOURCE" ? "0"
                                                           : name;
  const Variable* variable = Choose(kept_as);
  if (variable == nullptr || !variable->is_known) {
    if (const std::optional<Value> worst = WorstValueOf(kept_as)) return worst;
  }
  if (variable == nullptr || variable->origin == Variable::Origin::kEnvironment) {
    if (name == "HOME") return Single({evaluation_.home});
    if (name == "PWD" || name == "OLDPWD") {
      const Directory& directory = name == "PWD" ? CurrentDirectory() : state_.position.previous;
      return Single({directory.path, directory.known});
    }
    evaluation_.has_estimates = true;
  }
  if (variable == nullptr || (position && !variable->is_known))
    variable = &(*arena_.New<Variable>() = {
                     .name = name, .is_known = false, .origin = Variable::Origin::kEnvironment});
  used_.push_back(variable);
  if (!variable->is_known ||
      (variable->origin == Variable::Origin::kUnset && state_.fails_on_unset))
    return {};
  if (!position) return variable->value;
  const Value arguments = variable->value;
  const Value before = arguments.first(std::min(*position - 1, arguments.size()));
  if (std::any_of(
          before.begin(), before.end(),
          [](const Word& word) { return word.breadth != Breadth::kItself || !word.known; }) ||
      (before.size() == arguments.size() && state_.fails_on_unset))
    return {};
  const Value argument =
      arguments.subspan(before.size()).first(before.size() < arguments.size() ? 1 : 0);
  // One that the script has tested is not the empty one.
  const Variable* tested = argument.empty() ? state_.Find(name) : nullptr;
  if (tested != nullptr && tested->is_checked && tested->number > variable->number) return {};
  return argument;
}

const Directory& Expander::CurrentDirectory() {
  Position& position = state_.position;
  if (position.other != nullptr) {
    position = evaluation_.choices.gives_up ? WorstPosition(position, state_.history)
                                            : Position(*Pick(&position, evaluation_.choices));
    position.other = nullptr;
  }
  return position.current;
}

std::span<const Variable* const> Expander::TakeUsed(size_t first) {
  if (used_.size() == first) return {};
  const std::span<const Variable* const> taken =
      arena_.Keep(std::span<const Variable* const>(used_).subspan(first));
  used_.resize(first);
  return taken;
}

}  // namespace hookgate::shell
