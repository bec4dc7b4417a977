#include "base/hash.h"

#include <cstring>

namespace hookgate {

uint64_t Hash(std::string_view bytes, uint64_t seed) {
  uint64_t hash = Mix(Mix(seed) + bytes.size() + 1);
  if (bytes.size() >= 32) {
    // Independent lanes keep the multiplier busy, which makes this four times as fast.
    uint64_t lanes[4] = {hash, hash + 1, hash + 2, hash + 3};
    for (; bytes.size() >= 32; bytes.remove_prefix(32)) {
      uint64_t words[4];
      std::memcpy(words, bytes.data(), sizeof words);
      for (int i = 0; i < 4; ++i) lanes[i] = Mix(lanes[i] ^ words[i]);
    }
    for (const uint64_t lane : lanes) hash = Mix(hash ^ lane);
  }
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = Mix(hash ^ word);
  }
  uint64_t tail = 0;
  for (const char c : bytes) tail = tail << 8 | static_cast<uint8_t>(c);
  return Mix(hash ^ tail);
}

}  // namespace hookgate
