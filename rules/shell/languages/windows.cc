#include "rules/shell/languages/windows.h"

#include <algorithm>
#include <map>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/languages/cmdlets.h"

namespace hookgate::shell {
namespace {

class WindowsReader {
 public:
  WindowsReader(std::string_view text, Language language, const Reading& reading,
                syntax::Progress& progress)
      : text_(text),
        language_(language),
        is_cmd_(language == Language::kCmd),
        reading_(reading),
        arena_(reading.arena),
        progress_(progress) {}

  std::vector<Step> Read() && {
    for (; !AtEnd(); ++at_) ReadBlock();
    return std::move(steps_);
  }

 private:
  using Words = std::vector<Word>;

  bool AtEnd() const { return at_ >= text_.size() || progress_.is_past_limit(); }
  char Peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
  }
  std::string_view Rest() const { return text_.substr(std::min(at_, text_.size())); }
  char Escape() const { return is_cmd_ ? '^' : '`'; }

  bool Take(std::string_view token) {
    if (!Rest().starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  std::string_view TakeUpTo(std::string_view end) {
    const std::string_view taken = Rest().substr(0, Rest().find(end));
    at_ += taken.size();
    Take(end);
    return taken;
  }

  bool EndsWindowsWord(char c) const {
    return std::string_view(is_cmd_ ? " \t\r\n&|<>()" : " \t\r\n&|<>(){};,").find(c) != kNotFound;
  }

  void SkipBlanks() {
    while (!AtEnd()) {
      if (Peek() == ' ' || Peek() == '\t' || Peek() == '\r' || (Peek() == ',' && !is_cmd_)) {
        ++at_;
      } else if (Peek() == Escape() && (Peek(1) == '\n' || Peek(1) == '\r')) {
        TakeUpTo("\n");
      } else if (!is_cmd_ && Take("<#")) {
        TakeUpTo("#>");
      } else if (!is_cmd_ && Peek() == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else {
        return;
      }
    }
  }

  // Up to a closing bracket. Gives the output of its last statement.
  Words ReadBlock() {
    const syntax::Nesting nesting(progress_);
    Words output;
    for (SkipBlanks(); !AtEnd() && Peek() != ')' && (is_cmd_ || Peek() != '}'); SkipBlanks()) {
      if (Take("||") || Take("\n") || Take("&") || (!is_cmd_ && Take(";"))) continue;
      const bool is_piped = Take("|");
      while (is_piped && (SkipBlanks(), Take("\n"))) {
      }
      output = ReadStatement(is_piped ? output : Words());
    }
    return output;
  }

  Words ReadBracketed() {
    ++at_;
    Words output = ReadBlock();
    ++at_;
    return output.empty() ? Words{kUnknownWord} : output;
  }

  Words ReadStatement(const Words& piped) {
    if (const std::string name = TakeAssignedName(); !name.empty()) {
      const syntax::Nesting nesting(progress_);
      const Words value = ReadStatement({});
      variables_[arena_.Keep(name)] =
          Keep(value.empty() ? Words{{arena_.Keep("$" + name), false}} : value, arena_);
      return {};
    }
    SkipBlanks();
    const bool is_called = at_ > 1 && Trim(text_.substr(at_ - 2, 2)) == "&";
    const bool is_value =
        !is_cmd_ && !is_called && std::string_view("$'\"(@").find(Peek()) != kNotFound;
    Words words;
    Step step;
    for (; !AtEnd() && std::string_view(is_cmd_ ? "\n&|)" : "\n&|);}").find(Peek()) == kNotFound;
         SkipBlanks()) {
      if (Peek() == '{' && !is_cmd_) {
        ReadScriptBlock(words, piped);
      } else if (Peek() == '(') {
        const Words inner = ReadParenthesized(words);
        words.insert(words.end(), inner.begin(), inner.end());
      } else if (!ReadRedirect(step)) {
        ReadWord(words);
      }
    }
    return is_value ? words : Run(words, piped, std::move(step));
  }

  // Takes the `$name =` of PowerShell.
  std::string TakeAssignedName() {
    constexpr size_t kLongest = 128;
    SkipBlanks();
    const std::string_view start = Rest().substr(0, kLongest);
    const size_t sign = start.find('=');
    if (is_cmd_ || Peek() != '$' || sign == kNotFound) return "";
    const std::string_view name = Trim(start.substr(1, sign - 1));
    if (name.empty() || VariableSize(name) != name.size()) return "";
    at_ += sign + 1;
    return KeyOf(name);
  }

  void ReadScriptBlock(const Words& words, const Words& piped) {
    variables_["_"] = Keep(piped.empty() ? Words{kUnknownWord} : piped, arena_);
    if (!words.empty() && EqualsIgnoringCase(words[0].text, "foreach") && !loop_values_.empty())
      variables_[loop_name_] = loop_values_;
    ReadBracketed();
  }

  // For `foreach ($name in VALUES)`, it notes both.
  Words ReadParenthesized(const Words& before) {
    if (before.size() != 1 || !EqualsIgnoringCase(before[0].text, "foreach") || Peek(1) != '$')
      return ReadBracketed();
    at_ += 2;
    loop_name_ = arena_.Keep(KeyOf(Rest().substr(0, VariableSize(Rest()))));
    at_ += VariableSize(Rest());
    SkipBlanks();
    if (Take("in")) --at_;
    loop_values_ = Keep(ReadBracketed(), arena_);
    return {};
  }

  bool ReadRedirect(Step& step) {
    const size_t descriptor = IsDigit(Peek()) || Peek() == '*' ? 1 : 0;
    const char sign = Peek(descriptor);
    if (sign != '>' && sign != '<') return false;
    at_ += descriptor + 1;
    const bool appends = Take(">");
    const bool is_descriptor = Take("&");
    SkipBlanks();
    Words target;
    if (!AtEnd() && !EndsWindowsWord(Peek())) ReadWord(target);
    if (is_descriptor || target.empty() || IsOneOf(Lowered(target[0].text), "nul $null"))
      return true;
    const Use use =
        sign == '<' ? Use() : Use{Kind::kWrite, appends ? Effect::kNone : Effect::kOverwrite};
    step.files.push_back({use, WindowsPath(target[0], reading_)});
    return true;
  }

  static size_t VariableSize(std::string_view text) {
    const size_t scope = EqualsIgnoringCase(text.substr(0, 4), "env:") ? 4 : 0;
    return scope + syntax::NameSize(text.substr(scope));
  }

  static std::string KeyOf(std::string_view name) {
    const std::string key = Lowered(name);
    return key.starts_with("env:") ? key.substr(4) : key;
  }

  Words ValueOf(std::string_view name) {
    const std::string key = KeyOf(name);
    if (const auto set = variables_.find(key); set != variables_.end())
      return {set->second.begin(), set->second.end()};
    const auto in_home = [&](std::string_view rest) {
      return Words{{arena_.Keep(Concat({reading_.home, rest}))}};
    };
    if (IsOneOf(key, "home userprofile homepath")) return in_home("");
    if (IsOneOf(key, "appdata localappdata"))
      return in_home(key == "appdata" ? "/AppData/Roaming" : "/AppData/Local");
    if (IsOneOf(key, "temp tmp")) return {{"/tmp"}};
    if (IsOneOf(key, "pwd cd")) return {{"."}};
    if (IsOneOf(key, "systemroot windir")) return {{"C:/Windows"}};
    if (IsOneOf(key, "systemdrive")) return {{"C:"}};
    if (key == "programfiles") return {{"C:/Program Files"}};
    if (IsOneOf(key, "homedrive")) return {{""}};
    if (IsOneOf(key, "true false null")) return {{arena_.Keep("$" + key)}};
    if (IsOneOf(key, "psscriptroot username") || syntax::NameSize(key) != key.size())
      return {kUnknownWord};
    return {{arena_.Keep(Concat({"${", key, "}"})), false}};
  }

  // Nothing if no expansion starts here.
  Words ReadExpansion() {
    constexpr size_t kLongestName = 64;
    if (is_cmd_) {
      const size_t size =
          Peek() == '%' ? Rest().substr(0, kLongestName).find_first_of("% ", 1) : kNotFound;
      if (size == kNotFound || size == 1 || Peek(size) != '%') return {};
      at_ += size + 1;
      return ValueOf(text_.substr(at_ - size, size - 1));
    }
    if ((Peek() == '$' || Peek() == '@') && Peek(1) == '(') return ++at_, ReadBracketed();
    if (Take("${")) return ValueOf(TakeUpTo("}"));
    const size_t size = Peek() == '$' ? VariableSize(Rest().substr(1)) : 0;
    if (size == 0) return {};
    at_ += size + 1;
    Words value = ValueOf(text_.substr(at_ - size, size));
    if (EqualsIgnoringCase(Rest().substr(0, 9), ".FullName")) at_ += 9;
    if (EqualsIgnoringCase(Rest().substr(0, 5), ".Path")) at_ += 5;
    return value;
  }

  // Takes at least one byte.
  void ReadWord(Words& words) {
    constexpr size_t kLongestExpanded = 4096;
    progress_.CountWords(1);
    const auto begin = static_cast<uint32_t>(at_);
    if (!is_cmd_ && (Take("@'") || Take("@\"")))
      return words.push_back({TakeUpTo(text_[at_ - 1] == '"' ? "\n\"@" : "\n'@")});
    std::string text;
    Word word;
    for (bool in_quotes = false;
         !AtEnd() && (in_quotes || at_ == begin || !EndsWindowsWord(Peek()));) {
      if (const Words value = ReadExpansion(); !value.empty()) {
        progress_.CountWords(value.size());
        if (text.empty() && !in_quotes && EndsWindowsWord(Peek()))
          return void(words.insert(words.end(), value.begin(), value.end()));
        const bool fits =
            value.size() == 1 && text.size() + value[0].text.size() < kLongestExpanded;
        text += fits ? value[0].text : kUnknown;
        word.known = word.known && fits && value[0].known;
        if (fits) word.breadth = value[0].breadth;
      } else if (!is_cmd_ && in_quotes && Take("\"\"")) {
        text += '"';
      } else if (Take("\"")) {
        in_quotes = !in_quotes;
      } else if (!is_cmd_ && !in_quotes && Take("'")) {
        text += TakeUpTo("'");
        while (Take("'")) Append(text, {"'", TakeUpTo("'")});
      } else {
        if (Peek() == Escape() && !(is_cmd_ && in_quotes)) ++at_;
        text += Peek();
        ++at_;
      }
    }
    word.text = arena_.Keep(text);
    word.source = {begin, static_cast<uint32_t>(std::min(at_, text_.size()))};
    words.push_back(word);
  }

  // The command in cmd's `if exist PATH COMMAND`, `for ... do COMMAND`, `call COMMAND` and the
  // like.
  static std::span<const Word> AfterKeywords(std::span<const Word> words) {
    while (!words.empty()) {
      const std::string name = Lowered(words[0].text);
      size_t count =
          IsOneOf(name, "if not else call start do . /b /wait /i") || Contains(name, "==") ? 1
          : IsOneOf(name, "exist defined errorlevel")                                      ? 2
                                                                                           : 0;
      while (name == "for" && count < words.size() && !EqualsIgnoringCase(words[count].text, "do"))
        ++count;
      if (count == 0) break;
      words = words.subspan(std::min(count, words.size()));
    }
    return words;
  }

  Words Run(Words& all, const Words& piped, Step step) {
    if (is_cmd_ && !all.empty() && all[0].text.starts_with('@')) all[0] = Suffix(all[0], 1);
    const bool is_keyword =
        !all.empty() &&
        IsOneOf(Lowered(all[0].text), is_cmd_ ? "rem ::"
                                              : "if elseif else foreach foreach-object % for while "
                                                "try catch finally function switch param");
    const std::span<const Word> words = is_keyword ? std::span<const Word>() : AfterKeywords(all);
    const std::string name = words.empty() ? "" : Lowered(words[0].text);
    step.directory = directory_;
    step.words = arena_.Keep(words);
    std::optional<CmdletCall> builtin =
        words.empty() ? std::nullopt : RunCmdlet(words, piped, language_, reading_);
    if (name.ends_with("directory]::delete") && words.size() > 1)
      builtin = {{{{Kind::kWrite, Effect::kDelete, true, words.back().text == "$true"},
                   WindowsPath(words[1], reading_)}}};
    if (is_cmd_ && name == "set" && words.size() > 1) Assign(Joined(words.subspan(1), arena_));
    if (builtin) step.files.insert(step.files.end(), builtin->files.begin(), builtin->files.end());
    if (builtin && builtin->enters != nullptr)
      directory_ = reading_.Enter(directory_, *builtin->enters);
    step.is_builtin = builtin.has_value();
    if (!words.empty() || !step.files.empty()) steps_.push_back(std::move(step));
    if (builtin) progress_.CountWords(builtin->output.size());
    return builtin ? std::move(builtin->output) : Words();
  }

  void Assign(const Word& setting) {
    const size_t sign = setting.text.find('=');
    if (sign != kNotFound)
      variables_[arena_.Keep(KeyOf(setting.text.substr(0, sign)))] =
          Keep({Suffix(setting, sign + 1)}, arena_);
  }

  std::string_view text_;
  size_t at_ = 0;
  Language language_;
  bool is_cmd_;
  const Reading& reading_;
  Arena& arena_;
  syntax::Progress& progress_;
  std::map<std::string_view, std::span<const Word>> variables_;
  std::string_view loop_name_;
  std::span<const Word> loop_values_;
  const Word* directory_ = nullptr;
  std::vector<Step> steps_;
};

// Base64 of UTF-16.
std::string DecodedCommand(std::string_view encoded) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  uint32_t bits = 0;
  int count = 0;
  for (const char digit : encoded.substr(0, encoded.find_first_not_of(kDigits))) {
    bits = bits << 6 | static_cast<uint32_t>(kDigits.find(digit));
    if ((count += 6) < 16) continue;
    count -= 16;
    AppendUtf8(text, (bits >> count & 0xff) << 8 | (bits >> (count + 8) & 0xff));
  }
  return ToValidUtf8(text);
}

// cmd gets a word with spaces in quotes.
Word CommandLine(std::span<const Word> words, Arena& arena) {
  if (words.size() == 1) return words[0];
  std::string line;
  for (const Word& word : words) {
    const std::string_view quote = word.text.find(' ') == kNotFound ? "" : "\"";
    Append(line, {quote, word.text, quote, " "});
  }
  return WordMadeOf(line, words, arena);
}

}  // namespace

std::vector<Step> ReadWindowsScript(std::string_view text, Language language,
                                    const Reading& reading, syntax::Progress& progress) {
  return WindowsReader(text, language, reading, progress).Read();
}

WindowsCode CodeOfWindowsShell(Language language, std::span<const Word> words, Arena& arena) {
  for (; !words.empty(); words = words.subspan(1)) {
    const std::string option = Lowered(words[0].text);
    const std::span<const Word> rest = words.subspan(1);
    const auto is = [&](std::string_view name) {
      return option.size() > 1 && name.starts_with(option);
    };
    if (language == Language::kCmd) {
      if (IsOneOf(option, "/c /k //c") && !rest.empty()) return {CommandLine(rest, arena)};
    } else if (is("-command") || option == "/c") {
      return rest.empty() || rest[0].text == "-" ? WindowsCode{.is_stdin = true}
                                                 : WindowsCode{Joined(rest, arena)};
    } else if ((is("-encodedcommand") || option == "-ec") && !rest.empty()) {
      return {{arena.Keep(DecodedCommand(rest[0].text))}};
    } else if (is("-file") && !rest.empty()) {
      return {rest[0], /*is_file=*/true};
    } else if ((is("-executionpolicy") || is("-windowstyle") || is("-workingdirectory") ||
                is("-outputformat") || is("-inputformat") || option == "-ep") &&
               !rest.empty()) {
      words = rest;
    } else if (!option.starts_with('-')) {
      const bool is_file = option.ends_with(".ps1");
      return {is_file ? words[0] : Joined(words, arena), is_file};
    }
  }
  return {.is_stdin = true};
}

}  // namespace hookgate::shell
