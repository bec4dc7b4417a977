#include <algorithm>
#include <utility>

#include "base/text.h"
#include "rules/shell/expand.h"
#include "rules/shell/reader.h"

namespace hookgate::shell {
namespace {

struct Operator {
  std::string_view token;
  Redirect::Type type;
};

// Longer tokens come before their prefixes.
constexpr Operator kRedirects[] = {
    {"<<<", Redirect::Type::kText},      {"<<-", Redirect::Type::kText},
    {"<<", Redirect::Type::kText},       {"<&", Redirect::Type::kDescriptor},
    {"<>", Redirect::Type::kWrite},      {"<", Redirect::Type::kRead},
    {">&", Redirect::Type::kDescriptor}, {">>", Redirect::Type::kWrite},
    {">|", Redirect::Type::kWrite},      {">", Redirect::Type::kWrite},
    {"&>>", Redirect::Type::kWrite},     {"&>", Redirect::Type::kWrite},
};

// The size of the `2` in `2>log`, or of the `{fd}` in `{fd}>log`, if `text` starts with one.
size_t DescriptorSize(std::string_view text) {
  if (text.starts_with('{')) {
    const size_t name = NameSize(text.substr(1));
    return name > 0 && text.substr(name + 1).starts_with('}') ? name + 2 : 0;
  }
  return static_cast<size_t>(std::find_if_not(text.begin(), text.end(), IsDigit) - text.begin());
}

bool EndsInContinuation(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

std::string_view WithoutTabs(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of('\t'), line.size()));
}

std::string WithoutLeadingTabs(std::string_view lines) {
  std::string out;
  while (!lines.empty()) Append(out, {WithoutTabs(TakeUntil(lines, '\n')), "\n"});
  return out;
}

template <typename T>
std::span<T> Keep(const std::vector<T>& items, Arena& arena) {
  return items.empty() ? std::span<T>() : arena.Keep(std::span(items));
}

}  // namespace

std::vector<SimpleCommand> ReadScript(std::string_view text, Reading& reading) {
  std::vector<SimpleCommand> commands;
  Reader(text, reading, commands).ReadAll();
  return commands;
}

void Reader::ReadAll() {
  ReadList();
  if (!AtEnd()) Fail(at_);
  for (const HereDocument& document : pending_) document.body->text = "";
}

bool Reader::Take(std::string_view token) {
  if (!At(token)) return false;
  at_ += token.size();
  return true;
}

void Reader::Fail(size_t from) {
  if (reading_.ending == Ending::kComplete) {
    reading_.ending = Ending::kUnreadable;
    reading_.unread = text_.substr(std::min(from, text_.size()));
  }
  at_ = text_.size();
}

void Reader::SkipBlanks() {
  while (!AtEnd()) {
    if (IsBlank(Peek())) {
      ++at_;
    } else if (Peek() == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (Peek() != '\\' || !(Take("\\\n") || Take("\\\r\n"))) {
      return;
    }
  }
}

void Reader::SkipLines() {
  for (SkipBlanks(); !AtEnd() && Take("\n"); SkipBlanks()) {
    for (const HereDocument& document : std::exchange(pending_, {})) ReadHereDocument(document);
  }
}

// The next word as it is written, if it is short enough for a keyword.
std::string_view Reader::PeekKeyword() const {
  constexpr size_t kLongest = sizeof "function";
  size_t size = 0;
  while (size < kLongest && !EndsWord(Peek(size))) ++size;
  return Rest().substr(0, size);
}

bool Reader::TakeKeyword(std::string_view keyword) {
  return PeekKeyword() == keyword && Take(keyword);
}

void Reader::Expect(std::string_view keyword, size_t opening) {
  if (!TakeKeyword(keyword)) Fail(AtEnd() ? opening : at_);
}

void Reader::MarkSubshell(uint32_t first) {
  if (first == Count()) return;
  ++commands_[first].opens;
  ++commands_.back().closes;
}

bool Reader::AtListEnd() const {
  return AtEnd() || Peek() == ')' || At(";;") || At(";&") ||
         IsOneOf(PeekKeyword(), "then else elif fi do done esac }");
}

void Reader::ReadList() {
  for (SkipLines(); !AtListEnd(); SkipLines()) {
    const uint32_t first = Count();
    ReadAndOr();
    if (Take("&")) {
      if (Peek() == '!' && (Peek(1) == '\n' || Peek(1) == ';')) ++at_;  // zsh's `&!`
      MarkSubshell(first);
    } else if (Peek() != '\n' && (AtListEnd() || !Take(";"))) {
      return;
    }
  }
}

void Reader::ReadAndOr() {
  ReadPipeline();
  while (Take("&&") || Take("||")) {
    SkipLines();
    ReadPipeline();
  }
}

void Reader::ReadPipeline() {
  const Range outer = piped_from_;
  for (bool piped = false;; piped = true) {
    const uint32_t first = Count();
    ReadCommand();
    SkipBlanks();
    const bool continues = !At("||") && (Take("|&") || Take("|"));
    if (piped || continues) MarkSubshell(first);
    if (!continues) break;
    piped_from_ = {first, Count()};
    SkipLines();
  }
  piped_from_ = outer;
}

void Reader::ReadCommand() {
  while (TakeKeyword("!")) SkipBlanks();
  const size_t start = at_;
  if (TakeKeyword("time")) {
    // Before a simple command it is read as the program, which some shells take it for.
    SkipBlanks();
    if (TakeKeyword("-p")) SkipBlanks();
    if (TakeKeyword("!")) {
      SkipBlanks();
    } else if (!AtCompound()) {
      at_ = start;
    }
  } else if (TakeKeyword("coproc")) {
    SkipBlanks();
    const size_t name = at_;
    if (!AtCompound()) at_ += NameSize(Rest());
    SkipBlanks();
    if (!AtCompound()) at_ = name;
  } else if (TakeKeyword("function")) {
    ExpectWord(start);
    TakeEmptyParentheses();
    return ReadFunctionBody();
  }
  if (AtListEnd()) return Fail(at_);
  const bool compound = AtCompound();
  if (compound) ReadCompound();
  ReadSimpleCommand(/*only_redirects=*/compound);
}

bool Reader::AtCompound() const {
  return Peek() == '(' || IsOneOf(PeekKeyword(), "{ if while until for select case [[");
}

void Reader::ReadCompound() {
  const Nesting nesting(reading_);
  const size_t opening = at_;
  if (AtArithmetic()) return SkipBracketed('(', ')');
  if (Take("(")) return ReadSubshell(opening);
  const std::string_view keyword = PeekKeyword();
  at_ += keyword.size();
  if (keyword == "if") return ReadIf(opening);
  if (keyword == "for" || keyword == "select") return ReadFor(opening);
  if (keyword == "case") return ReadCase(opening);
  if (keyword == "[[") return ReadCondition(opening);
  ReadList();
  if (keyword == "{") return Expect("}", opening);
  ReadLoopBody(opening);
}

void Reader::ReadSubshell(size_t opening) {
  const uint32_t first = Count();
  ReadList();
  MarkSubshell(first);
  if (!Take(")")) Fail(AtEnd() ? opening : at_);
}

void Reader::ReadIf(size_t opening) {
  do {
    ReadList();
    Expect("then", opening);
    ReadList();
  } while (TakeKeyword("elif"));
  if (TakeKeyword("else")) ReadList();
  Expect("fi", opening);
}

void Reader::ReadFor(size_t opening) {
  SkipBlanks();
  if (At("((")) {
    SkipBracketed('(', ')');
    SkipBlanks();
  } else {
    ExpectWord(opening);
    SkipLines();
    if (TakeKeyword("in")) {
      for (SkipBlanks(); AtWord(); SkipBlanks()) ReadWord();
    }
  }
  Take(";");
  SkipLines();
  ReadLoopBody(opening);
}

void Reader::ReadLoopBody(size_t opening) {
  const bool braces = TakeKeyword("{");
  if (!braces) Expect("do", opening);
  ReadList();
  Expect(braces ? "}" : "done", opening);
}

void Reader::ReadCase(size_t opening) {
  ExpectWord(opening);
  SkipLines();
  Expect("in", opening);
  for (SkipLines(); !AtEnd() && PeekKeyword() != "esac"; SkipLines()) {
    Take("(");
    do {
      ExpectWord(opening);
      SkipBlanks();
    } while (Take("|"));
    if (!Take(")")) Fail(opening);
    ReadList();
    if (!Take(";;&") && !Take(";;") && !Take(";&")) break;
  }
  Expect("esac", opening);
}

void Reader::ReadCondition(size_t opening) {
  for (SkipLines(); !AtEnd() && PeekKeyword() != "]]"; SkipLines()) {
    // In a regex, `(#` or `)#` starts no comment.
    do {
      if (AtWord()) {
        ReadWord();
      } else {
        ++at_;
      }
    } while (Peek() == '#' && !AtEnd());
  }
  Expect("]]", opening);
}

bool Reader::TakeEmptyParentheses() {
  SkipBlanks();
  size_t ahead = 1;
  while (IsBlank(Peek(ahead))) ++ahead;
  if (Peek() != '(' || Peek(ahead) != ')') return false;
  at_ += ahead + 1;
  return true;
}

// The body's commands count as run. Its `cd` does not move the commands after the definition.
void Reader::ReadFunctionBody() {
  const Nesting nesting(reading_);
  const uint32_t first = Count();
  SkipLines();
  if (!reading_.is_past_limit()) ReadCommand();
  MarkSubshell(first);
}

void Reader::ReadSimpleCommand(bool only_redirects) {
  const uint32_t begin = Here();
  bool has_place = has_place_;
  std::vector<Range> places;
  std::vector<Word> words;
  std::vector<Redirect> redirects;
  for (SkipBlanks(); !AtEnd(); SkipBlanks()) {
    if (ReadRedirect(redirects)) continue;
    if (only_redirects || !AtWord()) break;
    const uint32_t start = Here();
    if (places.empty()) {
      places.reserve(4);
      words.reserve(4);
    }
    const size_t announced = pending_.size();
    const bool assigns = words.empty() && TakeAssignment();
    const size_t before = words.size();
    if (!assigns) AddBraceExpansions(ReadWord(), reading_, words);
    if (words.size() == before + 1) words.back().place = {start, Here()};
    places.push_back({start, Here()});
    // Without a word such as `$(cat <<EOF)`, the lines of its here-document would be commands.
    has_place = has_place && pending_.size() <= announced;
    if (!assigns && places.size() == 1 && TakeEmptyParentheses()) return ReadFunctionBody();
  }
  if (!only_redirects && Here() == begin) return Fail(at_);
  if (words.empty() && redirects.empty()) return;
  Arena& arena = reading_.arena;
  commands_.push_back({Keep(places, arena), Keep(words, arena), Keep(redirects, arena), begin,
                       has_place, piped_from_});
}

bool Reader::TakeAssignment() {
  constexpr size_t kLongestSubscript = 256;
  const size_t name = NameSize(Rest());
  if (name == 0) return false;
  std::string_view after = Rest().substr(name, kLongestSubscript);
  if (after.starts_with('[')) {
    after = after.substr(0, after.find_first_of(";\n"));
    if (after.find("]=") == kNotFound && after.find("]+=") == kNotFound) return false;
    at_ += name;
    SkipBracketed('[', ']');
  } else if (!after.starts_with('=') && !after.starts_with("+=")) {
    return false;
  }
  ReadWord();
  return true;
}

bool Reader::ReadRedirect(std::vector<Redirect>& redirects) {
  const size_t opening = at_;
  const std::string_view descriptor = Rest().substr(0, DescriptorSize(Rest()));
  const std::string_view rest = Rest().substr(descriptor.size());
  if (rest.empty() || !EndsWord(rest[0]) || rest.starts_with("<(") || rest.starts_with(">(") ||
      (!descriptor.empty() && rest[0] == '&')) {
    return false;
  }
  const Operator* op = std::find_if(std::begin(kRedirects), std::end(kRedirects),
                                    [&](const Operator& o) { return rest.starts_with(o.token); });
  if (op == std::end(kRedirects)) return false;
  at_ += descriptor.size() + op->token.size();

  Word* target = reading_.arena.New<Word>();
  SkipBlanks();
  const size_t start = at_;
  *target = ExpectWord(opening);
  target->place = {static_cast<uint32_t>(start), Here()};
  target->text = WithoutBraceMarks(target->text, reading_.arena);
  Redirect redirect{op->type, descriptor.empty() ? rest[0] == '<' : descriptor == "0", target};
  if (op->token == ">&" && target->known &&
      target->text.find_first_not_of("0123456789-") != kNotFound) {
    redirect.type = Redirect::Type::kWrite;
  } else if (op->token == "<<" || op->token == "<<-") {
    const std::string_view written = text_.substr(start, at_ - start);
    pending_.push_back({target, op->token == "<<-", written.find_first_of("\"'\\") == kNotFound});
  }
  redirects.push_back(redirect);
  return true;
}

void Reader::ReadHereDocument(const HereDocument& document) {
  const std::string_view delimiter = document.body->text;
  const size_t begin = at_;
  size_t end = text_.size();  // As in bash, the end of the text will do for a delimiter.
  bool continued = false;
  for (std::string_view rest = Rest(); !rest.empty();) {
    const size_t line_begin = at_;
    std::string_view line = TakeUntil(rest, '\n');
    at_ = text_.size() - rest.size();
    if (document.strips_tabs) line = WithoutTabs(line);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (std::exchange(continued, document.expands && EndsInContinuation(line))) continue;
    if (!line.starts_with(delimiter)) continue;
    line.remove_prefix(delimiter.size());
    if (in_substitution_ && line.starts_with(')')) {
      at_ = static_cast<size_t>(line.data() - text_.data());
    } else if (!line.empty()) {
      continue;
    }
    end = line_begin;
    break;
  }

  Word& body = *document.body = {text_.substr(begin, end - begin)};
  if (document.expands && body.text.find_first_of("$`\\") != kNotFound) {
    Reader reader(text_.substr(0, end), reading_, commands_);
    reader.at_ = begin;
    reader.has_place_ = has_place_;
    Draft draft;
    const uint32_t first = Count();
    reader.ReadExpanding(draft, /*in_quotes=*/false);
    body = {reading_.arena.Keep(draft.text), draft.known, {first, Count()}};
  }
  if (document.strips_tabs) body.text = reading_.arena.Keep(WithoutLeadingTabs(body.text));
}

}  // namespace hookgate::shell
