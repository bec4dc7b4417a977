// The recursive descent behind ReadScript: grammar.cc reads commands, and words.cc their words.
// It never steps back. An error moves it to the end of the text, which ends every loop.
#ifndef HOOKGATE_RULES_SHELL_READER_H_
#define HOOKGATE_RULES_SHELL_READER_H_

#include <string>
#include <string_view>
#include <vector>

#include "rules/shell/script.h"

namespace hookgate::shell {

// A carriage return counts as a blank, so that a script with CRLF reads as its author meant.
constexpr bool IsBlank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

constexpr bool EndsWord(char c) {
  return IsBlank(c) || c == '\n' || c == ';' || c == '&' || c == '|' || c == '(' || c == ')' ||
         c == '<' || c == '>';
}

// The size of the variable's name that starts `text`, else 0.
size_t NameSize(std::string_view text);

class Reader {
 public:
  Reader(std::string_view text, Reading& reading, std::vector<SimpleCommand>& commands)
      : text_(text), reading_(reading), commands_(commands) {}

  void ReadAll();

 private:
  struct HereDocument {
    Word* body;  // Until it is read, its text is the delimiter.
    bool strips_tabs;
    bool expands;
  };

  // A word in the making.
  struct Draft {
    std::string text;
    bool known = true;

    void AddUnknown(std::string_view spelling = kUnknown) {
      text += spelling;
      known = false;
    }
  };

  bool AtEnd() const { return at_ >= text_.size() || reading_.is_past_limit(); }
  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }
  std::string_view Rest() const { return text_.substr(std::min(at_, text_.size())); }
  bool At(std::string_view token) const { return Rest().starts_with(token); }
  bool Take(std::string_view token);
  uint32_t Here() const { return static_cast<uint32_t>(at_); }
  uint32_t Count() const { return static_cast<uint32_t>(commands_.size()); }
  void Fail(size_t from);

  // grammar.cc
  void SkipBlanks();
  void SkipLines();
  std::string_view PeekKeyword() const;
  bool TakeKeyword(std::string_view keyword);
  void Expect(std::string_view keyword, size_t opening);
  void MarkSubshell(uint32_t first);
  bool AtListEnd() const;
  void ReadList();
  void ReadAndOr();
  void ReadPipeline();
  void ReadCommand();
  bool AtCompound() const;
  void ReadCompound();
  void ReadSubshell(size_t opening);
  void ReadIf(size_t opening);
  void ReadFor(size_t opening);
  void ReadLoopBody(size_t opening);
  void ReadCase(size_t opening);
  void ReadCondition(size_t opening);
  bool TakeEmptyParentheses();
  void ReadFunctionBody();
  void ReadSimpleCommand(bool only_redirects);
  bool TakeAssignment();
  bool ReadRedirect(std::vector<Redirect>& redirects);
  void ReadHereDocument(const HereDocument& document);

  // words.cc
  bool AtWord() const;
  Word ReadWord();
  Word ExpectWord(size_t opening);
  void ReadWordPart(Draft& draft, size_t begin);
  void ReadTilde(Draft& draft);
  void ReadArray(Draft& draft);
  void ReadEscape(Draft& draft, std::string_view escapable);
  void ReadSingleQuotes(Draft& draft);
  void ReadExpanding(Draft& draft, bool in_quotes);
  void ReadDollar(Draft& draft, bool quoted);
  void ReadBraces(Draft& draft, bool quoted);
  void AddVariable(Draft& draft, std::string_view name, std::string_view spelling) const;
  void ReadSubstitution(size_t opening);
  void ReadBackticks(Draft& draft, bool in_quotes);
  bool AtArithmetic() const;
  void SkipBracketed(char open, char close, bool single_quotes_count = true);

  std::string_view text_;
  size_t at_ = 0;
  Reading& reading_;
  std::vector<SimpleCommand>& commands_;
  std::vector<HereDocument> pending_;
  Range piped_from_;
  bool has_place_ = true;
  bool in_substitution_ = false;
};

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_READER_H_
