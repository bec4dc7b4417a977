#include "rules/shell/commands.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/directories.h"
#include "rules/shell/expand.h"
#include "rules/shell/targets.h"

namespace hookgate::shell {
namespace {

// What a command inherits from the one that runs it.
struct Context {
  Directory directory;
  const SimpleCommand* place = nullptr;
  const Word* input = nullptr;
  std::span<const std::string_view> input_sources{};  // The programs that write its stdin.
  std::optional<size_t> run_by{};
};

// What the later commands of a script may want to know about an earlier one.
struct Output {
  std::string_view program{};
  std::span<const Word> arguments{};
  const Word* input = nullptr;
  const Word* text = nullptr;  // Once it has been worked out.
};

// Shared by all the scripts of a call.
struct Search {
  Reading& reading;
  size_t allowance;  // Bytes of text that may yet be made or read again, which keeps time linear.
  std::vector<Command> commands{};

  bool Spend(size_t bytes) {
    if (bytes > allowance) reading.ending = Ending::kTooLong;
    allowance -= std::min(bytes, allowance);
    return !reading.is_past_limit();
  }
};

// Finds the commands of one script.
class Finder {
 public:
  Finder(std::string_view text, Search& search)
      : search_(search), reading_(search.reading), arena_(reading_.arena) {
    const std::vector<SimpleCommand> script = ReadScript(text, reading_);
    script_ = arena_.Keep(std::span(script));
    outputs_.resize(script_.size());
  }

  // A nested script has a place only as a whole, so only its sole command can be given that.
  void Find(const Context& outer, bool is_nested) {
    std::vector<Position> shells = {{outer.directory}};
    for (size_t i = 0; i < script_.size() && !reading_.is_past_limit(); ++i) {
      const SimpleCommand& simple = script_[i];
      shells.resize(shells.size() + simple.opens, Position(shells.back()));
      position_ = &shells.back();
      output_ = &outputs_[i];
      Context context = outer;
      context.directory = position_->current;
      if (!is_nested) context.place = simple.has_place ? &simple : nullptr;
      if (is_nested && (script_.size() > 1 || !simple.redirects.empty())) context.place = nullptr;
      if (is_nested || !simple.has_place) ForgetPlaces(simple);
      AddSimpleCommand(simple, context);
      shells.resize(shells.size() - simple.closes);
    }
  }

 private:
  static void ForgetPlaces(const SimpleCommand& simple) {
    for (Word& word : simple.words) word.place = {};
    for (const Redirect& redirect : simple.redirects) redirect.target->place = {};
  }

  void AddSimpleCommand(const SimpleCommand& simple, Context context) {
    for (Word& word : simple.words) ExpandWorkingDirectory(word);
    if (!simple.piped_from.empty()) TakeInputFrom(simple.piped_from, context);
    for (const Redirect& redirect : simple.redirects) {
      ExpandWorkingDirectory(*redirect.target);
      if (!redirect.is_stdin) continue;
      TakeInputFrom(redirect.target->inner, context);
      if (redirect.type == Redirect::Type::kText) context.input = Resolve(*redirect.target);
    }
    const size_t receiver = AddCommand(simple.words, context);
    Command& command = search_.commands[receiver];
    AddRedirectTargets(simple.redirects, context.directory, command);
    if (command.words.empty() && command.targets.empty()) search_.commands.pop_back();
  }

  void ExpandWorkingDirectory(Word& word) {
    if (word.text.find(kWorkingDirectory) == kNotFound) return;
    const Directory directory = position_->current;
    std::string text;
    for (const char c : word.text) {
      if (c != kWorkingDirectory) {
        text += c;
      } else if (search_.Spend(directory.path.size())) {
        text += directory.path;
      }
    }
    word.text = arena_.Keep(text);
    word.known = word.known && directory.known;
  }

  void TakeInputFrom(Range writers, Context& context) {
    context.input = writers.empty() ? nullptr : TextWrittenBy(writers.end - 1);
    const std::vector<std::string_view> sources = ProgramsOf(writers);
    context.input_sources = arena_.Keep(std::span(sources));
  }

  // The last few programs of `commands` and of what is piped into them.
  std::vector<std::string_view> ProgramsOf(Range commands) const {
    constexpr size_t kMost = 8;
    std::vector<std::string_view> programs;
    for (; !commands.empty() && programs.size() < kMost;
         commands = script_[commands.begin].piped_from) {
      for (size_t i = commands.end; i > commands.begin && programs.size() < kMost; --i) {
        programs.push_back(outputs_[i - 1].program);
      }
    }
    return programs;
  }

  // Null unless it is an `echo`, a `printf`, or a `cat` of such text.
  const Word* TextWrittenBy(size_t command) {
    Output& output = outputs_[command];
    const std::span<const Word> words = output.arguments;
    if (output.program == "cat" && (words.empty() || words[0].text == "-")) return output.input;
    if (output.text == nullptr && (output.program == "echo" || output.program == "printf")) {
      const std::string text = output.program == "echo" ? EchoOutput(words) : PrintfOutput(words);
      output.text = NewWord(arena_.Keep(text), words);
    }
    return output.text;
  }

  const Word* NewWord(std::string_view text, std::span<const Word> parts) {
    Word* word = arena_.New<Word>();
    *word = {text, std::all_of(parts.begin(), parts.end(), [](const Word& w) { return w.known; })};
    return word;
  }

  // A word such as "$(cat <<EOF ...)" stands for that text.
  const Word* Resolve(const Word& word) {
    const Word* text =
        word.text == kUnknown && !word.inner.empty() ? TextWrittenBy(word.inner.end - 1) : nullptr;
    return text == nullptr ? &word : text;
  }

  // Returns the index of the command that gets the redirects: the one inside any plain wrappers.
  size_t AddCommand(std::span<const Word> words, Context context) {
    const size_t index = search_.commands.size();
    Command command{
        .words = words, .input = context.input, .run_by = context.run_by, .place = context.place};
    if (!words.empty()) command.program = BaseName(words[0].text);
    if (context.run_by && search_.commands[*context.run_by].arguments.program->runs_packages) {
      command.program = command.program.substr(0, command.program.find('@', 1));
    }
    const std::span<const Word> after_name = words.subspan(words.empty() ? 0 : 1);
    command.arguments = SortArguments(command.program, after_name, arena_);
    const Program& program = *command.arguments.program;
    for (const Word* path : command.arguments.ValuesOf(&Program::directory)) {
      context.directory = Enter(context.directory, *path, arena_);
      search_.Spend(context.directory.path.size());
    }
    command.directory = context.directory;
    AddArgumentTargets(command, arena_);
    if (program.role == Role::kChangeDirectory) {
      position_->Move(command, reading_);
      search_.Spend(position_->current.path.size());
    }
    *output_ = {command.program, after_name, context.input};
    const Handover handover = FindHandover(command, context);
    search_.commands.push_back(std::move(command));

    context.run_by = index;
    if (!program.is_wrapper) context.place = nullptr;
    if (program.is_remote) context.directory = kUnknownDirectory;
    const size_t receiver = Follow(handover, context);
    const bool wraps = program.is_wrapper && search_.commands.size() > index + 1;
    search_.commands[index].is_wrapper = wraps;
    return wraps && receiver != kNotFound ? receiver : index;
  }

  // What a command runs in its turn.
  struct Handover {
    std::vector<std::span<const Word>> commands;
    std::vector<const Word*> scripts;
  };

  size_t Follow(const Handover& handover, const Context& context) {
    size_t receiver = kNotFound;
    if (handover.commands.empty() && handover.scripts.empty()) return receiver;
    const Nesting nesting(reading_);
    for (const std::span<const Word> words : handover.commands) {
      if (!words.empty() && search_.Spend(words.size() * 16)) receiver = AddCommand(words, context);
    }
    for (const Word* script : handover.scripts) {
      if (!search_.Spend(script->text.size())) break;
      Context inner = context;
      if (script == context.input) inner.input = nullptr;
      Finder(script->text, search_).Find(inner, /*is_nested=*/true);
    }
    return receiver;
  }

  Handover FindHandover(Command& command, const Context& context) {
    Handover handover;
    const Arguments& arguments = command.arguments;
    const Program& program = *arguments.program;
    const std::span<const Word> words = arguments.handed_on;
    for (const Word* script : arguments.ValuesOf(&Program::scripts))
      AddScript(*script, command, handover);
    if (arguments.HasAny(program.inert)) return handover;
    switch (program.role) {
      case Role::kCommand:
        handover.commands.push_back(words);
        break;
      case Role::kBatch:
        handover.commands.push_back(
            arguments.HasAny("-I -i -J --replace") ? words : WithUnknownWord(words));
        break;
      case Role::kFind:
        handover.commands = FindExecCommands(command.words);
        break;
      case Role::kEval:
        if (!words.empty())
          AddScript(words.size() == 1 ? words[0] : *Joined(words), command, handover);
        if (words.empty() && program.skip > 0) AddScriptOnStdin(command, context, handover);
        break;
      case Role::kTrap:
        if (words.size() > 1) AddScript(words[0], command, handover);
        break;
      case Role::kShell:
      case Role::kInterpreter:
        AddScriptOfShell(command, context, handover);
        break;
      default:
        break;
    }
    return handover;
  }

  void AddScriptOfShell(Command& command, const Context& context, Handover& handover) {
    const Arguments& arguments = command.arguments;
    const bool is_shell = arguments.program->role == Role::kShell;
    const Word* first = arguments.handed_on.empty() ? nullptr : arguments.handed_on.data();
    if (arguments.HasAny(arguments.program->patterns) || !handover.scripts.empty()) {
      for (const Word* code : arguments.ValuesOf(&Program::patterns)) NoteSources(*code, command);
    } else if (is_shell && arguments.HasAny("-c")) {
      if (first != nullptr) AddScript(*first, command, handover);
    } else if (first == nullptr || IsOneOf(first->text, "- /dev/stdin") || arguments.HasAny("-s")) {
      AddScriptOnStdin(command, context, handover);
    } else if (first->text.starts_with("/dev/fd/") && !first->inner.empty()) {
      Context substituted = context;
      TakeInputFrom(first->inner, substituted);
      AddScriptOnStdin(command, substituted, handover);
    }
  }

  static void AddScriptOnStdin(Command& command, const Context& context, Handover& handover) {
    command.script_sources.assign(context.input_sources.begin(), context.input_sources.end());
    if (context.input != nullptr && command.arguments.program->role != Role::kInterpreter) {
      handover.scripts.push_back(context.input);
    }
  }

  void AddScript(const Word& word, Command& command, Handover& handover) {
    NoteSources(word, command);
    handover.scripts.push_back(Resolve(word));
  }

  void NoteSources(const Word& code, Command& command) const {
    if (code.text == kUnknown) command.script_sources = ProgramsOf(code.inner);
  }

  const Word* Joined(std::span<const Word> words) {
    std::string text;
    for (const Word& word : words) {
      if (word.text == ":::") break;  // Here `parallel` lists its inputs.
      Append(text, {word.text, " "});
    }
    return NewWord(arena_.Keep(text), words);
  }

  std::span<const Word> WithUnknownWord(std::span<const Word> words) {
    if (words.empty()) return words;
    std::vector<Word> longer(words.begin(), words.end());
    longer.push_back({kUnknown, false});
    return arena_.Keep(std::span<const Word>(longer));
  }

  Search& search_;
  Reading& reading_;
  Arena& arena_;
  std::span<const SimpleCommand> script_;
  std::vector<Output> outputs_;
  Position* position_ = nullptr;  // Of the simple command in hand,
  Output* output_ = nullptr;      // as this is.
};

}  // namespace

std::vector<Command> FindCommands(std::string_view text, Directory directory, Reading& reading) {
  Search search{reading, (size_t{16} << 20) + 4 * text.size()};
  Finder(text, search).Find({directory}, /*is_nested=*/false);
  return std::move(search.commands);
}

}  // namespace hookgate::shell
