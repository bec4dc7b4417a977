// Git's packs and their indexes, in version 2 of both. libgit2 can write them too, but it
// compresses hard, searches for deltas, and then reads all that back, for which a call has no time.
#ifndef HOOKGATE_CLI_STORE_PACK_H_
#define HOOKGATE_CLI_STORE_PACK_H_

#include <zlib.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/store/format.h"

namespace hookgate {

// With the numbers that a pack gives them.
enum class ObjectType : uint8_t { kCommit = 1, kTree = 2, kBlob = 3 };

ObjectId IdOf(ObjectType type, std::string_view content);

struct PackedObject {
  ObjectId id;
  uint32_t offset;
  uint32_t size;  // In the pack.
};

// In the order of the pack, which is named without its ending. Packs past 2 GiB are refused.
Result<std::vector<PackedObject>> ReadPackIndex(const std::string& pack);

// Of an object as a pack has it.
bool IsDelta(std::string_view packed);

struct WrittenPack {
  std::string name;
  bool is_new;  // Else the store had just the same.
};

// Gathers one pack in memory. No object may be added twice.
class PackWriter {
 public:
  void Add(const ObjectId& id, ObjectType type, std::string_view content);

  // As another pack has it, where it is no delta.
  void AddPacked(const ObjectId& id, std::string_view packed);

  size_t count() const { return objects_.size(); }
  size_t size() const { return bytes_.size(); }

  // The pack appears whole or not at all, and this is empty again.
  Result<WrittenPack> WriteInto(const std::string& folder, bool must_outlast_power_loss);

 private:
  struct EndDeflate {
    void operator()(z_stream* stream) const;
  };

  void Deflate(std::string_view content, int level);
  std::string IndexOf(const ObjectId& checksum);

  std::string bytes_ = std::string(12, '\0');  // It starts with room for the header.
  std::vector<PackedObject> objects_;
  std::unique_ptr<z_stream, EndDeflate> stream_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_STORE_PACK_H_
