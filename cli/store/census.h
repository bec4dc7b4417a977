// Which checkpoint needs which part of the store.
#ifndef HOOKGATE_CLI_STORE_CENSUS_H_
#define HOOKGATE_CLI_STORE_CENSUS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/store/pack.h"
#include "cli/store/store.h"

namespace hookgate {

// What is shared counts for the newest checkpoint that needs it, so it is freed when that one goes.
struct Holding {
  uint64_t id = 0;
  std::string project{};
  uint64_t bytes = 0;  // In packs.
  uint64_t objects = 0;
  std::vector<LargeFile> large{};
};

struct PackUse {
  std::string name;
  std::vector<PackedObject> needed{};  // An object that several packs have is needed in one.
  uint64_t needed_bytes = 0;
  uint64_t spare_bytes = 0;
};

struct Census {
  std::vector<Holding> holdings;  // Oldest first.
  std::vector<PackUse> packs;
  std::vector<std::string> spare_large;
  std::vector<uint64_t> damaged;  // The checkpoints that lack an object. They hold what they have.
};

Result<Census> TakeCensus(const Store& store);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_CENSUS_H_
