#include "rules/git/reftable.h"

#include <optional>

#include "base/text.h"
#include "rules/git/bytes.h"
#include "rules/git/repository.h"

namespace hookgate::git {
namespace {

// A record of a lower type has that many object ids: none for a deletion, and two for a tag.
constexpr uint64_t kLinkType = 3;

// Finds one name among a table's refs, which are sorted.
class TableSearch {
 public:
  TableSearch(std::string_view table, std::string_view wanted) : table_(table), wanted_(wanted) {}

  // As ReadLinkInReftable, but nothing if this table says nothing of the name.
  Result<std::optional<std::string>> Find() && {
    ByteReader header(table_);
    const bool has_magic = header.Take(4) == "REFT";
    const uint64_t version = header.TakeNumber(1);
    header.Take(3 + 8 + 8);  // The size of a block, and the numbers of its first and last update.
    hash_size_ = version == 2 && header.Take(4) == "s256" ? 32 : 20;
    bool is_sound = has_magic && (version == 1 || version == 2) && !header.is_cut_short();
    // The first block counts the header as its own. Zeros may pad each.
    size_t start = 0;
    for (size_t at = table_.size() - header.rest().size();
         is_sound && !is_past_ && at < table_.size() && table_[at] == 'r'; at = start) {
      const uint64_t end = start + ByteReader(table_.substr(at + 1)).TakeNumber(3);
      is_sound =
          end <= table_.size() && end >= at + 6 && SearchBlock(table_.substr(at + 4, end - at - 4));
      start = table_.find_first_not_of('\0', end);
    }
    if (!is_sound) return Error{"a table of refs cannot be read"};
    return std::move(found_);
  }

 private:
  // False if it is damaged. It ends in offsets of three bytes, and their count.
  bool SearchBlock(std::string_view block) {
    const uint64_t trailer = 3 * ByteReader(block.substr(block.size() - 2)).TakeNumber(2) + 2;
    if (trailer > block.size()) return false;
    ByteReader records(block.substr(0, block.size() - trailer));
    for (std::string name; !is_past_ && !records.rest().empty();) {
      const uint64_t shared = records.TakeVarint();
      const uint64_t size_and_type = records.TakeVarint();
      const uint64_t type = size_and_type & 7;
      if (shared > name.size() || type > kLinkType) return false;
      name.resize(shared);
      name += records.Take(size_and_type >> 3);
      records.TakeVarint();  // The number of its update.
      const std::string_view value =
          records.Take(type == kLinkType ? records.TakeVarint() : type * hash_size_);
      if (name == wanted_) found_ = type == kLinkType ? value : "";
      is_past_ = name >= wanted_;
    }
    return !records.is_cut_short();
  }

  std::string_view table_;
  std::string_view wanted_;
  uint64_t hash_size_ = 0;
  bool is_past_ = false;
  std::optional<std::string> found_;
};

}  // namespace

Result<std::string> ReadLinkInReftable(const std::string& folder, std::string_view name,
                                       const Disk& disk) {
  const std::string list = disk.Read(folder + "/tables.list", kLargestText).value_or("");
  // The newest table is the last, and overrides those before it.
  for (std::vector<std::string_view> files = SplitAtSpaces(list); !files.empty();
       files.pop_back()) {
    const std::string table =
        disk.Read(Concat({folder, "/", files.back()}), kLargestTable).value_or("");
    const Result<std::optional<std::string>> found = TableSearch(table, name).Find();
    if (!found) return found.error();
    if (const std::optional<std::string>& link = *found) return *link;
  }
  if (name == "HEAD") return Error{"no table of refs has HEAD"};
  return std::string();
}

}  // namespace hookgate::git
