#include "rules/git/reftable.h"

#include <optional>

#include "base/text.h"
#include "rules/git/bytes.h"
#include "rules/git/repository.h"

namespace hookgate::git {
namespace {

enum class RefType : uint8_t { kDeleted = 0, kObject = 1, kPeeledTag = 2, kSymbolic = 3 };

// Nothing if this table does not have HEAD. Records are sorted by name, and capitals come first,
// so only the first block is read.
Result<std::optional<std::string>> FindHeadInTable(std::string_view table) {
  const Error damaged{"a table of refs cannot be read"};
  ByteReader header(table);
  const bool has_magic = header.Take(4) == "REFT";
  const uint64_t version = header.TakeNumber(1);
  header.Take(3 + 8 + 8);  // The size of a block, and the numbers of its first and last update.
  const uint64_t hash_size = version == 2 && header.Take(4) == "s256" ? 32 : 20;
  if (!has_magic || (version != 1 && version != 2)) return damaged;
  if (header.Take(1) != "r") return std::optional<std::string>();

  // The block's length counts the header. It ends in offsets of three bytes, and their count.
  const uint64_t end = header.TakeNumber(3);
  const size_t start = table.size() - header.rest().size();
  if (end > table.size() || end < start + 2) return damaged;
  const uint64_t trailer = 3 * ByteReader(table.substr(end - 2)).TakeNumber(2) + 2;
  if (trailer > end - start) return damaged;

  ByteReader records(table.substr(start, end - start - trailer));
  for (std::string name; !records.rest().empty();) {
    const uint64_t shared = records.TakeVarint();
    const uint64_t size_and_type = records.TakeVarint();
    if (shared > name.size()) return damaged;
    name.resize(shared);
    name += records.Take(size_and_type >> 3);
    records.TakeVarint();  // The number of its update.
    const auto type = static_cast<RefType>(size_and_type & 7);
    const bool is_symbolic = type == RefType::kSymbolic;
    const std::string_view value =
        records.Take(is_symbolic ? records.TakeVarint() : (size_and_type & 7) * hash_size);
    if (records.is_cut_short() || (name == "HEAD" && type == RefType::kDeleted)) return damaged;
    if (name == "HEAD") return std::optional(std::string(is_symbolic ? value : ""));
    if (name > "HEAD") return std::optional<std::string>();
  }
  // After any padding, a further block of refs could still have it.
  const size_t next = table.find_first_not_of('\0', end);
  if (next != kNotFound && table[next] == 'r') return damaged;
  return std::optional<std::string>();
}

}  // namespace

Result<std::string> ReadHeadOfReftable(const std::string& folder, const Disk& disk) {
  const std::string list = disk.Read(folder + "/tables.list", kLargestText).value_or("");
  // The newest table is the last, and overrides those before it.
  for (std::vector<std::string_view> names = SplitAtSpaces(list); !names.empty();
       names.pop_back()) {
    const Result<std::optional<std::string>> head =
        FindHeadInTable(disk.Read(Concat({folder, "/", names.back()}), kLargestTable).value_or(""));
    if (!head) return head.error();
    if (const std::optional<std::string>& ref = *head) return *ref;
  }
  return Error{"no table of refs has HEAD"};
}

}  // namespace hookgate::git
