#include "base/hash.h"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3
#include <xxhash.h>

namespace hookgate {

uint64_t Hash(std::string_view bytes, uint64_t seed) {
  // An empty view may have no address, which xxHash would add to.
  return XXH64(bytes.empty() ? "" : bytes.data(), bytes.size(), seed);
}

}  // namespace hookgate
