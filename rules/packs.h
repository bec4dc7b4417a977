// The build generates the definitions, from rules/packs/*.json and the sources (cmake/embed.cmake).
#ifndef HOOKGATE_RULES_PACKS_H_
#define HOOKGATE_RULES_PACKS_H_

#include <cstdint>
#include <span>
#include <string_view>

namespace hookgate {

struct Pack {
  std::string_view name;
  std::string_view text;  // An ordinary rules file.
};

// Sorted by name.
std::span<const Pack> BuiltInPacks();

inline constexpr std::string_view kDefaultPacks[] = {"git", "filesystem"};

// A digest of the packs and of all code that writes or reads an image. A cached image from any
// other build is not used, so the format needs no version of its own.
extern const uint64_t kImageBuildId;

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PACKS_H_
