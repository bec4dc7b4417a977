// Most rules files only name built-in packs. To read such a file costs less than to find its image
// in the cache, so it has none.
#ifndef HOOKGATE_RULES_PACK_LIST_H_
#define HOOKGATE_RULES_PACK_LIST_H_

#include <optional>
#include <string_view>
#include <vector>

#include "rules/load.h"

namespace hookgate {

// No file of that kind is longer, unless it repeats itself.
inline constexpr size_t kLongestPackList = 512;

// Its packs in their order, with `default` spelled out. Nothing unless the text is plainly an
// object with a list of `packs`, an empty list of `rules`, or both. LoadRuleset then has to read
// it.
std::optional<std::vector<std::string_view>> ReadPackList(std::string_view text,
                                                          ImpliedPacks implied);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_PACK_LIST_H_
