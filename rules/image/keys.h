// The prefilter. Each rule is filed under keys, one of which must fire for the rule to match, so a
// call's cost follows its own size and not the number of rules. A key is the hash of a subject and
//
//   a whole text, such as a program's name;
//   a gram, a few bytes of a literal that the text must contain; or
//   a sieve, one DFA for several patterns that have no such literal.
//
// Keys ignore case. They only choose candidates; each candidate is then tested in full.
#ifndef HOOKGATE_RULES_IMAGE_KEYS_H_
#define HOOKGATE_RULES_IMAGE_KEYS_H_

#include <cstdint>
#include <string_view>

#include "base/hash.h"
#include "base/text.h"
#include "rules/ruleset.h"

namespace hookgate {

using Key = uint64_t;

// A scan hashes one gram of each size in use at each byte, so there are few sizes.
inline constexpr size_t kGramSizes[] = {8, 5, 3, 1};

// Removes the next byte of `text` and returns it without case. The Kelvin sign and the long s
// become k and s, which they match in a regex that ignores case.
inline uint8_t TakeFoldedByte(std::string_view& text) {
  const char first = text[0];
  if ((first & 0x80) != 0 && (text.starts_with("\u212a") || text.starts_with("\u017f"))) {
    const bool kelvin = first == '\xe2';
    text.remove_prefix(kelvin ? 3 : 2);
    return kelvin ? 'k' : 's';
  }
  text.remove_prefix(1);
  return static_cast<uint8_t>(ToLower(first));
}

inline uint64_t SubjectId(Subject subject, std::string_view argument = {}) {
  const auto number = static_cast<uint64_t>(subject);
  return argument.empty() ? Mix(number + 1) : Hash(argument, number);
}

inline Key ExactKey(uint64_t subject, std::string_view text) {
  for (const char c : text) subject = (subject ^ static_cast<uint8_t>(ToLower(c))) * 0x100000001b3;
  return Mix(subject);
}

// Of the last `size` bytes that were shifted into `window`.
constexpr Key GramKey(uint64_t subject, uint64_t window, size_t size) {
  return Mix((window << (64 - 8 * size)) + subject + size);
}

// Of the last two bytes in `window`. Most places in a text end no gram, and this tells so for less
// than a hash would.
constexpr size_t kEndings = 1024;
constexpr size_t EndingOf(uint64_t window) { return (window >> 3 & 0x3e0) | (window & 0x1f); }

constexpr Key SieveKey(uint64_t subject, uint32_t table) { return Mix(~subject + table); }

// A key's four bits lie in one word of the filter, which makes a lookup one load.
constexpr size_t FilterWord(Key key, size_t words) { return (key >> 32) & (words - 1); }
constexpr uint64_t FilterBits(Key key) {
  constexpr uint64_t kOne = 1;
  return kOne << (key & 63) | kOne << (key >> 6 & 63) | kOne << (key >> 12 & 63) |
         kOne << (key >> 18 & 63);
}

constexpr size_t BucketOf(Key key, size_t buckets) { return (key >> 44) & (buckets - 1); }
constexpr uint32_t CheckOf(Key key) { return static_cast<uint32_t>(key); }

}  // namespace hookgate

#endif  // HOOKGATE_RULES_IMAGE_KEYS_H_
