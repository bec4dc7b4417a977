// The numbers in git's binary files.
#ifndef HOOKGATE_RULES_GIT_BYTES_H_
#define HOOKGATE_RULES_GIT_BYTES_H_

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace hookgate::git {

// Reads from the front of some bytes. Past their end it gives nothing, and is_cut_short() is true.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool is_cut_short() const { return is_cut_short_; }
  std::string_view rest() const { return rest_; }

  std::string_view Take(uint64_t size) {
    is_cut_short_ = is_cut_short_ || size > rest_.size();
    const std::string_view taken = rest_.substr(0, std::min<uint64_t>(size, rest_.size()));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // Big-endian.
  uint64_t TakeNumber(size_t size) {
    uint64_t number = 0;
    for (const char byte : Take(size)) number = number << 8 | static_cast<uint8_t>(byte);
    return number;
  }

  // Seven bits to a byte. Each byte but the last has its top bit set, and counts one more.
  uint64_t TakeVarint() {
    uint64_t byte = TakeNumber(1);
    uint64_t number = byte & 0x7f;
    while ((byte & 0x80) != 0) {
      byte = TakeNumber(1);
      number = (number + 1) << 7 | (byte & 0x7f);
    }
    return number;
  }

 private:
  std::string_view rest_;
  bool is_cut_short_ = false;
};

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_BYTES_H_
