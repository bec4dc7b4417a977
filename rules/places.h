// The classes of paths that rules speak of. docs/effects.md lists what is in each.
#ifndef HOOKGATE_RULES_PLACES_H_
#define HOOKGATE_RULES_PLACES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/disk.h"
#include "rules/shell/programs/command.h"
#include "rules/spellings.h"

namespace hookgate {

enum class Place : uint8_t { kSystem, kHome, kProject, kDisposable, kInside, kOutside, kUnknown };

inline constexpr std::string_view kPlaceNames[] = {"system", "home",    "project", "disposable",
                                                   "inside", "outside", "unknown"};

constexpr std::string_view NameOf(Place place) { return kPlaceNames[static_cast<size_t>(place)]; }

// Whether to lose all of it would be a disaster.
constexpr bool IsVital(Place place) {
  return IsAnyOf(place, Place::kSystem, Place::kHome, Place::kProject);
}

// Whether a folder of this name mostly holds what a build or a package manager can make again.
bool IsBuildOutput(std::string_view name);

// The same, and nobody gives that name to a folder of their own work.
bool IsSurelyBuildOutput(std::string_view name);

class Places {
 public:
  Places(Anchors anchors, const Disk& disk) : anchors_(std::move(anchors)), disk_(disk) {}

  // Of a file.
  Place Of(const shell::Target& target) const;

  // Of a real path, by where it is and not by its names. So only what is below a temporary or
  // cache folder is disposable.
  Place Around(std::string_view path) const;

  // By its name alone: 0 if no rule would stop that, and more the worse it is.
  int HarmOfDeleting(std::string_view path, shell::Breadth breadth) const;
  // The same as Of, if its unknown variables are empty. Nothing if it has none that may be.
  std::optional<Place> IfEmpty(const shell::Target& target) const;

  // Of the git repository that a command works in, or else of its directory.
  Place OfRepository(const shell::Command& command) const;
  Place OfRepositoryAt(const shell::Directory& directory) const;

  // Not so for a path that turns out to be one file, or a symbolic link, unless a system folder or
  // the history is lost with it.
  bool IsRecursive(const shell::Target& target) const;

  // Nothing if that cannot be told.
  std::optional<bool> Exists(const shell::Target& target) const;

 private:
  bool BreaksWhole(const shell::Target& target) const;
  // The files of one command mostly share their folder, so the last is remembered.
  const std::string& RealFolder(std::string_view folder) const;

  Anchors anchors_;
  const Disk& disk_;
  mutable std::pair<std::string, std::string> last_folder_;
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PLACES_H_
