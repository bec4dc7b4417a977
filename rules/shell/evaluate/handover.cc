#include "rules/shell/evaluate/handover.h"

#include <algorithm>
#include <iterator>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/languages/windows.h"
#include "rules/shell/programs/searches.h"
#include "rules/shell/programs/targets.h"

namespace hookgate::shell {
namespace {

constexpr size_t kMostItems = 64;

// Without a file to write, it may keep the name that the URL ends with.
bool Downloads(const Command& fetch, std::string_view path) {
  bool has_file = false;
  bool has_name = false;
  for (const Target& target : fetch.targets) {
    if (target.kind == Kind::kWrite && PathOf(target) == path) return true;
    has_file = has_file || (target.kind == Kind::kWrite && fetch.arguments.Means(kWrites));
    has_name =
        has_name || (target.kind == Kind::kFetch &&
                     BaseName(target.text.substr(0, target.text.find('?'))) == BaseName(path));
  }
  return has_name && !has_file;
}

class HandoverFinder {
 public:
  HandoverFinder(const Command& command, const Input& input, Outputs& outputs,
                 Evaluation& evaluation)
      : command_(command),
        arguments_(command.arguments),
        program_(*arguments_.program),
        input_(input),
        outputs_(outputs),
        evaluation_(evaluation),
        arena_(evaluation.arena) {}

  Handover Find() && {
    const std::span<const Word> words = arguments_.handed_on;
    if (const Word* first = arguments_.Last(kFirstWords);
        first != nullptr && (!words.empty() || first->text.starts_with('-'))) {
      // They may be options and settings of its own.
      std::vector<Word> split = {command_.words[0]};
      AddSplit(*first, split);
      split.insert(split.end(), words.begin(), words.end());
      found_.commands.push_back(Keep(split, arena_));
      return std::move(found_);
    }
    for (const Word* script : arguments_.ValuesOf(kScript)) AddScript(*script);
    if (!arguments_.Means(kInert)) AddByRole(words);
    AddExecutable();
    return std::move(found_);
  }

 private:
  void AddByRole(std::span<const Word> words) {
    switch (program_.role) {
      case Role::kBatch:
        return AddBatch(words);
      case Role::kParallel:
        return AddParallel(words);
      case Role::kFind:
        if (!arguments_.Means(kScript)) return;
        for (const SearchAction& action : ActionsOfFind(command_, arena_)) {
          if (!FindsOnlyThese(action.found, arguments_)) evaluation_.has_estimates = true;
          AddForEach(action.command, action.found, "{}", /*appends=*/false);
        }
        return;
      case Role::kFd: {
        const SearchAction action = ActionOfFd(arguments_, arena_);
        return AddForEach(action.command, action.found, "{}", /*appends=*/true);
      }
      case Role::kEval:
        if (!words.empty()) AddScript(*Kept(Joined(words, arena_)));
        if (words.empty() && program_.skip > 0) AddScriptOn(input_);
        return;
      case Role::kTrap:
        if (words.size() > 1) AddScript(words[0]);
        return;
      case Role::kShell:
      case Role::kInterpreter:
        return AddScriptOfShell(words);
      case Role::kWindowsShell:
        return AddWindowsCode();
      case Role::kPackageScript:
      case Role::kOwnScript:
        return AddPackageScript();
      case Role::kMake:
      case Role::kJust:
        return AddCode({command_.words.data(), Language::kShell, Code::Form::kRecipes});
      case Role::kGit:
        return AddGitAlias();
      default:
        if (!words.empty()) found_.commands.push_back(words);
    }
  }

  const Word* Kept(const Word& word) { return &(*arena_.New<Word>() = word); }

  // The words from `first`, which is one of the command's.
  std::span<const Word> From(const Word* first) const {
    return command_.words.subspan(static_cast<size_t>(first - command_.words.data()));
  }

  void AddScriptOfShell(std::span<const Word> words) {
    if (arguments_.Means(kPattern) || !found_.code.empty()) {
      std::vector<Word> lines;
      for (const Word* code : arguments_.ValuesOf(kPattern)) {
        NoteSources(*code);
        lines.insert(lines.end(), {*outputs_.Resolve(*code), {"\n"}});
      }
      if (!lines.empty() && !(program_.language == Language::kPython && arguments_.HasAny("-m")))
        AddCode({Kept(lines.size() == 2 ? lines[0] : Joined(lines, arena_)), program_.language});
    } else if (program_.role == Role::kShell && arguments_.HasAny("-c")) {
      if (!words.empty()) AddScript(words[0], words.subspan(1));
    } else if (words.empty() || IsOneOf(words[0].text, "- /dev/stdin") || arguments_.HasAny("-s")) {
      AddScriptOn(input_);
    } else if (words[0].text.starts_with("/dev/fd/") && !words[0].inner.empty()) {
      AddScriptOn(outputs_.InputFrom(words[0].inner));
    } else {
      NoteSourceOfFile(words[0]);
      if (program_.role == Role::kShell)
        AddCode({words.data(), Language::kShell, Code::Form::kFile, words});
    }
  }

  // As in `curl -O URL/i.sh && sh i.sh`.
  void NoteSourceOfFile(const Word& file) {
    constexpr size_t kFarthest = 64;
    if (!evaluation_.has_fetched) return;
    const std::string path = AbsolutePath(command_.directory.path, file.text);
    const std::span<const Command> commands = evaluation_.commands;
    for (const Command& earlier : commands.last(std::min(commands.size(), kFarthest))) {
      if (earlier.arguments.program->role == Role::kFetch && Downloads(earlier, path))
        found_.script_sources.push_back(earlier.program);
    }
  }

  void AddCode(const Code& code) {
    if (code.text != nullptr && code.language != Language::kNone) found_.code.push_back(code);
  }

  void AddScriptOn(const Input& input) {
    found_.script_sources.assign(input.writers.begin(), input.writers.end());
    if (input.text != nullptr) NoteSourcesOfVariable(*input.text);
    AddCode({input.text, program_.role == Role::kEval ? Language::kShell : program_.language});
  }

  void AddScript(const Word& word, std::span<const Word> arguments = {}) {
    NoteSources(word);
    AddCode({.text = outputs_.Resolve(word), .arguments = arguments});
  }

  void NoteSources(const Word& code) {
    if (code.text == kUnknown || code.known)
      found_.script_sources = outputs_.ProgramsOf(code.inner);
    NoteSourcesOfVariable(code);
  }

  // As in `script=$(curl URL); sh -c "$script"`.
  void NoteSourcesOfVariable(const Word& code) {
    std::string_view text = Trim(code.text);
    const Variable* variable =
        code.known ? nullptr : FindVariable(command_.variables, TakeVariable(text));
    if (variable != nullptr && text.empty())
      found_.script_sources.insert(found_.script_sources.end(), variable->writers.begin(),
                                   variable->writers.end());
  }

  void AddWindowsCode() {
    const WindowsCode code =
        CodeOfWindowsShell(program_.language, command_.words.subspan(1), arena_);
    if (code.is_stdin) return AddScriptOn(input_);
    AddCode(
        {Kept(code.text), program_.language, code.is_file ? Code::Form::kFile : Code::Form::kText});
  }

  // A file such as `./install` may be a script, whatever program has its name.
  void AddExecutable() {
    if (command_.words.empty()) return;
    const std::string_view path = command_.words[0].text;
    if (path.find('/') == kNotFound || IsOneOf(ParentPath(path), "/bin /sbin /usr/bin /usr/sbin"))
      return;
    NoteSourceOfFile(command_.words[0]);
    AddCode({command_.words.data(), Language::kShell, Code::Form::kExecutable, command_.words});
  }

  // Only a script of the nearest package is looked for.
  void AddPackageScript() {
    if (arguments_.HasAny("--workspace --workspaces --filter --recursive --workspace-root")) return;
    if (program_.role == Role::kOwnScript) {
      std::string_view names = program_.names;
      return AddCode({Kept({TakeUntil(names, ' ')}), Language::kShell, Code::Form::kPackageScript,
                      From(arguments_.operands[0].word)});
    }
    if (arguments_.rest().empty()) return;
    const Word* name = arguments_.rest()[0].word;
    AddCode({name, Language::kShell, Code::Form::kPackageScript, From(name)});
  }

  void AddGitAlias() {
    if (arguments_.operands.empty()) return;
    const Word* verb = arguments_.operands[0].word;
    for (const Flag& flag : arguments_.flags) {
      const Word& setting = flag.value;
      if (!flag.Is("-c") || !flag.has_value() ||
          !Lowered(setting.text).starts_with(Concat({"alias.", Lowered(verb->text), "="})))
        continue;
      const Word alias = Suffix(setting, setting.text.find('=') + 1);
      std::string script = alias.text.starts_with('!') ? std::string(alias.text.substr(1))
                                                       : Concat({"git ", alias.text});
      for (const Word& word : From(verb).subspan(1)) Append(script, {" ", InScript(word)});
      AddCode({Kept({arena_.Keep(script), alias.known})});
    }
  }

  void AddBatch(std::span<const Word> words) {
    if (words.empty()) return;
    const Word* given = arguments_.Last("-I -J --replace");
    const std::string_view placeholder = given != nullptr                 ? given->text
                                         : arguments_.HasAny("--replace") ? "{}"
                                                                          : "";
    const bool splits = placeholder.empty() && !arguments_.HasAny("--null --delimiter");
    std::vector<Word> items;
    if (!arguments_.Means(kReads)) {
      for (const Word& item : WordsOn(input_, evaluation_))
        splits&& item.breadth == Breadth::kItself ? AddSplit(item, items) : items.push_back(item);
    }
    if (items.empty()) items.push_back(kUnknownWord);
    if (!placeholder.empty()) return AddForEach(words, items, placeholder, /*appends=*/false);
    items.insert(items.begin(), words.begin(), words.end());
    found_.commands.push_back(Keep(items, arena_));
  }

  void AddParallel(std::span<const Word> words) {
    const auto is_divider = [](const Word& word) { return word.text.starts_with(":::"); };
    const auto size =
        static_cast<size_t>(std::find_if(words.begin(), words.end(), is_divider) - words.begin());
    std::vector<Word> items;
    std::remove_copy_if(words.begin() + static_cast<ptrdiff_t>(size), words.end(),
                        std::back_inserter(items), is_divider);
    const std::span<const Word> piped =
        size == words.size() ? WordsOn(input_, evaluation_) : std::span<const Word>();
    items.insert(items.end(), piped.begin(), piped.end());
    if (items.empty() || (size < words.size() && words[size].text != ":::")) items = {kUnknownWord};
    const Word* given = arguments_.Last("-I");
    const std::string_view placeholder = given == nullptr ? "{}" : given->text;
    words = words.first(size);
    const bool is_text =
        words.empty() || std::any_of(words.begin(), words.end(), [](const Word& word) {
          return word.text.find_first_of(" ;|&<>") != kNotFound;
        });
    if (!is_text) return AddForEach(words, items, placeholder, /*appends=*/true);
    const Word text = Joined(words, arena_);
    for (const Word& item : Bounded(items)) {
      const std::string script = words.empty() ? std::string(item.text)
                                 : Contains(text.text, placeholder)
                                     ? Filled(text.text, placeholder, InScript(item))
                                     : Concat({text.text, " ", InScript(item)});
      if (evaluation_.Spend(script.size()))
        AddCode({Kept({arena_.Keep(script), text.known && item.known})});
    }
  }

  // The first few, then the most harmful of the rest and an unknown one.
  std::vector<Word> Bounded(std::span<const Word> items) const {
    const size_t most = evaluation_.MayRepeat() && command_.words.size() < 256 ? kMostItems : 0;
    std::vector<Word> bounded(items.begin(),
                              items.begin() + static_cast<ptrdiff_t>(std::min(most, items.size())));
    if (items.size() <= most) return bounded;
    if (const Word* worst = evaluation_.history->WorstOf(items.subspan(most), command_.directory))
      bounded.push_back(*worst);
    bounded.push_back(kUnknownWord);
    return bounded;
  }

  static std::string Filled(std::string_view text, std::string_view placeholder,
                            std::string_view item) {
    constexpr size_t kMostBytes = size_t{1} << 20;
    return ReplaceAll(text, placeholder, text.size() * item.size() > kMostBytes ? kUnknown : item);
  }

  // One command for each item, which stands for the placeholder, or else may come last.
  void AddForEach(std::span<const Word> words, std::span<const Word> items,
                  std::string_view placeholder, bool appends) {
    if (words.empty()) return;
    const auto has_place = [&](const Word& word) { return Contains(word.text, placeholder); };
    if (!appends && std::none_of(words.begin(), words.end(), has_place))
      return found_.commands.push_back(words);
    for (const Word& item : Bounded(items)) {
      std::vector<Word> filled(words.begin(), words.end());
      if (std::none_of(words.begin(), words.end(), has_place)) filled.push_back(item);
      for (Word& word : std::span(filled).first(words.size())) {
        if (!has_place(word)) continue;
        const bool is_script = word.text.find(' ') != kNotFound;
        if (word.text != placeholder) evaluation_.has_estimates = true;
        const std::string_view text =
            is_script && item.breadth == Breadth::kSome ? kUnknown : item.text;
        word = {arena_.Keep(Filled(word.text, placeholder, text)),
                word.known && item.known && text != kUnknown,
                is_script ? Breadth::kItself : item.breadth};
        if (!evaluation_.Spend(word.text.size())) return;
      }
      found_.commands.push_back(Keep(filled, arena_));
    }
  }

  const Command& command_;
  const Arguments& arguments_;
  const Program& program_;
  const Input& input_;
  Outputs& outputs_;
  Evaluation& evaluation_;
  Arena& arena_;
  Handover found_;
};

}  // namespace

std::string InScript(const Word& item) {
  if (item.breadth == Breadth::kSome) return std::string(kUnknown);
  return item.known && item.breadth == Breadth::kItself ? ShellWord(item.text)
                                                        : std::string(item.text);
}

Handover FindHandover(const Command& command, const Input& input, Outputs& outputs,
                      Evaluation& evaluation) {
  return HandoverFinder(command, input, outputs, evaluation).Find();
}

}  // namespace hookgate::shell
