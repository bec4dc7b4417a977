#include "rules/shell/languages/recipes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/syntax/tree.h"

namespace hookgate::shell {
namespace {

// A function that make would call, and so a value that is not known.
constexpr const char* kUnknownValue = "$(shell )";

// A line with those that a backslash joins to it. A shell reads the backslash as make does.
std::string_view TakeLogicalLine(std::string_view& text) {
  size_t end = text.find('\n');
  while (end != kNotFound && end > 0 && text[end - 1] == '\\') end = text.find('\n', end + 1);
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// The place of the bracket that closes the one at `open`.
size_t ClosingBracket(std::string_view text, size_t open) {
  const char close = text[open] == '(' ? ')' : '}';
  for (size_t at = open, depth = 0; at < text.size(); ++at) {
    if (text[at] == text[open]) ++depth;
    if (text[at] == close && --depth == 0) return at;
  }
  return text.size();
}

// The first `:` or `=` that is in no reference to a variable.
size_t FindSign(std::string_view line) {
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ':' || line[at] == '=') return at;
    if (line[at] == '$' && at + 1 < line.size() && IsAnyOf(line[at + 1], '(', '{'))
      at = ClosingBracket(line, at + 1);
  }
  return kNotFound;
}

class Makefile {
 public:
  Makefile(const Command& make, const Disk& disk) : directory_(make.directory.path), disk_(disk) {
    variables_ = {{"MAKE", "make"}, {"RM", "rm -f"}, {"CURDIR", directory_}};
    for (const Operand& operand : make.arguments.rest()) {
      std::string_view value = operand.word->text;
      const std::string_view name = TakeUntil(value, '=');
      if (name != operand.word->text)
        given_[std::string(name)] = operand.word->known ? value : kUnknown;
      if (name == operand.word->text && !std::all_of(name.begin(), name.end(), IsDigit))
        goals_.emplace_back(name);
    }
  }

  std::vector<RecipeLine> Read(std::string_view text) && {
    while (!text.empty()) {
      const std::string_view line = TakeLogicalLine(text);
      if (line.starts_with('\t') && !open_.empty()) {
        AddToRecipes(line.substr(1));
      } else {
        ReadStatement(Trim(ReplaceAll(line.substr(0, line.find('#')), "\\\n", " ")), text);
      }
    }
    if (goals_.empty())
      goals_.push_back(variables_.contains(".DEFAULT_GOAL") ? Expand("$(.DEFAULT_GOAL)")
                                                            : first_target_);
    for (const std::string& goal : goals_) Make(goal, /*is_sure=*/true);
    return std::move(lines_);
  }

 private:
  // Those within `ifeq` and the like are not sure.
  struct Part {
    std::string text;
    bool is_sure;
  };
  struct Rule {
    std::vector<Part> needs;
    std::vector<Part> recipe;
  };

  void AddToRecipes(std::string_view line) {
    for (Rule* rule : open_) rule->recipe.push_back({std::string(line), open_conditions_ == 0});
  }

  // `rest` is the text after it.
  void ReadStatement(std::string_view line, std::string_view& rest) {
    while (line.starts_with("export ") || line.starts_with("override "))
      line = Trim(line.substr(line.find(' ')));
    std::string_view after = line;
    const std::string_view first = TakeUntil(after, ' ');
    const size_t sign = FindSign(line);
    if (IsOneOf(line.substr(0, line.find_first_of(" (")), "ifeq ifneq ifdef ifndef")) {
      ++open_conditions_;
    } else if (first == "endif") {
      open_conditions_ = std::max(open_conditions_ - 1, 0);
    } else if (first == "define") {
      variables_[std::string(TakeUntil(after, ' '))] = kUnknownValue;
      while (!rest.empty() && Trim(TakeLogicalLine(rest)) != "endef") continue;
    } else if (sign != kNotFound && first != "else") {
      open_.clear();
      const size_t equals = line.find_first_not_of(':', sign);
      if (equals != kNotFound && line[equals] == '=')
        return Assign(line.substr(0, equals), Trim(line.substr(equals + 1)));
      AddRule(line.substr(0, sign), line.substr(std::min(equals, line.size())));
    }
  }

  // `left` is the name, and what stands before the `=`.
  void Assign(std::string_view left, std::string_view value) {
    const std::string name(Trim(left.substr(0, left.find_last_not_of(":?+!") + 1)));
    const bool is_set = variables_.contains(name);
    if (left.ends_with('?') && is_set) return;
    std::string text =
        left.ends_with(':') ? ReplaceAll(Expand(value), "$", "$$") : std::string(value);
    if (left.ends_with('+') && is_set && variables_[name].size() < kLongest)
      text = Concat({variables_[name], " ", text});
    variables_[name] =
        open_conditions_ > 0 || left.ends_with('!') ? kUnknownValue : std::move(text);
  }

  void AddRule(std::string_view targets, std::string_view rest) {
    const std::string_view needs = TakeUntil(rest, ';');
    // A variable for these targets alone.
    if (const size_t sign = FindSign(needs); sign != kNotFound) {
      variables_[std::string(Trim(needs.substr(0, needs.find_first_of(":?+!="))))] = kUnknownValue;
      return;
    }
    const std::string names = Expand(targets);
    const std::string needed = Expand(needs);
    for (const std::string_view name : SplitAtSpaces(names)) {
      if (open_.size() == kMostRecipes) break;
      if (first_target_.empty() && !name.starts_with('.') && !Contains(name, "%"))
        first_target_ = name;
      Rule& rule = rules_[std::string(name)];
      rule.needs.push_back({needed, open_conditions_ == 0});
      open_.push_back(&rule);
    }
    if (!Trim(rest).empty()) AddToRecipes(rest);
  }

  std::string Expand(std::string_view text, int depth = 0) {
    std::string out;
    while (!text.empty()) {
      out += TakeUntil(text, '$');
      if (text.empty()) break;
      const size_t end = IsAnyOf(text[0], '(', '{') ? ClosingBracket(text, 0) : 0;
      out +=
          text[0] == '$'
              ? "$"
              : ValueOf(std::string(end == 0 ? text.substr(0, 1) : text.substr(1, end - 1)), depth);
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    return out;
  }

  std::string ValueOf(const std::string& name, int depth) {
    constexpr int kDeepest = 8;
    const auto& table = given_.contains(name) ? given_ : variables_;
    const auto found = table.find(name);
    // One that is not set here may be in the environment.
    if (found == table.end())
      return syntax::NameSize(name) == name.size() ? Concat({"${", name, "}"})
                                                   : std::string(kUnknown);
    if (depth == kDeepest || found->second.size() >= allowance_) return std::string(kUnknown);
    allowance_ -= found->second.size() + 1;
    return Expand(found->second, depth + 1);
  }

  bool IsPhony(std::string_view name) {
    const std::vector<Part>& lists = rules_[".PHONY"].needs;
    return std::any_of(lists.begin(), lists.end(), [&](const Part& list) {
      const std::vector<std::string_view> names = SplitAtSpaces(list.text);
      return std::count(names.begin(), names.end(), name) > 0;
    });
  }

  void Make(const std::string& name, bool is_sure) {
    const auto rule = rules_.find(name);
    if (rule == rules_.end() || made_.size() == kMostRecipes || !made_.insert(name).second) return;
    for (const Part& needs : rule->second.needs) {
      for (const std::string_view each : SplitAtSpaces(needs.text))
        Make(std::string(each), is_sure && needs.is_sure);
    }
    if (rule->second.recipe.empty()) return;
    // A file that is there may be up to date.
    is_sure = is_sure && (IsPhony(name) ||
                          disk_.Look(AbsolutePath(directory_, name)) == Disk::Entry::kMissing);
    variables_["@"] = name;
    const size_t first = lines_.size();
    for (const Part& line : rule->second.recipe) {
      std::string text = Expand(line.text);
      text.erase(0, text.find_first_not_of("@-+ \t"));
      if (lines_.size() > first && rules_.contains(".ONESHELL")) {
        Append(lines_.back().text, {"\n", text});
        lines_.back().is_sure = lines_.back().is_sure && line.is_sure;
      } else {
        lines_.push_back({std::move(text), directory_, is_sure && line.is_sure});
      }
    }
  }

  static constexpr size_t kLongest = 4096;

  const std::string directory_;
  const Disk& disk_;
  std::vector<std::string> goals_;
  std::map<std::string, std::string> given_;  // By the command, whose values win.
  std::map<std::string, std::string> variables_;
  std::map<std::string, Rule> rules_;
  std::string first_target_;
  std::vector<Rule*> open_;  // Those that a line with a tab belongs to.
  int open_conditions_ = 0;
  size_t allowance_ = 4 * kLargestRecipeFile;  // Bytes of values that may yet be expanded.
  std::set<std::string> made_;
  std::vector<RecipeLine> lines_;
};

}  // namespace

Recipes ReadMakefile(const Command& make, const Disk& disk) {
  const Word* given = make.arguments.Last("--file");
  if (given != nullptr && !given->known) return {};
  for (const std::string_view name : given != nullptr
                                         ? std::vector{given->text}
                                         : SplitAtSpaces("GNUmakefile makefile Makefile")) {
    std::string file = AbsolutePath(make.directory.path, name);
    if (const std::optional<std::string> text = disk.Read(file, kLargestRecipeFile))
      return {std::move(file),
              Makefile(make, disk)
                  .Read(ReplaceAll(ToValidUtf8(SkipByteOrderMarks(*text)), "\r\n", "\n"))};
  }
  return {};
}

}  // namespace hookgate::shell
