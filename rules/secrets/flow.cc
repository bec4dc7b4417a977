#include "rules/secrets/flow.h"

#include <algorithm>
#include <string_view>

#include "base/text.h"

namespace hookgate {
namespace {

using shell::Command;
using shell::Prints;
using shell::Role;
using Type = Destination::Type;

constexpr size_t kFarthest = 64;

// `s/=.*/TEXT/`, where the text brings nothing back.
bool CutsOffValues(std::string_view script) {
  if (script.size() < 7 || script[0] != 's') return false;
  const char delimiter = script[1];
  script.remove_prefix(2);
  return IsOneOf(TakeUntil(script, delimiter), "=.* =.*$ =.+ =.+$") &&
         TakeUntil(script, delimiter).find_first_of("&\\") == kNotFound &&
         script.find_first_not_of("gp") == kNotFound;
}

// Such as `^[A-Z_]*=`, which cannot match past the first `=` of a line.
bool EndsAtSign(std::string_view regex) {
  return regex.starts_with('^') && regex.find('=') >= regex.size() - 1 && !Contains(regex, ".") &&
         !Contains(regex, "[^") && !Contains(regex, "\\S");
}

bool ListsOnlyNames(const Command& command) {
  const shell::Arguments& arguments = command.arguments;
  const auto is = [&](std::string_view option, std::string_view value) {
    const shell::Word* given = arguments.Last(option);
    return given != nullptr && given->text == value;
  };
  // The parser takes the sign of `-d=` for one that joins an option to its value.
  const auto is_sign = [&](std::string_view option) { return is(option, "=") || is(option, ""); };
  const shell::Word* given =
      arguments.StartsWithPattern() ? arguments.rest()[0].word : arguments.Last(shell::kPattern);
  const std::string_view script = given == nullptr ? "" : given->text;
  switch (arguments.program->pattern) {
    case shell::Pattern::kSed:
      return CutsOffValues(script);
    case shell::Pattern::kAwk:
      return is_sign("-F") && ReplaceAll(script, " ", "").ends_with("{print$1}");
    case shell::Pattern::kRegex:
      return arguments.HasAny("--only-matching") && EndsAtSign(ReplaceAll(script, "[^=]", "N"));
    case shell::Pattern::kJq:
      return IsOneOf(script, "keys keys[] keys_unsorted length");
    default:
      return is_sign("--delimiter") && is("--fields", "1");
  }
}

bool PassesInputOn(const Command& command) {
  const shell::Program& program = *command.arguments.program;
  return IsAnyOf(program.role, Role::kRead, Role::kConvert) ||
         IsAnyOf(program.prints, Prints::kInput, Prints::kChangedInput) ||
         (program.role == Role::kBatch && command.arguments.handed_on.empty());
}

bool PrintsItsWords(const Command& command) {
  return IsAnyOf(command.arguments.program->prints, Prints::kArguments, Prints::kFormatted) ||
         PassesInputOn(command);
}

// The first later command that fits, or the one inside it if that is a wrapper.
template <typename Fits>
const Command* FindLater(const Command& command, std::span<const Command> commands,
                         const Fits& fits) {
  std::span<const Command> later =
      commands.subspan(static_cast<size_t>(&command - commands.data()) + 1);
  later = later.first(std::min(later.size(), kFarthest));
  auto found = std::find_if(later.begin(), later.end(), fits);
  while (found != later.end() && found->is_wrapper) ++found;
  return found == later.end() ? nullptr : &*found;
}

}  // namespace

bool HidesContent(const Command& command) {
  return (command.arguments.Means(shell::kHidesContent) &&
          !command.arguments.Means(shell::kShowsContent)) ||
         ListsOnlyNames(command);
}

Destination FollowOutput(const Command& command, std::span<const Command> commands) {
  for (const Command* at = &command;;) {
    if (at->output != nullptr && !IsOneOf(at->output->text, "/dev/stderr /dev/stdout /dev/tty"))
      return {at->output->text == "/dev/null" ? Type::kNowhere : Type::kFile, at};
    const Command* next =
        at->piped_into.empty() ? nullptr : FindLater(*at, commands, [&](const Command& later) {
          return later.words.data() == at->piped_into.data() &&
                 later.capture.depth == at->capture.depth;
        });
    const bool is_piped = next != nullptr;
    if (!is_piped && at->capture.depth > 0) {
      if (!at->capture.is_word) return {Type::kVariable, at};
      next = FindLater(*at, commands, [&](const Command& later) {
        return later.capture.depth < at->capture.depth;
      });
    }
    if (next == nullptr) return {Type::kModel, at};
    if (HidesContent(*next)) return {Type::kNowhere, next};
    if (!(is_piped ? PassesInputOn(*next) : PrintsItsWords(*next))) return {Type::kProgram, next};
    at = next;
  }
}

}  // namespace hookgate
