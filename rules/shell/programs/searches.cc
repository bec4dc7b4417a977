#include "rules/shell/programs/searches.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"

namespace hookgate::shell {
namespace {

constexpr size_t kMostFound = 64;

// What the tests before an action let through.
struct Selection {
  bool is_filtered = false;
  bool is_plain = true;  // Only names are tested.
  bool only_files = false;
  bool only_folders = false;
  std::vector<Word> names{};
};

struct Depths {
  std::string_view least = "0";
  std::string_view most{};
};

void AddFound(const Word& start, const Selection& selection, const Depths& depths, Arena& arena,
              std::vector<Word>& found) {
  if (depths.most == "0") {
    found.push_back(
        {start.text, start.known, selection.is_filtered ? Breadth::kSome : start.breadth});
  } else if (!selection.is_filtered && depths.most.empty()) {
    found.push_back(Below(start, "**", Breadth::kAll, arena));
  } else if (!selection.is_filtered && !selection.only_files) {
    found.push_back(Below(start, "*", Breadth::kGlob, arena));
  } else if (selection.names.empty() || selection.names.size() > kMostFound) {
    found.push_back(Below(start, depths.most == "1" ? "*" : "**/*", Breadth::kSome, arena));
  } else {
    for (const Word& name : selection.names) {
      found.push_back(Below(start, Concat({depths.most == "1" ? "" : "**/", name.text}),
                            Breadth::kSome, arena));
      found.back().known = found.back().known && name.known;
      // A start is tested too.
      if (depths.least == "0" && name.known &&
          (start.breadth != Breadth::kItself || FitsPattern(name.text, BaseName(start.text))) &&
          !IsOneOf(BaseName(start.text), ". .."))
        found.push_back(
            {start.breadth == Breadth::kItself
                 ? start.text
                 : arena.Keep(Concat({start.text.substr(0, start.text.rfind('/') + 1), name.text})),
             start.known, Breadth::kSome});
      // The one name that picks all of a project's history.
      if (name.text == ".git" && selection.is_plain && IsOneOf(depths.least, "0 1"))
        found.push_back(Below(start, name.text, Breadth::kItself, arena));
    }
  }
}

class FindReader {
 public:
  FindReader(const Command& command, Arena& arena)
      : find_(*command.arguments.program), rest_(command.words.subspan(1)), arena_(arena) {}

  std::vector<SearchAction> Read() && {
    while (!rest_.empty() && (IsOneOf(rest_[0].text, "-H -L -P -E -X -d -s -x -f --") ||
                              rest_[0].text.starts_with("-O")))
      Take();
    while (!rest_.empty() && !rest_[0].text.starts_with('-') && !IsOneOf(rest_[0].text, "( !"))
      starts_.push_back(Take());
    if (starts_.empty()) starts_.push_back({"."});
    for (size_t i = 0; i + 1 < rest_.size(); ++i) {
      if (rest_[i].text == "-maxdepth") depths_.most = rest_[i + 1].text;
      if (rest_[i].text == "-mindepth") depths_.least = rest_[i + 1].text;
    }
    while (!rest_.empty() && actions_.size() < kMostFound) ReadPrimary();
    if (actions_.empty()) {
      EndBranch();
      selection_ = groups_.back().choices.value_or(selection_);
      Act(SearchAction::Type::kPrint);
    }
    return std::move(actions_);
  }

 private:
  // The tests of an open parenthesis, or of the whole expression.
  struct Group {
    Selection outer;  // What held as it opened.
    bool is_negated = false;
    std::optional<Selection> choices{};  // What its branches before the last `-o` let through.
  };

  const Word& Take() {
    if (rest_.empty()) return kUnknownWord;
    return std::exchange(rest_, rest_.subspan(1))[0];
  }

  void ReadPrimary() {
    constexpr size_t kDeepest = 32;
    const std::string_view name = Take().text;
    const bool is_negated = std::exchange(is_negated_, IsOneOf(name, "! -not"));
    if (name == "(" && groups_.size() < kDeepest) {
      groups_.push_back({selection_, is_negated});
    } else if (name == ")" && groups_.size() > 1) {
      EndBranch();
      const Group group = std::move(groups_.back());
      groups_.pop_back();
      selection_ = group.is_negated ? group.outer : group.choices.value_or(group.outer);
      selection_.is_plain = selection_.is_plain && !group.is_negated;
    } else if (IsOneOf(name, "-o -or ,")) {
      EndBranch();
      selection_ = groups_.back().outer;
      selection_.is_plain = selection_.is_plain && groups_.size() > 1;
    } else if (const Option* row = FindOption(find_, name);
               row != nullptr && row->arity == Arity::kCommand) {
      const size_t size = ExecSize(rest_);
      Act(SearchAction::Type::kRun, rest_.first(size));
      // What comes later is done only where a test such as `grep -q` succeeds.
      const Program& program = FindProgram(size > 0 ? rest_[0].text : "");
      if (program.is_test || program.role == Role::kShell) selection_.is_filtered = true;
      rest_ = rest_.subspan(std::min(size + 1, rest_.size()));
    } else if (IsOneOf(name, "-delete -print -print0")) {
      Act(name == "-delete" ? SearchAction::Type::kDelete : SearchAction::Type::kPrint);
    } else if (name == "-printf") {
      Take();
      actions_.push_back({SearchAction::Type::kPrint, {kUnknownWord}});
    } else {
      ReadTest(name, is_negated);
    }
  }

  // A name that is negated spares a few paths, and picks all the rest.
  void ReadTest(std::string_view name, bool is_negated) {
    if (IsOneOf(name, "-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname")) {
      const Word& pattern = Take();
      if (is_negated) selection_.is_plain = false;
      if (is_negated || IsOneOf(pattern.text, name.ends_with("regex") ? ".*" : "* ./*")) return;
      selection_.is_filtered = true;
      if (name == "-name") selection_.names.assign(1, pattern);
    } else if (name == "-type") {
      const std::string_view type = Take().text;
      const bool is_common = IsOneOf(type, "f d f,d d,f f,l");
      selection_.is_filtered = selection_.is_filtered || (!is_common && !is_negated);
      selection_.only_folders = type == "d" && !is_negated;
      selection_.only_files = is_negated ? type == "d" : type.find('d') == kNotFound;
    } else if (name.starts_with("-newer") ||
               IsOneOf(name,
                       "-mtime -mmin -atime -amin -ctime -cmin -anewer -cnewer -used -size -perm "
                       "-user -group -uid -gid -inum -samefile -links -xtype -empty -nouser "
                       "-nogroup -executable -false")) {
      selection_.is_filtered = true;
      selection_.is_plain = false;
    }
  }

  void EndBranch() {
    std::optional<Selection>& choices = groups_.back().choices;
    if (!choices) {
      choices = selection_;
      return;
    }
    choices->is_filtered = choices->is_filtered && selection_.is_filtered;
    choices->only_files = choices->only_files && selection_.only_files;
    choices->only_folders = choices->only_folders && selection_.only_folders;
    if (selection_.names.empty() || choices->names.size() >= kMostFound) choices->names.clear();
    if (!choices->names.empty())
      choices->names.insert(choices->names.end(), selection_.names.begin(), selection_.names.end());
  }

  void Act(SearchAction::Type type, std::span<const Word> command = {}) {
    Selection selection = selection_;
    // `-delete` takes only the folders that are empty.
    if (type == SearchAction::Type::kDelete && selection.only_folders) selection.is_filtered = true;
    SearchAction& action = actions_.emplace_back(SearchAction{type, {}, command});
    if (starts_.size() > kMostFound && selection.names.size() > 1) selection.names.clear();
    for (const Word& start : starts_) AddFound(start, selection, depths_, arena_, action.found);
  }

  const Program& find_;
  std::span<const Word> rest_;
  Arena& arena_;
  std::vector<Word> starts_;
  Depths depths_;
  Selection selection_;
  std::vector<Group> groups_{1};
  bool is_negated_ = false;
  std::vector<SearchAction> actions_;
};

}  // namespace

std::vector<SearchAction> ActionsOfFind(const Command& command, Arena& arena) {
  return FindReader(command, arena).Read();
}

SearchAction ActionOfFd(const Arguments& arguments, Arena& arena) {
  const std::span<const Operand> operands = arguments.rest();
  const Word* type = arguments.Last("--type");
  const Word* depth = arguments.Last("--max-depth");
  Selection selection{.is_plain = false,
                      .only_files = type != nullptr && type->text.starts_with('f')};
  selection.is_filtered = (!operands.empty() && !operands[0].word->text.empty() &&
                           !IsOneOf(operands[0].word->text, ". .* * ^")) ||
                          arguments.HasAny("--extension --size --newer --older --owner") ||
                          (type != nullptr && !IsOneOf(type->text, "f file d dir directory"));
  const Depths depths{.most = depth == nullptr ? "" : depth->text};
  SearchAction action{arguments.handed_on.empty() ? SearchAction::Type::kPrint
                                                  : SearchAction::Type::kRun};
  action.command = arguments.handed_on.first(ExecSize(arguments.handed_on));
  if (operands.size() < 2) AddFound({"."}, selection, depths, arena, action.found);
  for (size_t i = 1; i < operands.size(); ++i)
    AddFound(*operands[i].word, selection, depths, arena, action.found);
  return action;
}

bool FindsOnlyThese(std::span<const Word> found, const Arguments& arguments) {
  // A glob leaves out hidden files.
  const auto is_glob = [](const Word& word) { return word.breadth == Breadth::kGlob; };
  return !arguments.HasAny("-ls -printf") && std::none_of(found.begin(), found.end(), is_glob) &&
         std::none_of(arguments.operands.begin(), arguments.operands.end(),
                      [&](const Operand& operand) { return is_glob(*operand.word); });
}

size_t ExecSize(std::span<const Word> words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].text == ";" || (words[i].text == "+" && i > 0 && words[i - 1].text == "{}"))
      return i;
  }
  return words.size();
}

}  // namespace hookgate::shell
