#include "rules/shell/languages/cmdlets.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate::shell {
namespace {

enum class Verb : uint8_t {
  kDelete,
  kMove,
  kCopy,
  kRead,
  kOverwrite,
  kAppend,
  kEnter,
  kList,
  kName,
  kJoin,
  kHere,
  kFilter,
  kPass
};

struct Cmdlet {
  Names names;
  Verb verb;
};

constexpr Cmdlet kCmdlets[] = {
    {"remove-item ri rm del erase rd rmdir", Verb::kDelete},
    {"move-item mi mv move", Verb::kMove},
    {"copy-item cpi cp copy", Verb::kCopy},
    {"get-content gc cat type", Verb::kRead},
    {"set-content out-file clear-content clc tee-object", Verb::kOverwrite},
    {"add-content ac new-item ni", Verb::kAppend},
    {"set-location sl cd chdir push-location pushd", Verb::kEnter},
    {"get-childitem gci ls dir", Verb::kList},
    {"get-item gi resolve-path convert-path write-output echo", Verb::kName},
    {"join-path", Verb::kJoin},
    {"get-location gl pwd", Verb::kHere},
    {"where-object where ? select-object select", Verb::kFilter},
    {"sort-object sort", Verb::kPass},
};

struct Parameters {
  std::vector<Word> paths;
  std::optional<Word> destination;
  bool is_recursive = false;
  bool is_filtered = false;
  bool only_pretends = false;
};

// A parameter may be cut short, and has any case.
bool Abbreviates(std::string_view name, std::string_view names) {
  while (!names.empty()) {
    if (TakeUntil(names, ' ').starts_with(name)) return true;
  }
  return false;
}

Parameters SortParameters(std::span<const Word> words, Language language, const Reading& reading) {
  Parameters sorted;
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string lowered = Lowered(words[i].text);
    if (language == Language::kCmd && lowered.size() > 1 && lowered[0] == '/' &&
        (lowered.size() == 2 || !IsLetter(lowered[2]))) {
      sorted.is_recursive = sorted.is_recursive || Contains(lowered, "/s");
    } else if (language == Language::kCmd || lowered.size() < 2 || lowered[0] != '-') {
      sorted.paths.push_back(WindowsPath(words[i], reading));
    } else {
      std::string_view value = lowered;
      const std::string_view name = TakeUntil(value, ':');
      const bool is_on = !IsOneOf(value, "$false false");
      const Word& next = i + 1 < words.size() ? words[i + 1] : kUnknownWord;
      if (Abbreviates(name, "-recurse") || IsOneOf(name, "-rf -fr --recursive")) {
        sorted.is_recursive = is_on;
      } else if (Abbreviates(name, "-whatif")) {
        sorted.only_pretends = is_on;
      } else if (Abbreviates(name, "-force -path -literalpath -lp -filepath") || !value.empty()) {
        continue;
      } else if (Abbreviates(name, "-destination")) {
        sorted.destination = WindowsPath(next, reading);
        ++i;
      } else if (Abbreviates(name, "-filter -include")) {
        sorted.is_filtered = sorted.is_filtered || !IsOneOf(next.text, "* *.*");
        ++i;
      } else if (Abbreviates(name,
                             "-exclude -erroraction -ea -encoding -value -itemtype -depth "
                             "-totalcount -tail -first -last")) {
        ++i;
      }
    }
  }
  return sorted;
}

std::vector<Word> Listing(const Parameters& parameters, Arena& arena) {
  std::vector<Word> found;
  for (const Word& folder :
       parameters.paths.empty() ? std::vector<Word>{{"."}} : parameters.paths) {
    const bool is_pattern = folder.breadth != Breadth::kItself;
    if (parameters.is_filtered || (is_pattern && BaseName(folder.text) != "*")) {
      found.push_back(is_pattern ? Word{folder.text, folder.known, Breadth::kSome}
                                 : Below(folder, "**/*", Breadth::kSome, arena));
    } else if (parameters.is_recursive) {
      found.push_back(Below(folder, "**", Breadth::kAll, arena));
    } else {
      found.push_back(is_pattern ? folder : Below(folder, "*", Breadth::kGlob, arena));
    }
  }
  return found;
}

void AddDeleted(const Parameters& parameters, Language language, CmdletCall& builtin) {
  for (Word path : parameters.paths) {
    // cmd's `del /s *.log` looks for that name in each folder.
    const bool searches =
        language == Language::kCmd && path.breadth == Breadth::kGlob && BaseName(path.text) != "*";
    if (parameters.is_filtered || searches) path.breadth = Breadth::kSome;
    builtin.files.push_back({{Kind::kWrite, Effect::kDelete, true, parameters.is_recursive}, path});
  }
}

}  // namespace

Word WindowsPath(const Word& word, const Reading& reading) {
  std::string path = FromWindowsPath(word.text);
  if (path == "~" || path.starts_with("~/")) path.replace(0, 1, reading.home);
  if (BaseName(path) == "*.*") path.resize(path.size() - 2);
  const bool is_glob = word.breadth == Breadth::kItself && path.find_first_of("*?") != kNotFound;
  return {.text = reading.arena.Keep(path),
          .known = word.known,
          .breadth = is_glob ? Breadth::kGlob : word.breadth,
          .source = word.source};
}

std::optional<CmdletCall> RunCmdlet(std::span<const Word> words, std::span<const Word> piped,
                                    Language language, const Reading& reading) {
  const std::string name = Lowered(words[0].text);
  const Cmdlet* cmdlet =
      std::find_if(std::begin(kCmdlets), std::end(kCmdlets),
                   [&](const Cmdlet& each) { return IsOneOf(name, each.names); });
  if (cmdlet == std::end(kCmdlets) || (language == Language::kCmd && IsOneOf(name, "rm mv cp cat")))
    return {};
  Parameters parameters = SortParameters(words, language, reading);
  std::vector<Word>& paths = parameters.paths;
  const Verb verb = cmdlet->verb;
  if (IsAnyOf(verb, Verb::kMove, Verb::kCopy) && !parameters.destination &&
      paths.size() > (piped.empty() ? 1 : 0)) {
    parameters.destination = paths.back();
    paths.pop_back();
  }
  if (IsAnyOf(verb, Verb::kFilter, Verb::kPass) ||
      (paths.empty() && !IsAnyOf(verb, Verb::kOverwrite, Verb::kAppend)))
    paths.assign(piped.begin(), piped.end());
  CmdletCall builtin;
  const auto add = [&](const Use& use, size_t most) {
    for (const Word& path : std::span(paths).first(std::min(most, paths.size())))
      builtin.files.push_back({use, path});
  };
  if (parameters.only_pretends) return builtin;
  if (parameters.destination)
    builtin.files.push_back({{Kind::kWrite, Effect::kOverwrite, true}, *parameters.destination});
  switch (verb) {
    case Verb::kMove:
      parameters.is_recursive = true;
      [[fallthrough]];
    case Verb::kDelete:
      AddDeleted(parameters, language, builtin);
      break;
    case Verb::kCopy:
    case Verb::kRead:
      add({Kind::kRead, Effect::kNone, verb == Verb::kCopy, parameters.is_recursive}, paths.size());
      break;
    case Verb::kOverwrite:
    case Verb::kAppend:
      add({Kind::kWrite, verb == Verb::kOverwrite ? Effect::kOverwrite : Effect::kNone}, 1);
      break;
    case Verb::kEnter:
      if (!paths.empty()) builtin.enters = &(*reading.arena.New<Word>() = paths[0]);
      break;
    case Verb::kList:
      builtin.output = Listing(parameters, reading.arena);
      break;
    case Verb::kJoin:
      if (paths.size() == 2)
        builtin.output = {Below(paths[0], paths[1].text, paths[1].breadth, reading.arena)};
      if (paths.size() == 2 && !paths[1].known) builtin.output[0].known = false;
      break;
    case Verb::kHere:
      builtin.output = {{"."}};
      break;
    case Verb::kFilter:
      for (Word& path : paths) path.breadth = Breadth::kSome;
      [[fallthrough]];
    case Verb::kName:
    case Verb::kPass:
      builtin.output = std::move(paths);
      break;
  }
  return builtin;
}

}  // namespace hookgate::shell
