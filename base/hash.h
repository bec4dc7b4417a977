// Fast hashes for table keys and for noticing damage. They do not resist an attacker.
#ifndef HOOKGATE_BASE_HASH_H_
#define HOOKGATE_BASE_HASH_H_

#include <cstdint>
#include <string_view>

namespace hookgate {

// A bijection that spreads each input bit over the result.
constexpr uint64_t Mix(uint64_t value) {
  value *= 0x9e3779b97f4a7c15;
  value ^= value >> 32;
  value *= 0xd1342543de82ef95;
  return value ^ (value >> 29);
}

// XXH64. No stored file may depend on its values.
uint64_t Hash(std::string_view bytes, uint64_t seed = 0);

}  // namespace hookgate

#endif  // HOOKGATE_BASE_HASH_H_
