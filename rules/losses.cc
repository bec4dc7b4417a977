#include "rules/losses.h"

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/looking.h"
#include "rules/shell/programs/targets.h"

namespace hookgate {
namespace {

bool DestroysFile(const Unit& unit) {
  return unit.target != nullptr && unit.target->effect != shell::Effect::kNone;
}

}  // namespace

bool DiscardsInGit(const Unit& unit) {
  return unit.command != nullptr &&
         unit.command->arguments.Discarded() != shell::Discards::kNothing;
}

bool Destroys(const Unit& unit) { return DestroysFile(unit) || DiscardsInGit(unit); }

bool IsReadOnly(const Unit& unit, const ToolCall& call, std::optional<bool>& only_looks) {
  if (unit.target != nullptr && unit.target->kind == Kind::kWrite) return false;
  if (unit.command != nullptr && !only_looks)
    only_looks = static_cast<bool>(CheckOnlyLooks(*unit.command));
  if (only_looks) return *only_looks;
  return IsAnyOf(call.kind, Kind::kRead, Kind::kFetch) ||
         (call.kind == Kind::kOther && unit.target != nullptr);
}

bool CanBeSavedWhole(const Unit& unit, bool by_command) {
  using enum shell::Role;
  if (DiscardsInGit(unit))
    return unit.command->host == shell::Host::kHere && unit.command->directory.known;
  if (!DestroysFile(unit) || !unit.target->known || unit.target->host != shell::Host::kHere)
    return false;
  return !by_command || IsAnyOf(unit.command->arguments.program->role, kOverwrite, kDelete, kCopy,
                                kSync, kMove, kFind, kPatch);
}

bool MayLoseWork(const Unit& unit, const Places& places) {
  if (DiscardsInGit(unit)) return unit.command->host == shell::Host::kHere;
  if (!DestroysFile(unit) || unit.target->host != shell::Host::kHere) return false;
  const shell::Target& target = *unit.target;
  // After a symbolic link `..` leads elsewhere, and the file of a redirect may be a pattern.
  if (Contains(target.text, "..")) return true;
  // BSD's `cp -R src/ dst/` writes straight into `dst`, and not into the target `dst/src`.
  if (unit.command != nullptr && unit.command->arguments.program->role == shell::Role::kCopy &&
      unit.command->arguments.Means(shell::kRecursive))
    return true;
  return HasWildcard(target.text) || places.Exists(target) != false;
}

}  // namespace hookgate
