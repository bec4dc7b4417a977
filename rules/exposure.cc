#include "rules/exposure.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/expand_paths.h"
#include "base/path.h"
#include "base/secrets.h"
#include "base/text.h"
#include "rules/pattern.h"
#include "rules/secrets/flow.h"
#include "rules/secrets/names.h"
#include "rules/secrets/values.h"
#include "rules/shell/programs/targets.h"

namespace hookgate {
namespace {

using shell::Breadth;
using shell::Command;
using shell::Role;
using shell::Word;
using Sink = Destination::Type;

std::string_view NameOf(SecretFile kind) {
  constexpr std::string_view kNames[] = {"", "env", "key", "credentials", "other", "other"};
  return kNames[static_cast<size_t>(kind)];
}

// Such as `--env-file` and `-keyout`, with which a program takes a secret in order to use it.
bool IsOptionThatUses(std::string_view name) {
  const std::string plain = Lowered(name);
  for (std::string_view parts =
           "env key cert cred config identity secret pass token store var-file state account "
           "exclude ignore watch";
       !parts.empty();) {
    if (Contains(plain, TakeUntil(parts, ' '))) return true;
  }
  return IsOneOf(name, "-i -e -x");
}

// A basic regular expression has these signs the other way round.
std::string AsExtendedRegex(std::string_view basic) {
  std::string regex;
  for (size_t at = 0; at < basic.size(); ++at) {
    const bool is_escaped = basic[at] == '\\' && at + 1 < basic.size();
    at += is_escaped ? 1 : 0;
    const bool is_sign = Contains("|+?(){}", basic.substr(at, 1));
    if (is_escaped != is_sign) regex += '\\';
    regex += basic[at];
  }
  return regex;
}

// Empty if the pattern cannot be read.
std::function<bool(std::string_view)> SearcherFor(std::string_view pattern,
                                                  const shell::Arguments& arguments) {
  const std::string_view flags = arguments.HasAny("--ignore-case --smart-case") ? "(?i)" : "";
  if (arguments.HasAny("--fixed-strings"))
    return BuildSearcher(Concat({flags, "\\Q", pattern, "\\E"}));
  const std::string extended = ReplaceAll(ReplaceAll(pattern, "\\<", "\\b"), "\\>", "\\b");
  // `egrep` and `rg` take an extended one without being told, so both readings count.
  std::string regex;
  for (const std::string& reading : {extended, AsExtendedRegex(extended)}) {
    if (!FindSyntaxError(reading)) Append(regex, {regex.empty() ? "" : "|", reading});
  }
  return regex.empty() ? nullptr : BuildSearcher(Concat({flags, regex}));
}

// Whether a search prints a line of the file that holds one of these values.
bool FindsSecretLine(const Command& search, std::string_view text,
                     std::span<const SecretValue> values) {
  const shell::Arguments& arguments = search.arguments;
  std::vector<const Word*> patterns = arguments.ValuesOf(shell::kPattern);
  if (arguments.StartsWithPattern()) patterns.push_back(arguments.rest()[0].word);
  if (arguments.HasAny("--invert-match --file --null-data --multiline --passthru")) return true;
  const bool has_context = arguments.HasAny("--context --after-context --before-context -#");

  return std::any_of(patterns.begin(), patterns.end(), [&](const Word* pattern) {
    const auto matches = SearcherFor(pattern->text, arguments);
    if (!pattern->known || !matches) return true;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = TakeUntil(rest, '\n');
      if (matches(line) &&
          (has_context || std::any_of(values.begin(), values.end(), [&](const SecretValue& secret) {
             return Contains(
                 line,
                 std::string_view(secret.value).substr(0, secret.value.find_first_of("\n\"\\$")));
           })))
        return true;
    }
    return false;
  });
}

class Exposure {
 public:
  Exposure(const Question& question, TextList& texts)
      : facts_(question.facts),
        project_(question.project),
        disk_(facts_.disk()),
        command_(question.unit.command),
        texts_(texts) {}

  // The file that a tool or a command is known to read.
  void AddRead(const shell::Target& target) {
    const bool is_pattern = target.breadth != Breadth::kItself;
    if (is_pattern && target.known && target.host == shell::Host::kHere &&
        target.breadth == Breadth::kGlob)
      AddMatches(PathOf(target));
    if (MayNameSecretFile(target.text, target.directory.path))
      AddFile(PathOf(target), /*must_exist=*/false);
    if (command_ != nullptr && target.is_recursive && target.known && !is_pattern)
      AddTree(PathOf(target));
  }

  // What a command's files do not tell.
  void AddOfCommand() {
    const shell::Arguments& arguments = command_->arguments;
    const shell::Program& program = *arguments.program;
    if (IsAnyOf(program.prints, shell::Prints::kArguments, shell::Prints::kFormatted,
                shell::Prints::kInput))
      return AddVariables();
    if (program.role == Role::kHistory) return AddInHistory();
    if (program.role == Role::kRead && program.pattern == shell::Pattern::kRegex &&
        arguments.Means(shell::kRecursive) &&
        arguments.rest().size() == (arguments.StartsWithPattern() ? 1 : 0) &&
        command_->directory.known)
      return AddTree(std::string(command_->directory.path));
    if (program.role == Role::kInterpreter ||
        (program.role == Role::kNone && program.builtin == shell::Builtin::kNone &&
         !program.only_looks && arguments.root->role != Role::kGit))
      AddOperands();
  }

 private:
  Destination Follow() const { return FollowOutput(*command_, facts_.script().commands); }

  // A copy under a secret's name is guarded as the original is.
  bool CopiesToSecretFile(const Command& command) const {
    return std::any_of(command.targets.begin(), command.targets.end(),
                       [&](const shell::Target& target) {
                         return target.kind == Kind::kWrite && target.host == command.host &&
                                IsSecretFile(PathOf(target));
                       });
  }

  // Whether the command lets out what it reads, and does not only use it.
  bool LetsOut(SecretFile kind) const {
    const shell::Program& program = *command_->arguments.program;
    // Without words it is the input of a loop, which mostly exports the lines.
    if (command_->words.empty() || program.uses_secrets || HidesContent(*command_) ||
        CopiesToSecretFile(*command_))
      return false;
    if (!IsAnyOf(program.role, Role::kRead, Role::kConvert, Role::kHistory)) return true;
    const auto [sink, last] = Follow();
    if (sink == Sink::kFile) return !CopiesToSecretFile(*last);
    if (sink != Sink::kProgram) return sink == Sink::kModel;
    // `export $(cat .env)` uses it, and so does a token in a header.
    const bool is_word = last->capture.depth < command_->capture.depth;
    if (is_word)
      return last->arguments.program->role == Role::kFetch && kind == SecretFile::kEnv &&
             program.prints == shell::Prints::kInput;
    return !last->arguments.program->uses_secrets &&
           !last->arguments.HasAny("--password-stdin --with-token");
  }

  // A file that cannot be read is taken at its name, where that leaves no doubt.
  bool HoldsSecret(const std::string& path, SecretFile kind, bool must_exist) const {
    const bool is_here = command_ == nullptr || command_->host == shell::Host::kHere;
    const std::optional<std::vector<SecretValue>> values =
        is_here ? SecretsInFile(path, kind, disk_) : std::nullopt;
    if (!values)
      return kind != SecretFile::kOther &&
             (!must_exist || (is_here && disk_.Look(path) == Disk::Entry::kFile));
    const std::string text = disk_.Read(path, kLargestSecretFile).value_or("");
    if (values->empty()) {
      const bool is_certificate = Contains(text, "-----BEGIN") && !Contains(text, "PRIVATE KEY");
      return !Trim(text).empty() &&
             (kind == SecretFile::kCredentials || (kind == SecretFile::kKey && !is_certificate) ||
              (kind == SecretFile::kEnv && !Contains(text, "=")));
    }
    return command_ == nullptr || command_->arguments.program->role != Role::kRead ||
           command_->arguments.program->pattern != shell::Pattern::kRegex ||
           FindsSecretLine(*command_, text, *values);
  }

  [[gnu::noinline]] void AddFile(const std::string& path, bool must_exist) {
    const SecretFile kind = KindOfSecretFile(path);
    if (IsAnyOf(kind, SecretFile::kNone, SecretFile::kSettings) ||
        (command_ != nullptr && !LetsOut(kind)))
      return;
    // A virtual environment may be called `.env`.
    if (kind == SecretFile::kEnv && disk_.Look(path) == Disk::Entry::kFolder) return;
    if (HoldsSecret(path, kind, must_exist)) texts_.Add(NameOf(kind));
  }

  [[gnu::noinline]] void AddMatches(const std::string& pattern) {
    constexpr size_t kMostEntries = 20'000;
    const std::string_view name = BaseName(pattern);
    // As `*.c` is, which the disk need not be asked about.
    if (const size_t dot = name.rfind('.');
        dot != kNotFound && dot > 0 && !HasWildcard(name.substr(dot)) &&
        KindOfSecretFile(Concat({"secrets", name.substr(dot)})) == SecretFile::kNone)
      return;
    for (const std::string& path :
         ExpandPaths(pattern, disk_, {kMostEntries}).value_or(std::vector<std::string>()))
      AddFile(path, /*must_exist=*/true);
  }

  // Whether the command's own options keep it from this file. `relative` is below where it starts.
  bool Skips(std::string_view relative) const {
    const shell::Arguments& arguments = command_->arguments;
    const std::vector<const Word*> wanted = arguments.ValuesOf(shell::kFilter);
    const std::string_view name = BaseName(relative);
    if (!wanted.empty() && std::none_of(wanted.begin(), wanted.end(), [&](const Word* glob) {
          return FitsPattern(BaseName(glob->text), name);
        }))
      return true;
    if (arguments.HasAny("--exclude-from --filter --exclude-vcs-ignores --files-from")) return true;
    return std::any_of(arguments.flags.begin(), arguments.flags.end(),
                       [&](const shell::Flag& flag) {
                         if (!flag.Is("--exclude") && !flag.Is("--exclude-dir")) return false;
                         std::string_view glob = flag.value.text;
                         if (glob.ends_with('/')) glob.remove_suffix(1);
                         for (std::string_view rest = relative; !rest.empty();) {
                           if (FitsPattern(BaseName(glob), TakeUntil(rest, '/'))) return true;
                         }
                         return false;
                       });
  }

  static bool SendsAway(const Command& command) {
    const shell::Program& program = *command.arguments.program;
    return program.role == Role::kFetch || program.changes_host || *program.names == '\0' ||
           std::any_of(command.targets.begin(), command.targets.end(),
                       [](const shell::Target& target) {
                         return target.kind == Kind::kWrite && target.host == shell::Host::kRemote;
                       });
  }

  // At once, or by a later command of the call that reads the archive.
  bool SendsArchive() const {
    const auto archive =
        std::find_if(command_->targets.begin(), command_->targets.end(),
                     [](const shell::Target& target) { return target.kind == Kind::kWrite; });
    if (archive == command_->targets.end()) {
      const auto [sink, last] = Follow();
      return sink == Sink::kModel || (sink == Sink::kProgram && SendsAway(*last));
    }
    const std::vector<Command>& commands = facts_.script().commands;
    const std::span<const Command> later(command_ + 1, commands.data() + commands.size());
    return std::any_of(later.begin(), later.begin() + std::min<ptrdiff_t>(std::ssize(later), 64),
                       [&](const Command& each) {
                         return SendsAway(each) &&
                                std::any_of(each.targets.begin(), each.targets.end(),
                                            [&](const shell::Target& target) {
                                              return target.kind == Kind::kRead &&
                                                     PathOf(target) == PathOf(*archive);
                                            });
                       });
  }

  // A search that heeds ignore files mostly passes the secret files by, so it is left to masking.
  [[gnu::noinline]] void AddTree(const std::string& folder) {
    const shell::Arguments& arguments = command_->arguments;
    const Role role = arguments.program->role;
    const bool lets_out =
        role == Role::kRead
            ? arguments.program->pattern == shell::Pattern::kRegex && !HidesContent(*command_) &&
                  (!(arguments.program->always & shell::kRecursive) ||
                   arguments.HasAny("--unrestricted --no-ignore"))
        : role == Role::kSync ? SendsAway(*command_)
                              : IsAnyOf(role, Role::kTar, Role::kZip) && SendsArchive();
    const std::string_view root =
        lets_out && command_->host == shell::Host::kHere ? project_.RootAbove(folder) : "";
    if (root.empty()) return;
    for (const std::string& path : facts_.location().SecretFilesIn(root)) {
      const std::optional<std::string_view> relative = PathWithin(folder, path);
      if (!relative || relative->empty() || Skips(*relative)) continue;
      const bool is_hidden = arguments.program->skips_hidden &&
                             !arguments.Means(shell::kShowsHidden) && Contains(*relative, "/.");
      if (!is_hidden) AddFile(path, /*must_exist=*/true);
    }
  }

  void AddWord(const Word& word) {
    if (!word.known || !command_->directory.known) return;
    if (word.breadth == Breadth::kGlob)
      return AddMatches(AbsolutePath(command_->directory.path, word.text));
    if (MayNameSecretFile(word.text))
      AddFile(AbsolutePath(command_->directory.path, word.text), /*must_exist=*/true);
  }

  // Nothing says what such a program does with them.
  void AddOperands() {
    const shell::Arguments& arguments = command_->arguments;
    for (size_t i = 1; i < command_->words.size(); ++i) {
      const Word& word = command_->words[i];
      // Such as `npx dotenvx` and `python -m dotenv`, which load the files that follow.
      if (word.text.size() >= 6 && Contains(word.text, "dotenv")) return;
      if (word.breadth == Breadth::kItself && !MayNameSecretFile(word.text)) continue;
      const size_t sign = word.text.starts_with('-') ? word.text.find('=') : kNotFound;
      const std::string_view option =
          sign != kNotFound ? word.text.substr(0, sign) : command_->words[i - 1].text;
      if ((option.starts_with('-') && !Contains(option, "=") && IsOptionThatUses(option)) ||
          arguments.root->uses_secrets)
        continue;
      AddWord(sign == kNotFound ? word : Suffix(word, sign + 1));
    }
  }

  // `REV:PATH` is a file as it was, which the disk does not tell of.
  void AddInHistory() {
    const shell::Arguments& arguments = command_->arguments;
    for (const shell::Operand& operand :
         arguments.rest().subspan(arguments.StartsWithPattern() ? 1 : 0)) {
      const std::string_view text = operand.word->text;
      if (!MayNameSecretFile(text) || text.starts_with(":!") || text.starts_with(":(")) continue;
      const std::string path =
          AbsolutePath(command_->directory.path, text.substr(text.rfind(':') + 1));
      const SecretFile kind = KindOfSecretFile(path);
      if (Contains(text, ":") && kind < SecretFile::kOther && kind != SecretFile::kNone &&
          LetsOut(kind))
        texts_.Add(NameOf(kind));
      if (!Contains(text, ":"))
        AddFile(path, /*must_exist=*/Contains(text, "/") && kind != SecretFile::kEnv);
    }
  }

  static bool IsSecretVariable(std::string_view name) {
    return !name.empty() && name.find_first_of("abcdefghijklmnopqrstuvwxyz") == kNotFound &&
           IsSecretName(name);
  }

  // `${KEY:-none}` and `${KEY:0:20}` show it, and `${KEY:+set}` and `${KEY:0:4}` do not.
  static bool ShowsPartOfSecret(std::string_view source) {
    while (Contains(source, "${")) {
      source.remove_prefix(source.find("${") + 2);
      const std::string_view name = source.substr(0, shell::syntax::NameSize(source));
      const std::string_view rest = source.substr(name.size(), source.find('}') - name.size());
      const bool is_short =
          rest.size() == 4 && (rest.starts_with(":0:") || rest.starts_with(": -"));
      if (IsSecretVariable(name) && !is_short && !rest.starts_with(":+") && !rest.starts_with('+'))
        return true;
    }
    return false;
  }

  bool HasSecretVariable(const Word& word) const {
    if (word.known) return false;
    for (std::string_view rest = word.text; Contains(rest, "$");) {
      rest.remove_prefix(rest.find('$'));
      const std::string_view name = shell::TakeVariable(rest);
      if (name.empty()) rest.remove_prefix(1);
      if (IsSecretVariable(name)) return true;
    }
    return word.inner.empty() && word.source.end <= facts_.call().command.size() &&
           ShowsPartOfSecret(facts_.call().command.substr(word.source.begin,
                                                          word.source.end - word.source.begin));
  }

  void AddVariables() {
    const bool prints_input = command_->arguments.program->prints == shell::Prints::kInput;
    const bool has_one =
        prints_input ? command_->input != nullptr && HasSecretVariable(*command_->input) &&
                           command_->arguments.program->role == Role::kRead
                     : std::any_of(command_->words.begin(), command_->words.end(),
                                   [&](const Word& word) { return HasSecretVariable(word); });
    if (has_one && Follow().type == Sink::kModel) texts_.Add("variable");
  }

  const Facts& facts_;
  const Project& project_;
  const Disk& disk_;
  const Command* command_;
  TextList& texts_;
};

}  // namespace

void FindSecretKind(const Question& question, TextList& texts) {
  const shell::Target* target = question.unit.target;
  if (target == nullptr || target->kind == Kind::kFetch ||
      !MayNameSecretFile(target->text, target->directory.path))
    return;
  const std::string path = PathOf(*target);
  const SecretFile kind = KindOfSecretFile(path);
  if (kind == SecretFile::kSettings &&
      SecretsInFile(path, kind, question.facts.disk()).value_or(std::vector<SecretValue>()).empty())
    return;
  if (kind != SecretFile::kNone) texts.Add(NameOf(kind));
}

void FindShownKinds(const Question& question, TextList& texts) {
  const auto& [command, target] = question.unit;
  Exposure exposure(question, texts);
  if (target != nullptr && target->kind == Kind::kRead) exposure.AddRead(*target);
  // A command comes once for each of its files.
  if (command != nullptr && (target == nullptr || target == command->targets.data()))
    exposure.AddOfCommand();
}

void FindIsPrinted(const Question& question, TextList& texts) {
  if (const Command* command = question.unit.command)
    texts.AddTruth(FollowOutput(*command, question.facts.script().commands).type == Sink::kModel);
}

}  // namespace hookgate
