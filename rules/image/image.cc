#include "rules/image/image.h"

#include <algorithm>
#include <bit>

#include "base/sort.h"
#include "rules/pattern.h"
#include "rules/table.h"

namespace hookgate {
namespace {

// Past the end of its bytes, it yields zeros.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (Get(fields), ...);
  }

  std::string_view Take(size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

 private:
  template <typename T>
  void Get(T& value) {
    if constexpr (std::is_class_v<T>) {
      Transfer(*this, value);
    } else {
      const std::string_view bytes = Take(sizeof value);
      value = bytes.size() == sizeof value ? LoadAt<T>(bytes, 0) : T{};
    }
  }

  size_t Size() {
    uint32_t size = 0;
    Get(size);
    return std::min<size_t>(size, rest_.size());
  }

  void Get(std::string_view& text) { text = Take(Size()); }

  void Get(std::optional<std::string_view>& optional) {
    bool present = false;
    std::string_view text;
    (*this)(present, text);
    if (present) optional = text;
  }

  template <typename T>
  void Get(std::vector<T>& items) {
    items = std::vector<T>(Size());
    for (T& item : items) Get(item);
  }

  std::string_view rest_;
};

// Most keys are refused by their first bit.
inline bool MayHave(std::string_view filter, Key key) {
  const auto word = LoadAt<uint64_t>(filter, FilterWord(key, filter.size() / sizeof(uint64_t)));
  return (word >> (key & 63) & 1) != 0 && (~word & FilterBits(key)) == 0;
}

}  // namespace

Image::Image(std::string_view bytes) : bytes_(bytes) {
  if (bytes.size() >= sizeof(uint32_t)) {
    Decoder(Record(LoadAt<uint32_t>(bytes.substr(bytes.size() - sizeof(uint32_t)), 0), kRootSeed))(
        root_);
  }
  damaged_ = damaged_ || !std::has_single_bit(root_.filter.size() / sizeof(uint64_t)) ||
             !std::has_single_bit(root_.buckets.size() / sizeof(uint32_t));
  if (damaged_) root_ = {};
}

std::string_view Image::Record(uint32_t offset, uint64_t seed) {
  Decoder decoder(bytes_.substr(std::min<size_t>(offset, bytes_.size())));
  uint32_t size = 0;
  uint64_t hash = 0;
  decoder(size, hash);
  const std::string_view payload = decoder.Take(size);
  if (payload.size() == size && Hash(payload, seed + offset) == hash) return payload;
  damaged_ = true;
  return {};
}

const IndexedSubject* Image::FindSubject(Subject subject, std::string_view argument) const {
  const uint64_t id = SubjectId(subject, argument);
  const auto found = std::partition_point(root_.subjects.begin(), root_.subjects.end(),
                                          [&](const IndexedSubject& s) { return s.id < id; });
  return found != root_.subjects.end() && found->id == id ? &*found : nullptr;
}

void Image::AddRules(Key key, std::vector<uint32_t>& rules) {
  const size_t index = BucketOf(key, root_.buckets.size() / sizeof(uint32_t));
  const std::string_view bucket = Record(LoadAt<uint32_t>(root_.buckets, index));
  for (size_t i = 0; i + 1 < bucket.size() / sizeof(uint32_t); i += 2) {
    if (LoadAt<uint32_t>(bucket, i) == CheckOf(key))
      rules.push_back(LoadAt<uint32_t>(bucket, i + 1));
  }
}

std::vector<Key> Image::FindGrams(const IndexedSubject& subject, std::string_view text) const {
  std::vector<Key> keys;
  size_t tidy_at = 256;  // A long text can fire one key a million times.
  const std::string_view filter = root_.filter;
  const uint64_t id = subject.id;
  for (size_t i = 0; i < std::size(kGramSizes); ++i) {
    if ((subject.gram_sizes >> i & 1) == 0) continue;
    const size_t size = kGramSizes[i];
    uint64_t window = 0;
    for (std::string_view rest = text; !rest.empty();) {
      window = window << 8 | TakeFoldedByte(rest);
      const Key key = GramKey(id, window, size);
      if (!MayHave(filter, key)) [[likely]]
        continue;
      keys.push_back(key);
      if (keys.size() < tidy_at) continue;
      SortUnique(keys);
      tidy_at = std::max(tidy_at, keys.size() * 2);
    }
  }
  SortUnique(keys);
  return keys;
}

void Image::AddCandidates(const IndexedSubject& subject, std::string_view text,
                          std::vector<uint32_t>& rules) {
  if (subject.has_exact_keys) {
    if (const Key key = ExactKey(subject.id, text); MayHave(root_.filter, key))
      AddRules(key, rules);
  }
  for (const Key key : FindGrams(subject, text)) AddRules(key, rules);
  for (size_t i = 0; i < subject.sieves.size() / sizeof(uint32_t); ++i) {
    const auto table = LoadAt<uint32_t>(subject.sieves, i);
    if (PatternMatches(table, text)) AddRules(SieveKey(subject.id, table), rules);
  }
}

const Rule& Image::RuleAt(uint32_t offset) {
  const auto [entry, is_new] = rules_.try_emplace(offset);
  if (is_new) Decoder(Record(offset))(entry->second);
  return entry->second;
}

bool Image::PatternMatches(uint32_t table, std::string_view text) {
  const auto [entry, is_new] = patterns_.try_emplace(table);
  Pattern& pattern = entry->second;
  if (const std::string_view record = is_new ? Record(table) : ""; !record.empty()) {
    if (record[0] == 0) {
      pattern.searcher = BuildSearcher(record.substr(1));
    } else {
      pattern.table = record.substr(1);
    }
  }
  return pattern.searcher ? pattern.searcher(text) : TableMatches(pattern.table, text);
}

}  // namespace hookgate
