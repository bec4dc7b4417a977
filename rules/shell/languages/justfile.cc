#include "rules/shell/languages/recipes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/program.h"

namespace hookgate::shell {
namespace {

using Values = std::map<std::string, std::string>;

// A string in quotes, or a name. Anything else is not known.
std::string ValueOfExpression(std::string_view text, const Values& values) {
  text = Trim(text);
  if (text.size() > 1 && IsAnyOf(text[0], '"', '\'') && text.find(text[0], 1) == text.size() - 1)
    return std::string(text.substr(1, text.size() - 2));
  const auto found = values.find(std::string(text));
  return found == values.end() ? std::string(kUnknown) : found->second;
}

std::string Interpolated(std::string_view text, const Values& values) {
  std::string out;
  for (size_t open = text.find("{{"); open != kNotFound && out.size() < kLargestRecipeFile;
       open = text.find("{{")) {
    const size_t close = std::min(text.find("}}", open), text.size());
    Append(out, {text.substr(0, open),
                 ValueOfExpression(text.substr(open + 2, close - open - 2), values)});
    text.remove_prefix(std::min(close + 2, text.size()));
  }
  return Concat({out, text});
}

// The first that is not in quotes.
size_t FindColon(std::string_view line) {
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ':') return at;
    if (IsAnyOf(line[at], '"', '\'')) at = std::min(line.find(line[at], at + 1), line.size());
  }
  return kNotFound;
}

class Justfile {
 public:
  Justfile(std::string_view folder, std::string_view caller) : folder_(folder), caller_(caller) {
    values_ = {{"justfile_directory()", std::string(folder)},
               {"invocation_directory()", std::string(caller)},
               {"home_directory()", "${HOME}"}};
  }

  std::vector<RecipeLine> Read(std::string_view text, std::span<const Operand> operands) && {
    while (!text.empty()) ReadLine(TakeUntil(text, '\n'));
    for (; !operands.empty() && Contains(operands[0].word->text, "=");
         operands = operands.subspan(1)) {
      std::string_view value = operands[0].word->text;
      const std::string name(TakeUntil(value, '='));
      values_[name] = value;
    }
    if (operands.empty()) Run(first_, operands);
    while (!operands.empty()) {
      const std::string_view name = operands[0].word->text;
      operands = operands.subspan(1);
      Run(name, operands);
    }
    return std::move(lines_);
  }

 private:
  struct Recipe {
    std::string attributes{};
    std::vector<std::string_view> parameters{};
    std::string_view needs{};
    std::vector<std::string> body{};
  };

  void ReadLine(std::string_view line) {
    if (Trim(line).empty() || line.starts_with('#')) return;
    if (IsAnyOf(line[0], ' ', '\t')) {
      if (open_ == nullptr) return;
      std::vector<std::string>& body = open_->body;
      if (body.empty() || !body.back().ends_with('\\')) return void(body.emplace_back(Trim(line)));
      return Append(body.back(), {"\n", line});
    }
    open_ = nullptr;
    if (line.starts_with('[')) return void(attributes_ += line);
    const size_t colon = FindColon(line);
    std::vector<std::string_view> words = SplitAtSpaces(line.substr(0, colon));
    if (colon == kNotFound || words.empty()) return;
    const std::string_view rest = line.substr(colon + 1);
    if (rest.starts_with('=')) {
      if (words[0] == "alias") aliases_[words.back()] = Trim(rest.substr(1));
      if (words[0] != "alias")
        values_[std::string(words.back())] = ValueOfExpression(rest.substr(1), values_);
      return;
    }
    const std::string_view name = words[0].substr(words[0].starts_with('@') ? 1 : 0);
    if (first_.empty() || Contains(attributes_, "default")) first_ = name;
    words.erase(words.begin());
    open_ = &(recipes_[name] = {std::exchange(attributes_, {}), std::move(words),
                                rest.substr(0, rest.find('#'))});
  }

  // Takes the recipe's arguments off `operands`.
  Values Bind(const Recipe& recipe, std::span<const Operand>& operands) const {
    Values values = values_;
    for (std::string_view parameter : recipe.parameters) {
      const bool takes_all = IsAnyOf(parameter[0], '+', '*');
      parameter.remove_prefix(std::min(parameter.find_first_not_of("+*$"), parameter.size()));
      std::string& value = values[std::string(TakeUntil(parameter, '='))];
      const size_t count = std::min(operands.size(), takes_all ? operands.size() : 1);
      value = count > 0 || (takes_all && parameter.empty()) ? ""
                                                            : ValueOfExpression(parameter, values_);
      for (const Operand& operand : operands.first(count))
        Append(value, {value.empty() ? "" : " ", operand.word->text});
      operands = operands.subspan(count);
    }
    return values;
  }

  void Run(std::string_view name, std::span<const Operand>& operands) {
    const auto found = recipes_.find(aliases_.contains(name) ? aliases_[name] : name);
    if (found == recipes_.end() || run_.size() == kMostRecipes || !run_.insert(found->first).second)
      return;
    const Recipe& recipe = found->second;
    const Values values = Bind(recipe, operands);
    // One in brackets has arguments, which are not worked out.
    for (std::string_view rest = recipe.needs; !rest.empty(); TakeUntil(rest, ')')) {
      std::span<const Operand> none;
      for (const std::string_view need : SplitAtSpaces(TakeUntil(rest, '('))) Run(need, none);
    }
    if (!recipe.body.empty() && !Contains(recipe.attributes, "working-directory"))
      AddBody(recipe, values);
  }

  void AddBody(const Recipe& recipe, const Values& values) {
    const std::string directory(Contains(recipe.attributes, "no-cd") ? caller_ : folder_);
    const bool is_sure =
        !Contains(recipe.attributes, "confirm") && !Contains(recipe.attributes, "windows");
    if (recipe.body[0].starts_with("#!")) {
      if (FindProgram(BaseName(SplitAtSpaces(recipe.body[0]).back())).role != Role::kShell) return;
      std::string script;
      for (const std::string& line : recipe.body) Append(script, {line, "\n"});
      return lines_.push_back({Interpolated(script, values), directory, is_sure});
    }
    for (const std::string_view line : recipe.body)
      lines_.push_back(
          {Interpolated(line.substr(std::min(line.find_first_not_of("@-"), line.size())), values),
           directory, is_sure});
  }

  std::string_view folder_;
  std::string_view caller_;
  Values values_;
  std::map<std::string_view, std::string_view> aliases_;
  std::map<std::string_view, Recipe> recipes_;
  std::string_view first_;
  std::string attributes_;  // Of the next recipe.
  Recipe* open_ = nullptr;
  std::set<std::string_view> run_;
  std::vector<RecipeLine> lines_;
};

}  // namespace

Recipes ReadJustfile(const Command& just, const Disk& disk) {
  const Word* given = just.arguments.Last("--justfile");
  if (given != nullptr && !given->known) return {};
  for (std::string_view folder = just.directory.path;; folder = ParentPath(folder)) {
    for (const std::string_view name : given != nullptr
                                           ? std::vector{given->text}
                                           : SplitAtSpaces("justfile Justfile .justfile")) {
      const std::string file = AbsolutePath(folder, name);
      const std::optional<std::string> text = disk.Read(file, kLargestRecipeFile);
      if (!text) continue;
      const std::string_view start =
          just.arguments.Means(kDirectory) ? just.directory.path : ParentPath(file);
      return {file, Justfile(start, just.directory.path)
                        .Read(ReplaceAll(ToValidUtf8(SkipByteOrderMarks(*text)), "\r\n", "\n"),
                              just.arguments.rest())};
    }
    if (given != nullptr || folder == "/") return {};
  }
}

}  // namespace hookgate::shell
