#include "rules/shell/programs/printing.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/git/repository.h"
#include "rules/shell/programs/searches.h"
#include "rules/shell/syntax/escapes.h"

namespace hookgate::shell {

namespace {

bool IsOnePath(const Word& word) { return word.known && word.breadth == Breadth::kItself; }

Word TemporaryPath(const Arguments& arguments, Arena& arena) {
  const Word* folder = arguments.Last("-p --tmpdir");
  const std::span<const Operand> operands = arguments.rest();
  if (folder != nullptr)
    return Below(*folder, BaseName(kTemporaryPath.text), Breadth::kItself, arena);
  if (operands.empty() || arguments.HasAny("-t --tmpdir")) return kTemporaryPath;
  return operands[0].word->known ? Word{operands[0].word->text} : kUnknownWord;
}

Word DirName(const Word& path) {
  if (!IsOnePath(path)) return kUnknownWord;
  const std::string_view text = path.text.substr(0, path.text.find_last_not_of('/') + 1);
  return {path.text.starts_with('/') || text.find('/') != kNotFound ? ParentPath(text) : "."};
}

// `ls` prints bare names, so only a listing of the directory itself gives paths.
std::vector<Word> ListedByLs(const Arguments& arguments) {
  const std::span<const Operand> operands = arguments.rest();

  if (operands.empty() || (operands.size() == 1 && IsOneOf(operands[0].word->text, ". ./")))
    return {{"*", true, Breadth::kGlob}};
  std::vector<Word> paths;
  if (!arguments.HasAny("--directory")) return paths;
  for (const Operand& operand : operands)
    paths.push_back({operand.word->text, operand.word->known, operand.word->breadth});
  return paths;
}

std::vector<Word> TrackedFiles(const Arguments& arguments) {
  const bool has_only_z = arguments.flags.size() == (arguments.HasAny("-z") ? 1 : 0);
  if (!has_only_z || !arguments.rest().empty()) return {};
  return {{"./**", true, Breadth::kAll}};
}

std::vector<Word> RepositoryPath(const Command& command, const Disk& disk, Arena& arena) {
  if (!command.arguments.rest().empty()) return {};
  if (!command.directory.known || command.host != Host::kHere) return {kUnknownWord};
  const std::optional<git::Repository> found = git::FindRepository(command.directory.path, disk);
  if (!found) return {kUnknownWord};
  const std::string& path = command.arguments.HasAny("--show-toplevel")    ? found->checkout
                            : command.arguments.HasAny("--git-common-dir") ? found->common_folder
                                                                           : found->own_folder;
  return {{arena.Keep(path)}};
}

Word RealPath(const Word& path, const Command& command, const Disk& disk, Arena& arena) {
  if (!IsOnePath(path) || !command.directory.known ||
      command.arguments.HasAny("--relative-to --relative-base"))
    return kUnknownWord;
  return {arena.Keep(disk.Resolve(AbsolutePath(command.directory.path, path.text)))};
}

std::vector<Word> PrintedBySearch(const Command& command, Arena& arena) {
  std::vector<SearchAction> actions;
  const Role role = command.arguments.program->role;
  if (role == Role::kFind) actions = ActionsOfFind(command, arena);
  if (role == Role::kFd) actions.push_back(ActionOfFd(command.arguments, arena));
  if (actions.size() != 1 || actions[0].type != SearchAction::Type::kPrint) return {};
  return std::move(actions[0].found);
}

std::string EchoOutput(std::span<const Word> arguments) {
  bool escapes = false;
  for (; !arguments.empty(); arguments = arguments.subspan(1)) {
    const std::string_view text = arguments[0].text;
    if (text.size() < 2 || text[0] != '-' || text.find_first_not_of("neE", 1) != kNotFound) break;
    escapes = escapes || text.find('e') != kNotFound;
  }
  std::string out;
  for (const Word& word : arguments) Append(out, {&word == arguments.data() ? "" : " ", word.text});
  return (escapes ? syntax::DecodeEscapes(out) : out) + "\n";
}

std::string PrintfOutput(std::span<const Word> arguments) {
  constexpr size_t kLongestRepeated = 256;  // The format is repeated for further arguments.
  if (!arguments.empty() && arguments[0].text == "--") arguments = arguments.subspan(1);
  if (arguments.empty()) return "";
  const std::string format = syntax::DecodeEscapes(arguments[0].text);
  std::string out;
  size_t next = 1;
  do {
    for (std::string_view rest = format; !rest.empty();) {
      out += TakeUntil(rest, '%');
      rest.remove_prefix(std::min(rest.find_first_not_of("0123456789.-+# "), rest.size()));
      if (rest.empty()) break;
      if (rest[0] == '%') {
        out += '%';
      } else if (next < arguments.size()) {
        const std::string_view text = arguments[next++].text;
        out += rest[0] == 'q'   ? ShellQuote(text)
               : rest[0] == 'b' ? syntax::DecodeEscapes(text)
                                : std::string(text);
      }
      rest.remove_prefix(1);
    }
  } while (next > 1 && next < arguments.size() && format.size() <= kLongestRepeated);
  return out;
}

std::vector<Word> PrintedByEcho(const Command& command, Arena& arena) {
  const std::span<const Word> words = command.words.subspan(1);
  const auto stands_for_paths = [](const Word& word) { return word.breadth != Breadth::kItself; };
  const bool is_echo = command.arguments.program->prints == Prints::kArguments;
  if (std::any_of(words.begin(), words.end(), stands_for_paths))
    return {words.begin() + (is_echo ? 0 : 1), words.end()};
  const std::string text = is_echo ? EchoOutput(words) : PrintfOutput(words);
  std::vector<Word> lines;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t size = std::min(rest.find_first_of(std::string_view("\n\0", 2)), rest.size());
    lines.push_back(WordMadeOf(rest.substr(0, size), words, arena));
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return lines;
}

}  // namespace

std::vector<Word> WordsPrintedBy(const Command& command, const Disk& disk, Arena& arena) {
  const Arguments& arguments = command.arguments;
  const Word& first = arguments.rest().empty() ? kUnknownWord : *arguments.rest()[0].word;
  switch (arguments.Output()) {
    case Prints::kSomeText:
      return {kUnknownWord};
    case Prints::kCommit:
      return {{kCommitId, false}};
    case Prints::kArguments:
    case Prints::kFormatted:
      return PrintedByEcho(command, arena);
    case Prints::kWorkingDirectory:
      return {{command.directory.path, command.directory.known}};
    case Prints::kTemporaryPath:
      return {TemporaryPath(arguments, arena)};
    case Prints::kParent:
      return {DirName(first)};
    case Prints::kRealPath:
      return {RealPath(first, command, disk, arena)};
    case Prints::kProgramPath:
      if (!first.known) return {};
      return {{arena.Keep(Concat({kUnknown, "/", first.text})), false}};
    case Prints::kListing:
      return ListedByLs(arguments);
    case Prints::kTrackedFiles:
      return TrackedFiles(arguments);
    case Prints::kRepositoryPath:
      return RepositoryPath(command, disk, arena);
    default:
      return PrintedBySearch(command, arena);
  }
}

bool CoversOutput(std::span<const Word> words, const Command& command) {
  const Arguments& arguments = command.arguments;
  if (std::all_of(words.begin(), words.end(),
                  [](const Word& word) { return word.text == kUnknown; }))
    return true;
  if (arguments.program->role == Role::kFind) return FindsOnlyThese(words, arguments);
  switch (arguments.Output()) {
    case Prints::kCommit:
    case Prints::kWorkingDirectory:
    case Prints::kTrackedFiles:
      return true;
    case Prints::kParent:
      return arguments.rest().size() == 1;
    case Prints::kRepositoryPath:
      return arguments.flags.size() == 1;
    default:
      return false;
  }
}

std::optional<std::string> TextPrintedBy(Prints prints, std::span<const Word> arguments) {
  if (prints == Prints::kArguments) return EchoOutput(arguments);
  if (prints == Prints::kFormatted) return PrintfOutput(arguments);
  return {};
}

}  // namespace hookgate::shell
