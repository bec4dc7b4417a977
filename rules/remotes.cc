#include "rules/remotes.h"

#include <algorithm>

#include "base/text.h"
#include "rules/git/remotes.h"
#include "rules/repository.h"

namespace hookgate {
namespace {

// Where the scheme's `://` ends, else 0.
size_t SchemeSize(std::string_view text) {
  const size_t end = text.find_first_of(":/?#@");
  return end != kNotFound && text.substr(end).starts_with("://") ? end + 3 : 0;
}

// As git and scp tell a remote from a file: by a colon before any slash.
bool IsRemote(std::string_view text) {
  const size_t colon = text.find(':');
  return colon != kNotFound && colon > 0 && colon < text.find('/');
}

// Of a URL, which may lack its scheme, or else of `user@host:path`.
void AddHostOf(const shell::Word& word, bool is_url, Arena& arena, TextList& texts) {
  const size_t scheme = SchemeSize(word.text);
  if (EqualsIgnoringCase(word.text.substr(0, scheme), "file://")) return;
  std::string_view authority = word.text.substr(scheme);
  if (is_url || scheme > 0) {
    authority = authority.substr(0, authority.find_first_of("/?#"));
  } else if (!Contains(authority, "[")) {
    authority = TakeUntil(authority, ':');
  }
  std::string_view host = authority.substr(authority.rfind('@') + 1);
  host = host.starts_with('[') ? host.substr(1, host.find(']') - 1) : TakeUntil(host, ':');
  if (host.ends_with('.')) host.remove_suffix(1);
  // Programs disagree on where a backslash ends the host, and curl expands braces.
  const bool is_known = host.find_first_of("${%") == kNotFound && !Contains(authority, "\\");
  if (!host.empty()) texts.Add(arena.Keep(Lowered(host)), is_known);
}

void AddHostIfRemote(const shell::Word& word, Arena& arena, TextList& texts) {
  if (IsRemote(word.text)) AddHostOf(word, /*is_url=*/false, arena, texts);
}

// Adds the settings of `git -c`. False if the call gives others, or values that are not known.
bool AddGivenSettings(const shell::Command& command, git::Config& config) {
  bool is_known = !command.arguments.HasAny("--config-env");
  for (const std::string_view name :
       {"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_COUNT",
        "GIT_CONFIG_PARAMETERS"}) {
    const shell::Variable* variable = FindVariable(command.variables, name);
    is_known = is_known &&
               (variable == nullptr || variable->origin == shell::Variable::Origin::kEnvironment);
  }
  for (const shell::Flag& flag : command.arguments.flags) {
    if (!flag.Is("-c") || !flag.has_value()) continue;
    std::string_view value = flag.value.text;
    const std::string_view key = TakeUntil(value, '=');
    config.settings.push_back(git::MakeSetting(key, value));
    is_known = is_known && flag.value.known && !Lowered(key).starts_with("include");
  }
  return is_known;
}

// Whether a later fetch or push may go elsewhere than git's files say now.
bool ChangesRemotes(const shell::Command& command) {
  const shell::Arguments& arguments = command.arguments;
  if (arguments.program->role != shell::Role::kGitSetting)
    return arguments.Means(shell::kChangesRemotes);
  const std::span<const shell::Operand> operands = arguments.rest();
  // With one operand it only prints, unless an option says otherwise.
  if (operands.size() < 2 && arguments.flags.empty()) return false;
  return std::any_of(operands.begin(), operands.end(), [](const shell::Operand& operand) {
    const std::string_view key = operand.word->text;
    return key.starts_with('$') || IsOneOf(Lowered(key.substr(0, key.find('.'))),
                                           "remote remotes branch url fetch include includeif");
  });
}

// The names or URLs that a git command gives. After the first of a fetch or a push come refs.
std::vector<shell::Word> GivenRemotes(const shell::Arguments& arguments,
                                      const git::Config& config) {
  const bool takes_many =
      arguments.program->remote == shell::Remote::kAny || arguments.HasAny("--multiple");
  // Then the first may be that option's value.
  const bool follows_unknown_option =
      std::any_of(arguments.flags.begin(), arguments.flags.end(), [](const shell::Flag& flag) {
        return flag.option == nullptr && flag.form == shell::Flag::Form::kPossible && !flag.is_late;
      });
  std::vector<shell::Word> remotes;
  for (const shell::Operand& operand : arguments.rest()) {
    if (takes_many || remotes.empty() ||
        (follows_unknown_option && config.Last(Concat({"remote.", operand.word->text, ".url"}))))
      remotes.push_back(*operand.word);
  }
  if (const shell::Word* named = arguments.Last("--repo"); named != nullptr && remotes.empty())
    remotes.push_back(*named);
  return remotes;
}

// A branch that the call makes may come to track any remote.
bool HasKnownRemote(const Text& branch, const git::Repository& repository,
                    const git::Config& config, const Disk& disk) {
  return branch.known && (AllRemotes(config).size() < 2 ||
                          config.Last(Concat({"branch.", branch.text, ".remote"})) ||
                          config.Last(Concat({"branch.", branch.text, ".pushremote"})) ||
                          ReadBranch(repository, disk).Or("") == branch.text);
}

// By the configuration of `repository`. False if that does not tell them all.
bool AddHostsByConfig(const Unit& unit, const git::Repository& repository, const Facts& facts,
                      TextList& texts) {
  const shell::Command& command = *unit.command;
  const shell::Remote kind = command.arguments.program->remote;
  const auto direction =
      kind == shell::Remote::kGitPush ? git::Direction::kPush : git::Direction::kFetch;
  Result<git::Config> read =
      command.host != shell::Host::kHere
          ? git::Config()
          : ReadConfig(repository, facts.location().environment(), facts.disk());
  bool is_known = static_cast<bool>(read);
  git::Config config = std::move(read).Or({});
  is_known = AddGivenSettings(command, config) && is_known;

  std::vector<shell::Word> remotes = GivenRemotes(command.arguments, config);
  const bool fetches_all =
      command.arguments.HasAny("--all") ||
      (remotes.empty() && !git::IsFalse(config.Last("fetch.all").value_or("")));
  if (kind == shell::Remote::kGitFetch && fetches_all) {
    for (const std::string_view name : AllRemotes(config)) remotes.push_back({name});
  } else if (remotes.empty() && !repository.own_folder.empty()) {
    const Text branch = BranchOf(unit, repository, facts);
    remotes.push_back({DefaultRemote(config, branch.text, direction)});
    is_known = is_known && HasKnownRemote(branch, repository, config, facts.disk());
  }
  for (const shell::Word& remote : remotes) {
    // The other operands of a clone are folders.
    is_known = is_known && (remote.known || IsRemote(remote.text) || kind == shell::Remote::kAny);
    for (const std::string& url : UrlsOf(config, remote.text, direction))
      AddHostIfRemote({url}, facts.arena(), texts);
  }
  return is_known;
}

// What cannot be told counts as one more host that is not known, so that no exception holds.
void AddHostsOfGit(const Unit& unit, const Facts& facts, TextList& texts) {
  // A clone goes by the user's settings alone, also inside a repository.
  const bool uses_repository = unit.command->arguments.program->remote != shell::Remote::kAny;
  const auto repository = uses_repository ? RepositoryOf(unit, facts) : std::nullopt;
  const bool is_known =
      AddHostsByConfig(unit, repository.value_or(git::Repository()), facts, texts);
  const std::span<const shell::Command> before = CommandsBefore(unit, facts);
  const bool may_differ =
      uses_repository &&
      (!unit.command->directory.known || std::any_of(before.begin(), before.end(), ChangesRemotes));
  if (!is_known || may_differ) texts.Add(shell::kUnknown, false);
}

}  // namespace

void FindHosts(const Question& question, TextList& texts) {
  const Unit& unit = question.unit;
  const Facts& facts = question.facts;
  if (unit.target != nullptr && unit.target->kind == Kind::kFetch)
    return AddHostOf({unit.target->text}, /*is_url=*/true, facts.arena(), texts);
  if (unit.command == nullptr) return;
  const shell::Arguments& arguments = unit.command->arguments;
  const shell::Remote kind = arguments.program->remote;
  if (kind == shell::Remote::kNone) return;
  if (arguments.root->role == shell::Role::kGit) return AddHostsOfGit(unit, facts, texts);
  for (const shell::Operand& operand : arguments.operands) {
    if (kind == shell::Remote::kFirst)
      return AddHostOf(*operand.word, /*is_url=*/false, facts.arena(), texts);
    AddHostIfRemote(*operand.word, facts.arena(), texts);
  }
}

}  // namespace hookgate
