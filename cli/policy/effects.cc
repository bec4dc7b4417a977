#include "cli/policy/effects.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <set>

#include "base/text.h"
#include "rules/ruleset.h"

namespace hookgate {
namespace {

// Quotes only the words that need it. An unknown expansion is shown as it stands.
std::string Spell(std::span<const shell::Word> words) {
  std::string line;
  for (const shell::Word& word : words) {
    const bool is_plain =
        !word.text.empty() &&
        word.text.find_first_of(word.known ? " \t\n'\"\\;&|<>()$`" : " \t\n") == kNotFound;
    absl::StrAppend(&line, line.empty() ? "" : " ",
                    is_plain ? std::string(word.text) : ShellQuote(word.text));
  }
  return line;
}

struct OriginName {
  std::string_view name;
  std::string_view phrase;
};

// In the order of Variable::Origin.
constexpr OriginName kOrigins[] = {
    {"environment", "from the environment"},
    {"assignment", "by an assignment"},
    {"default", "by its default"},
    {"loop", "by a loop"},
    {"input", "by `read`"},
    {"argument", "as an argument"},
    {"unset", "by `unset`"},
    {"sourced", "by a sourced file"},
};

Data DescribeVariables(const shell::Command& command, Report& report) {
  Data all = Data::array();
  std::set<std::string> shown;
  for (const shell::Variable* variable : command.expanded) {
    const OriginName& origin = kOrigins[static_cast<size_t>(variable->origin)];
    const std::string value = variable->value.empty() ? "''" : Spell(variable->value);
    const std::string line =
        absl::StrCat("  where  $", variable->name, " is ", variable->is_known ? value : "not known",
                     ", ", origin.phrase);
    if (!shown.insert(line).second) continue;
    report.Line({line});
    Data words = variable->is_known ? Data::array() : Data();
    for (const shell::Word& word : variable->value) words.push_back(word.text);
    all.push_back({{"name", variable->name}, {"value", words}, {"origin", origin.name}});
  }
  return all;
}

// For each option that has several names: those that a rule may know it by.
Data DescribeAliases(const shell::Command& command, Report& report) {
  Data all = Data::object();
  for (const shell::Flag& flag : command.arguments.flags) {
    std::vector<std::string_view> others =
        SplitAtSpaces(flag.option == nullptr ? "" : flag.option->names);
    std::erase(others, flag.name);
    if (others.empty() || others[0] == "-#" || all.contains(flag.name)) continue;
    all[std::string(flag.name)] = others;
    report.Line({"  option ", flag.name, " is also ", Join(others, " and ")});
  }
  return all;
}

std::string_view EffectOf(const shell::Target& target) {
  if (target.effect == shell::Effect::kNone) return NameOf(target.kind);
  return target.effect == shell::Effect::kDelete ? kDeleteKind : "overwrite";
}

}  // namespace

Data DescribeCommand(const shell::Command& command, Report& report) {
  const bool is_inferred = command.standing != shell::Standing::kStated;
  report.Line({command.is_wrapper ? "wrapper  "
               : is_inferred      ? "implied  "
                                  : "command  ",
               command.words.empty() && is_inferred ? "by the code" : Spell(command.words)});
  if (!command.file.empty()) report.Line({"  in     ", command.file});
  Data data = {{"words", Data::array()},
               {"directory", command.directory.path},
               {"is_wrapper", command.is_wrapper},
               {"run_by", command.run_by ? Data(*command.run_by) : Data()},
               {"is_implied", is_inferred},
               {"is_repeat", command.round != 0},
               {"script", TextOrNull(command.file)},
               {"aliases", DescribeAliases(command, report)},
               {"variables", DescribeVariables(command, report)}};
  for (const shell::Word& word : command.words) data["words"].push_back(word.text);
  return data;
}

void DescribeTarget(const shell::Target& target, const Places& places, Data& data, Report& report) {
  data["kind"] = NameOf(target.kind);
  data["effect"] = EffectOf(target);
  if (target.kind == Kind::kFetch) {
    data["url"] = target.text;
    return report.Line({"  fetch  ", target.text});
  }
  const bool is_recursive = places.IsRecursive(target);
  const std::string_view place = NameOf(places.Of(target));
  const std::optional<Place> if_empty = places.IfEmpty(target);
  data["path"] = PathOf(target);
  data["is_known"] = target.known;
  data["recursive"] = is_recursive;
  data["place"] = place;
  data["place_if_empty"] = if_empty ? Data(NameOf(*if_empty)) : Data();
  report.Line({absl::StrFormat(
      "  %-7s%s  (%s%s%s%s)",
      target.effect == shell::Effect::kDelete ? kDeleteKind : NameOf(target.kind), PathOf(target),
      target.effect == shell::Effect::kOverwrite ? "overwrites, " : "",
      is_recursive ? "recursive, " : "", place,
      target.host == shell::Host::kHere ? "" : ", not on this machine")});
  if (if_empty)
    report.Line(
        {"         with its variables empty: ", target.if_empty, "  (", NameOf(*if_empty), ")"});
}

}  // namespace hookgate
