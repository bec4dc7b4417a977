// Packs are named rules files. All code finds them here.
#ifndef HOOKGATE_RULES_PACKS_H_
#define HOOKGATE_RULES_PACKS_H_

#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/result.h"
#include "rules/ruleset.h"

namespace hookgate {

inline constexpr std::string_view kDefaultPacks[] = {"git", "filesystem", "self", "secrets",
                                                     "undo-all"};
// In a file's `packs` it stands for those, so that the file follows later releases.
inline constexpr std::string_view kDefaultPacksName = "default";

// Sorted.
std::vector<std::string_view> PackNames();

// Its rules as the compiler needs them: a placeholder for each run of them.
std::vector<Rule> PlaceholdersOfPack(std::string_view name, Arena& arena);

// The text of the pack with this name: an ordinary rules file.
Result<std::string_view> ResolvePack(std::string_view name);

// A file that has this pack masks results, unless it says otherwise.
inline constexpr std::string_view kSecretsPack = "secrets";

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PACKS_H_
