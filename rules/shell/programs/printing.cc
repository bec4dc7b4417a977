#include "rules/shell/programs/printing.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/searches.h"
#include "rules/shell/syntax/escapes.h"

namespace hookgate::shell {

namespace {

bool IsOnePath(const Word& word) { return word.known && word.breadth == Breadth::kItself; }

Word TemporaryPath(const Arguments& arguments, Arena& arena) {
  const Word* folder = arguments.Last("-p");
  const Word* named = arguments.Last("--tmpdir");
  if (named != nullptr && named->source.empty()) folder = named;  // Only as `--tmpdir=DIR`.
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
  if (arguments.HasAny("-l -R -s -i -g -o -I --ignore")) return {};
  if (operands.empty() || (operands.size() == 1 && IsOneOf(operands[0].word->text, ". ./")))
    return {{"*", true, Breadth::kGlob}};
  std::vector<Word> paths;
  for (const Operand& operand : operands.first(arguments.HasAny("-d") ? operands.size() : 0))
    paths.push_back({operand.word->text, operand.word->known, operand.word->breadth});
  return paths;
}

std::vector<Word> PrintedByGit(const Command& command, const Disk& disk, Arena& arena) {
  const Arguments& arguments = command.arguments;
  if (arguments.operands.size() != 1) return {};
  const std::string_view verb = arguments.operands[0].word->text;
  const bool has_only_z = arguments.flags.size() == (arguments.HasAny("-z") ? 1 : 0);
  if (verb == "ls-files" && has_only_z) return {{"./**", true, Breadth::kAll}};
  if (verb != "rev-parse" ||
      !arguments.HasAny("--show-toplevel --git-dir --absolute-git-dir --git-common-dir"))
    return {};
  const auto root = command.directory.known && command.host == Host::kHere
                        ? disk.FindAbove(command.directory.path, ".git")
                        : std::nullopt;
  if (!root) return {kUnknownWord};
  return {arguments.HasAny("--show-toplevel") ? Word{*root}
                                              : Below({*root}, ".git", Breadth::kItself, arena)};
}

std::vector<Word> PrintedByEcho(const Command& command, Arena& arena) {
  const std::span<const Word> words = command.words.subspan(1);
  const auto stands_for_paths = [](const Word& word) { return word.breadth != Breadth::kItself; };
  const bool is_echo = command.program == "echo";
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
  const std::string_view program = command.program;
  const Arguments& arguments = command.arguments;
  const Word& first = arguments.rest().empty() ? kUnknownWord : *arguments.rest()[0].word;
  const Directory& directory = command.directory;
  if (IsOneOf(program, "echo printf")) return PrintedByEcho(command, arena);
  if (program == "pwd") return {{directory.path, directory.known}};
  if (program == "mktemp") return {TemporaryPath(arguments, arena)};
  if (program == "dirname") return {DirName(first)};
  if (program == "ls") return ListedByLs(arguments);
  if (program == "git") return PrintedByGit(command, disk, arena);
  if (program == "which" || (program == "command" && arguments.HasAny("-v"))) {
    if (!first.known) return {};
    return {{arena.Keep(Concat({kUnknown, "/", first.text})), false}};
  }
  if (program == "realpath" || (program == "readlink" && arguments.HasAny("-f -e -m"))) {
    if (!IsOnePath(first) || !directory.known || arguments.HasAny("--relative-to --relative-base"))
      return {kUnknownWord};
    return {{arena.Keep(disk.Resolve(AbsolutePath(directory.path, first.text)))}};
  }
  if (IsOneOf(program, "basename date whoami id hostname uname uuidgen nproc seq"))
    return {kUnknownWord};
  std::vector<SearchAction> actions;
  if (arguments.program->role == Role::kFind)
    actions = ActionsOfFind(command.words.subspan(1), arena);
  if (arguments.program->role == Role::kFd) actions.push_back(ActionOfFd(arguments, arena));
  return actions.size() == 1 && actions[0].type == SearchAction::Type::kPrint
             ? std::move(actions[0].found)
             : std::vector<Word>();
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

}  // namespace hookgate::shell
