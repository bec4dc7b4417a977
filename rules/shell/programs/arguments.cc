#include "rules/shell/programs/arguments.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "base/text.h"
#include "rules/shell/programs/searches.h"

namespace hookgate::shell {
namespace {

bool IsNumber(std::string_view text) { return std::all_of(text.begin(), text.end(), IsDigit); }

// Such as the `4` of `make -j 4`, the `A=1` of `make A=1`, or the `+nightly` of `cargo +nightly`.
bool IsSetting(std::string_view text, bool follows_flag) {
  return !text.empty() && (text[0] == '+' || text.substr(syntax::NameSize(text)).starts_with('=') ||
                           (follows_flag && IsNumber(text)));
}

bool IsAnyOfNames(const Flag& flag, std::string_view names) {
  while (!flag.is_handed_on && !names.empty()) {
    if (flag.Is(TakeUntil(names, ' '))) return true;
  }
  return false;
}

// Empty if none of them does.
std::string_view NameThatStartsWith(std::string_view start, std::string_view names) {
  while (!names.empty()) {
    if (const std::string_view name = TakeUntil(names, ' '); name.starts_with(start)) return name;
  }
  return "";
}

class ArgumentParser {
 public:
  ArgumentParser(const Program& program, std::span<const Word> words, int guesses, Arena& arena)
      : rest_(words), arena_(arena), guesses_(guesses), result_{&program} {
    Enter(program);
  }

  Arguments Parse() && {
    bool flags_ended = false;
    bool follows_flag = false;
    result_.operands.reserve(rest_.size());
    if (program().role == Role::kTar && !rest_.empty() && !rest_[0].text.starts_with('-'))
      AddBareLetters();
    while (!rest_.empty()) {
      const bool is_flag = !flags_ended && IsFlag(rest_[0]);
      if (!is_flag && StartsHandedOn(rest_[0])) break;
      const Word& word = Take();
      const bool may_be_value = std::exchange(next_may_be_value_, false);
      if (!is_flag) {
        AddOperand(word, may_be_value || IsSetting(word.text, follows_flag));
      } else if (word.text == "--") {
        AddFlag(word.text);
        flags_ended = program().syntax != Syntax::kExpression;
      } else {
        AddFlags(word);
      }
      if (is_flag && result_.flags.back().Means(kRuns)) break;
      follows_flag = is_flag && !flags_ended && word.text.find('=') == kNotFound;
    }
    if (!rest_.empty()) HandOn();
    return std::move(result_);
  }

 private:
  static constexpr size_t kDeepest = 4;

  const Program& program() const { return *result_.program; }
  const Word& Take() { return std::exchange(rest_, rest_.subspan(1))[0]; }

  void Enter(const Program& entry) {
    result_.program = path_[depth_++] = &entry;
    to_skip_ = entry.skip;
  }

  bool IsFlag(const Word& word) const {
    const std::string_view text = word.text;
    if (text.size() < 2) return false;
    if (text[0] == '+') return program().role == Role::kShell;
    // The mode of `chmod -x FILE` is the operand that chmod skips.
    if (to_skip_ > 0 && program().role == Role::kWrite &&
        text.find_first_not_of("rwxXst", 1) == kNotFound) {
      return false;
    }
    return text[0] == '-' && (word.known || text[1] != '$');
  }

  // Whether `word` starts the words that the program hands on.
  bool StartsHandedOn(const Word& word) {
    Role role = program().role;
    if (role == Role::kAsUser && result_.HasAny("--user")) role = Role::kCommand;
    if (!EndsOptionsAtOperand(role) || to_skip_ > 0 ||
        FindSubcommand(program(), word.text) != nullptr)
      return false;
    const size_t name = syntax::NameSize(word.text);
    const bool assigns = name > 0 && word.text.substr(name).starts_with('=');
    if (role != Role::kCommand || !(assigns || word.text == "-")) return true;
    ++to_skip_;
    return false;
  }

  // Rules name the words of `npx prisma db push --force` as those of npx too. The `-i` of
  // `sudo sed -i` is not sudo's.
  void HandOn() {
    result_.handed_on = rest_;
    const Role role = program().role;
    if (role == Role::kFd) return;
    Arguments inner = ParseArguments("", rest_, arena_);
    result_.operands.insert(result_.operands.end(), inner.operands.begin(), inner.operands.end());
    if (IsAnyOf(role, Role::kBatch, Role::kParallel, Role::kEval, Role::kTrap)) return;
    if (role != Role::kShell && !program().starts_container &&
        (program().is_wrapper || program().changes_host))
      return;
    for (Flag& flag : inner.flags) flag.is_handed_on = true;
    result_.flags.insert(result_.flags.end(), inner.flags.begin(), inner.flags.end());
  }

  void AddOperand(const Word& word, bool may_be_value) {
    const bool is_next = result_.rest().empty();
    result_.operands.push_back({&word, may_be_value});
    if (!is_next) return;
    if (to_skip_ > 0) {
      --to_skip_;
      ++result_.own_operands;
    } else if (const Program* subcommand = FindSubcommand(program(), word.text)) {
      Enter(*subcommand);
      ++result_.own_operands;
    }
  }

  // The row of the innermost subcommand that has one.
  const Option* RowOf(std::string_view name) const {
    for (size_t level = depth_; level-- > 0;) {
      const Option* option = FindOption(*path_[level], name);
      const bool is_past = path_[level]->options_come_first && result_.operands.size() > level;
      if (option != nullptr && (!is_past || option->Means(kEverywhere))) return option;
    }
    return nullptr;
  }

  // The one long option that starts with `start`, else `start` itself.
  std::string_view Unabbreviated(std::string_view start) const {
    if (!start.starts_with("--") || start == "--help" || RowOf(start) != nullptr) return start;
    std::string_view full = start;

    for (const Program* entry : std::span(path_, depth_)) {
      if (!entry->abbreviates) continue;
      for (const auto rows : {std::span<const Option>(entry->options), entry->shared_options}) {
        for (const Option& row : rows) {
          const std::string_view name = NameThatStartsWith(start, row.names);
          if (name.empty()) continue;
          if (full != start && !IsAmong(full, row.names)) return start;
          full = name;
        }
      }
    }
    return full;
  }

  Flag& AddFlag(std::string_view name, const Option* option) {
    if (option != nullptr) result_.given = result_.given | option->meaning;
    return result_.flags.emplace_back(Flag{.name = name,
                                           .option = option,
                                           .follows = result_.program,
                                           .is_late = !result_.rest().empty()});
  }
  Flag& AddFlag(std::string_view name) { return AddFlag(name, RowOf(name)); }

  static void SetValue(Flag& flag, Flag::Form form, const Word& value) {
    flag.form = form;
    flag.value = value;
  }

  // Whether what the command does depends on the next word's being an operand or a value.
  bool NextWordMatters() const {
    using enum Role;
    const Role role = program().role;
    if (IsAnyOf(role, kCopy, kSync, kMove)) return result_.rest().size() > 1;
    if (rest_.size() < 2 || !result_.rest().empty()) return false;
    if (!std::empty(program().subcommands))
      return FindSubcommand(program(), rest_[0].text) == nullptr;
    return IsAnyOf(role, kCommand, kBatch, kParallel, kEval, kAsUser, kPackageScript);
  }

  // Whether this reading takes the next word for the value of an option that has no row.
  bool GuessesValue() {
    if (IsFlag(rest_[0])) return false;
    next_may_be_value_ =
        depth_ == 1 && program().role == Role::kNone && std::empty(program().subcommands);
    if (!NextWordMatters()) return false;
    result_.has_other_reading = result_.has_other_reading || guesses_ == 0;
    return guesses_-- > 0;
  }

  // For a flag that has no value in its own word.
  void TakeValue(Flag& flag) {
    const Arity arity = flag.option == nullptr ? Arity::kAttached : flag.option->arity;
    if (rest_.empty() || arity == Arity::kNone) return;
    if (arity == Arity::kCommand) {
      rest_ = rest_.subspan(std::min(ExecSize(rest_) + 1, rest_.size()));
    } else if (arity == Arity::kAttached) {
      SetValue(flag, Flag::Form::kPossible, rest_[0]);
      if (flag.option == nullptr && GuessesValue()) Take();
    } else {
      if (arity == Arity::kTwo && rest_.size() > 1) Take();
      SetValue(flag, Flag::Form::kSeparate, Take());
      while (arity == Arity::kMany && !rest_.empty() && !IsFlag(rest_[0])) Take();
    }
  }

  void AddFlags(const Word& word) {
    using enum Syntax;
    const std::string_view text = word.text;
    const Syntax syntax = program().syntax;
    if (const Option* number = IsNumber(text.substr(1)) ? RowOf("-#") : nullptr) {
      AddFlag(text, number);
      return;
    }
    const bool has_letters = text[1] != '-' && !IsAnyOf(syntax, kWholeWords, kExpression);
    if (!has_letters || (syntax == kUnknown && text.size() > 2)) AddWholeWord(word);
    if (has_letters) AddCluster(word);
    if (text.find('=') != kNotFound) next_may_be_value_ = false;
  }

  void AddWholeWord(const Word& word) {
    const std::string_view typed = word.text.substr(0, word.text.find('='));
    const Option* option = RowOf(typed);
    Flag& flag = option != nullptr ? AddFlag(typed, option) : AddFlag(Unabbreviated(typed));
    flag.is_abbreviated = flag.name != typed;
    if (typed == word.text) return TakeValue(flag);
    SetValue(flag, Flag::Form::kAttached, Suffix(word, typed.size() + 1));
  }

  std::string_view NameOfLetter(char sign, char letter) {
    const char spelled[] = {sign, letter};
    return arena_.Keep(std::string_view(spelled, 2));
  }

  void AddCluster(const Word& word) {
    const std::string_view text = word.text;
    std::bitset<256> seen;  // So that a long word gives few flags.
    for (size_t at = 1; at < text.size(); ++at) {
      const auto letter = static_cast<uint8_t>(text[at]);
      if (seen[letter]) continue;
      Flag& flag = AddFlag(at == 1 ? text.substr(0, 2) : NameOfLetter(text[0], text[at]));
      const Option* option = flag.option;
      const bool takes_later_word =
          program().syntax == Syntax::kValuesFollow && option != nullptr && option->needs_value();
      if (at + 1 == text.size() || takes_later_word) {
        TakeValue(flag);
        continue;
      }
      seen[letter] = true;
      const char next = text[at + 1];
      if (next == '=' || (option != nullptr && option->arity != Arity::kNone))
        return SetValue(flag, Flag::Form::kAttached, Suffix(word, at + (next == '=' ? 2 : 1)));
      if (option != nullptr) continue;
      SetValue(flag, Flag::Form::kPossible, Suffix(word, at + 1));
      if (!IsLetter(next) && !IsDigit(next)) return;
    }
  }

  // The `czf` of `tar czf a.tgz src`, whose values follow in their order.
  void AddBareLetters() {
    constexpr size_t kMost = 16;
    const Word& letters = Take();
    AddOperand(letters, /*may_be_value=*/false);
    ++result_.own_operands;
    for (const char letter : letters.text.substr(0, kMost))
      TakeValue(AddFlag(NameOfLetter('-', letter)));
  }

  std::span<const Word> rest_;
  Arena& arena_;
  int guesses_;
  Arguments result_;
  const Program* path_[kDeepest] = {};  // The program, and the subcommands met so far.
  size_t depth_ = 0;
  size_t to_skip_ = 0;
  bool next_may_be_value_ = false;  // The last word was an option without a row.
};

}  // namespace

std::vector<const Word*> Arguments::ValuesOf(Meaning any) const {
  std::vector<const Word*> values;
  if (!Means(any)) return values;
  for (const Flag& flag : flags) {
    if (flag.Means(any) && flag.has_value()) values.push_back(&flag.value);
  }
  return values;
}

const Word* Arguments::Last(Meaning any) const {
  const std::vector<const Word*> values = ValuesOf(any);
  return values.empty() ? nullptr : values.back();
}

bool Arguments::HasAny(std::string_view names) const {
  return std::any_of(flags.begin(), flags.end(),
                     [&](const Flag& flag) { return IsAnyOfNames(flag, names); });
}

const Word* Arguments::Last(std::string_view names) const {
  const Word* last = nullptr;
  for (const Flag& flag : flags) {
    if (flag.has_value() && IsAnyOfNames(flag, names)) last = &flag.value;
  }
  return last;
}

bool Arguments::StartsWithPattern() const {
  return (program->pattern != Pattern::kNone || program->role == Role::kInterpreter) &&
         !Means(kPattern | kInert) && !rest().empty();
}

Prints Arguments::Output() const {
  if (program->prints == Prints::kUnknown || Means(kChangesOutput)) return Prints::kUnknown;
  const bool needs_option =
      std::any_of(program->options.begin(), program->options.end(),
                  [](const Option& row) { return row.Means(kSelectsOutput); });
  return !needs_option || Means(kSelectsOutput) ? program->prints : Prints::kUnknown;
}

Discards Arguments::Discarded() const {
  const bool is_spared = (given & (kSpares | kDiscards)) == kSpares;
  return Means(kDiscards) && !Means(kInert) && !is_spared ? program->discards : Discards::kNothing;
}

Arguments ParseArguments(std::string_view program, std::span<const Word> words, Arena& arena,
                         int guesses) {
  return ArgumentParser(FindProgram(program), words, guesses, arena).Parse();
}

}  // namespace hookgate::shell
