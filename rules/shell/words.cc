#include <algorithm>
#include <utility>

#include "base/text.h"
#include "rules/shell/expand.h"
#include "rules/shell/reader.h"

namespace hookgate::shell {
namespace {

constexpr bool IsNameCharacter(char c) { return IsLetter(c) || IsDigit(c) || c == '_'; }

// Whether `c` means itself anywhere in a word.
constexpr bool IsPlain(char c) {
  return !EndsWord(c) && c != '\\' && c != '\'' && c != '"' && c != '$' && c != '`' && c != '~' &&
         c != '{';
}

// Whether `text` is the `NAME=` or `NAME+=` of an assignment.
bool IsAssignmentStart(std::string_view text) {
  text.remove_prefix(NameSize(text));
  return text == "=" || text == "+=";
}

}  // namespace

size_t NameSize(std::string_view text) {
  if (text.empty() || IsDigit(text[0])) return 0;
  return static_cast<size_t>(std::find_if_not(text.begin(), text.end(), IsNameCharacter) -
                             text.begin());
}

bool Reader::AtWord() const { return !AtEnd() && (!EndsWord(Peek()) || At("<(") || At(">(")); }

Word Reader::ReadWord() {
  if (++reading_.words > kMaxWords) reading_.ending = Ending::kTooLong;
  const uint32_t begin = Here();
  const uint32_t first = Count();
  while (IsPlain(Peek())) ++at_;
  const std::string_view plain = text_.substr(begin, at_ - begin);
  if (!AtWord() && Peek() != '(') return {plain};

  Draft draft{std::string(plain)};
  while (!AtEnd()) {
    if (AtWord()) {
      ReadWordPart(draft, begin);
    } else if (Peek() != '(' || at_ == begin) {
      break;
    } else if (IsAssignmentStart(text_.substr(begin, at_ - begin))) {
      ReadArray(draft);
    } else if (Peek(1) != ')' && (std::string_view("?*+@!").find(text_[at_ - 1]) != kNotFound ||
                                  plain.find('*') != kNotFound)) {
      const size_t opening = at_;  // An extended glob, or zsh's qualifier of one.
      const uint32_t before = Count();
      SkipBracketed('(', ')');
      if (Count() != before) draft.AddUnknown();
      if (Count() == before) draft.text += text_.substr(opening, at_ - opening);
    } else {
      break;
    }
  }
  return {reading_.arena.Keep(draft.text), draft.known, {first, Count()}};
}

Word Reader::ExpectWord(size_t opening) {
  SkipBlanks();
  if (!AtWord()) Fail(opening);
  return ReadWord();
}

void Reader::ReadWordPart(Draft& draft, size_t begin) {
  const char c = Peek();
  switch (c) {
    case '\\':
      return ReadEscape(draft, "");
    case '\'':
      return ReadSingleQuotes(draft);
    case '"':
      return ReadExpanding(draft, /*in_quotes=*/true);
    case '$':
      return ReadDollar(draft, /*quoted=*/false);
    case '`':
      return ReadBackticks(draft, /*in_quotes=*/false);
    case '<':
    case '>':
      at_ += 2;
      draft.text += "/dev/fd/63";
      return ReadSubstitution(at_ - 2);
    case '~':
      if (at_ == begin ||
          (text_[at_ - 1] == '=' && IsAssignmentStart(text_.substr(begin, at_ - begin)))) {
        return ReadTilde(draft);
      }
      break;
    default:
      break;
  }
  draft.text += c == '{' ? kOpenMark : c == ',' ? kCommaMark : c == '}' ? kCloseMark : c;
  ++at_;
}

void Reader::ReadTilde(Draft& draft) {
  size_t size = 1;
  while (IsPlain(Peek(size)) && Peek(size) != '/') ++size;
  const std::string_view user = Rest().substr(1, size - 1);
  if (Peek(size) != '/' && !EndsWord(Peek(size))) {
    size = 1;
    draft.text += '~';
  } else if (user.empty() || user == "+" || user == "-") {
    AddVariable(draft, user.empty() ? "HOME" : user == "+" ? "PWD" : "OLDPWD", kUnknown);
  } else {
    Append(draft.text, {user == "root" ? "/" : "/home/", user});
  }
  at_ += size;
}

void Reader::ReadArray(Draft& draft) {
  const Nesting nesting(reading_);
  const size_t opening = at_++;
  for (SkipLines(); AtWord(); SkipLines()) ReadWord();
  if (!Take(")")) Fail(opening);
  draft.AddUnknown();
}

// An empty `escapable` means any character.
void Reader::ReadEscape(Draft& draft, std::string_view escapable) {
  if (Take("\\\n") || Take("\\\r\n")) return;
  if (at_ + 1 < text_.size() && (escapable.empty() || escapable.find(Peek(1)) != kNotFound)) ++at_;
  draft.text += text_[at_++];
}

void Reader::ReadSingleQuotes(Draft& draft) {
  const size_t opening = at_;
  const size_t close = text_.find('\'', opening + 1);
  if (close == kNotFound) return Fail(opening);
  draft.text += text_.substr(opening + 1, close - opening - 1);
  at_ = close + 1;
}

// Reads double quotes, or else the rest of the text as the body of a here-document.
void Reader::ReadExpanding(Draft& draft, bool in_quotes) {
  const size_t opening = at_;
  if (in_quotes) ++at_;
  while (!AtEnd()) {
    const char c = Peek();
    if (c == '"' && in_quotes) {
      ++at_;
      return;
    }
    if (c == '\\') {
      ReadEscape(draft, in_quotes ? "$`\\\"" : "$`\\");
    } else if (c == '$') {
      ReadDollar(draft, /*quoted=*/true);
    } else if (c == '`') {
      ReadBackticks(draft, in_quotes);
    } else {
      draft.text += text_[at_++];
    }
  }
  if (in_quotes) Fail(opening);
}

void Reader::ReadDollar(Draft& draft, bool quoted) {
  const size_t opening = at_++;
  const char c = Peek();
  if (c == '{') return ReadBraces(draft, quoted);
  if (c == '"' && !quoted) return ReadExpanding(draft, /*in_quotes=*/true);
  if (c == '\'' && !quoted) {
    size_t close = at_ + 1;
    while (close < text_.size() && text_[close] != '\'') close += text_[close] == '\\' ? 2 : 1;
    if (close >= text_.size()) return Fail(opening);
    draft.text += DecodeEscapes(text_.substr(at_ + 1, close - at_ - 1));
    at_ = close + 1;
  } else if (c == '[' || AtArithmetic()) {
    const Nesting nesting(reading_);
    SkipBracketed(c, c == '[' ? ']' : ')');
    draft.AddUnknown();
  } else if (Take("(")) {
    ReadSubstitution(opening);
    draft.AddUnknown();
  } else if (const size_t size = NameSize(Rest()); size > 0) {
    at_ += size;
    AddVariable(draft, text_.substr(opening + 1, size), text_.substr(opening, size + 1));
  } else if (IsDigit(c) || std::string_view("@*#?-$!").find(c) != kNotFound) {
    ++at_;
    draft.AddUnknown(text_.substr(opening, 2));
  } else {
    draft.text += '$';
  }
}

void Reader::ReadBraces(Draft& draft, bool quoted) {
  const Nesting nesting(reading_);
  const size_t opening = at_ - 1;
  const std::string_view name = Rest().substr(1, NameSize(Rest().substr(1)));
  std::string_view operation = Rest().substr(name.size() + 1);
  if (operation.starts_with(':')) operation.remove_prefix(1);
  const char sign = operation.empty() ? '}' : operation[0];
  const bool has_fallback = sign == '-' || sign == '=' || sign == '?';
  SkipBracketed('\0', '}', !quoted || !(has_fallback || sign == '+'));
  // These forms give the value of a variable that is set.
  const bool is_value = sign == '}' || has_fallback || operation.starts_with("%/}");
  AddVariable(draft, is_value ? name : "",
              sign == '}' ? text_.substr(opening, at_ - opening) : kUnknown);
}

void Reader::AddVariable(Draft& draft, std::string_view name, std::string_view spelling) const {
  if (name == "HOME") {
    draft.text += reading_.home;
  } else if (name == "PWD") {
    draft.text += kWorkingDirectory;
  } else {
    draft.AddUnknown(spelling);
  }
}

// A line break inside it does not start the here-documents that were announced before it.
void Reader::ReadSubstitution(size_t opening) {
  const Nesting nesting(reading_);
  std::vector<HereDocument> outer = std::exchange(pending_, {});
  const bool was_in_substitution = std::exchange(in_substitution_, true);
  ReadSubshell(opening);
  in_substitution_ = was_in_substitution;
  outer.insert(outer.end(), pending_.begin(), pending_.end());
  pending_ = std::move(outer);
}

void Reader::ReadBackticks(Draft& draft, bool in_quotes) {
  const Nesting nesting(reading_);
  const size_t opening = at_++;
  Draft script;
  while (!AtEnd() && Peek() != '`') {
    if (Peek() == '\\') {
      ReadEscape(script, in_quotes ? "$`\\\"" : "$`\\");
    } else {
      script.text += text_[at_++];
    }
  }
  draft.AddUnknown();
  if (!Take("`")) return Fail(opening);
  const uint32_t first = Count();
  Reader reader(reading_.arena.Keep(script.text), reading_, commands_);
  reader.has_place_ = false;
  reader.ReadAll();
  MarkSubshell(first);
}

// `((` opens arithmetic only if its two parentheses close together. The search for them is
// bounded, which keeps reading linear.
bool Reader::AtArithmetic() const {
  constexpr size_t kFarthest = 2048;
  if (!At("((")) return false;
  const std::string_view ahead = Rest().substr(0, kFarthest);
  int depth = 0;
  for (size_t i = 1; i < ahead.size(); ++i) {
    const char c = ahead[i];
    if (c == '\\') ++i;
    if (c == '\'' || c == '"') i = std::min(ahead.find(c, i + 1), ahead.size());
    if (c == '(') ++depth;
    if (c == ')' && --depth == 0) return Peek(i + 1) == ')';
  }
  return Rest().size() > kFarthest ? Rest()[2] == ' ' : true;
}

// Moves past the bracket here and the one that closes it, reading the substitutions between.
void Reader::SkipBracketed(char open, char close, bool single_quotes_count) {
  const size_t opening = at_++;
  Draft ignored;
  for (size_t depth = 1; !AtEnd(); ignored.text.clear()) {
    const char c = Peek();
    if (c == '\\' || c == '"' || c == '`' || (c == '\'' && single_quotes_count)) {
      ReadWordPart(ignored, opening);
    } else if (c == '$') {
      ReadDollar(ignored, !single_quotes_count);
    } else {
      ++at_;
      if (c == open && open != '\0') ++depth;
      if (c == close && --depth == 0) return;
    }
  }
  Fail(opening);
}

}  // namespace hookgate::shell
