#include "cli/store/pack.h"

#include <absl/strings/str_cat.h>
#include <sha1.h>

#include <algorithm>
#include <cstdlib>

#include "os/edit/copies.h"
#include "rules/git/bytes.h"

namespace hookgate {
namespace {

constexpr std::string_view kIndexHeader{"\377tOc\0\0\0\2", 8};
constexpr size_t kFirstBytes = 256;  // The index counts the objects up to each.
constexpr size_t kSampleSize = 8 << 10;

const uint8_t* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

ObjectId Sha1(std::initializer_list<std::string_view> parts) {
  SHA1_CTX context;
  SHA1Init(&context);
  for (const std::string_view part : parts) SHA1Update(&context, Unsigned(part), part.size());
  ObjectId id{};
  SHA1Final(id.data(), &context);
  return id;
}

void AppendNumber(std::string& out, size_t number) {
  for (const int shift : {24, 16, 8, 0}) out += static_cast<char>(number >> shift);
}

Status PutWhole(const std::string& folder, const std::string& name, std::string_view bytes,
                bool flushes) {
  const std::string draft = folder + "/tmp_pack";
  const Result<File> file = CreatePrivateFile(draft);
  Status status = file ? WriteAll(*file, bytes) : file.error();
  if (status && flushes) status = Flush(*file);
  if (status && !RenameFile(draft, absl::StrCat(folder, "/", name)))
    status = Error{"a pack cannot be renamed"};
  if (!status) RemoveFile(draft);
  return status;
}

}  // namespace

ObjectId IdOf(ObjectType type, std::string_view content) {
  const char* name = type == ObjectType::kBlob   ? "blob "
                     : type == ObjectType::kTree ? "tree "
                                                 : "commit ";
  return Sha1({absl::StrCat(name, content.size(), std::string_view("\0", 1)), content});
}

Result<std::vector<PackedObject>> ReadPackIndex(const std::string& pack) {
  const Result<FileInfo> info = InfoOf(pack + ".pack");
  const Result<std::string> index = info ? ReadUpTo(pack + ".idx", INT32_MAX) : info.error();
  if (!index) return index.error();
  git::ByteReader reader(*index);
  const bool is_known = reader.Take(kIndexHeader.size()) == kIndexHeader;
  reader.Take(4 * (kFirstBytes - 1));
  const uint64_t count = reader.TakeNumber(4);
  if (!is_known || info->size > INT32_MAX || count > index->size())
    return Error{absl::StrCat(pack, ".idx cannot be read")};
  std::vector<PackedObject> objects(count);
  for (PackedObject& object : objects)
    std::ranges::copy(reader.Take(object.id.size()), object.id.begin());
  reader.Take(4 * count);  // The checksums.
  for (PackedObject& object : objects) object.offset = static_cast<uint32_t>(reader.TakeNumber(4));
  std::ranges::sort(objects, {}, &PackedObject::offset);
  if (reader.is_cut_short() ||
      (count > 0 && objects.back().offset + sizeof(ObjectId) >= info->size))
    return Error{absl::StrCat(pack, ".pack is cut short")};
  for (size_t i = 0; i < count; ++i) {
    const uint64_t end = i + 1 < count ? objects[i + 1].offset : info->size - sizeof(ObjectId);
    objects[i].size = static_cast<uint32_t>(end - objects[i].offset);
  }
  return objects;
}

bool IsDelta(std::string_view packed) { return packed.empty() || (packed[0] >> 4 & 7) >= 6; }

void PackWriter::EndDeflate::operator()(z_stream* stream) const {
  deflateEnd(stream);
  delete stream;
}

void PackWriter::Deflate(std::string_view content, int level) {
  if (!stream_) {
    stream_.reset(new z_stream{});
    // Small tables, as they are cleared for each object.
    deflateInit2(stream_.get(), level, Z_DEFLATED, /*windowBits=*/14, /*memLevel=*/5,
                 Z_DEFAULT_STRATEGY);
  }
  z_stream& stream = *stream_;
  deflateReset(&stream);
  deflateParams(&stream, level, Z_DEFAULT_STRATEGY);
  const size_t start = bytes_.size();
  bytes_.resize(start + deflateBound(&stream, content.size()));
  stream.next_in = const_cast<uint8_t*>(Unsigned(content));
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = reinterpret_cast<uint8_t*>(&bytes_[start]);
  stream.avail_out = static_cast<uInt>(bytes_.size() - start);
  // With room for the worst case, only a lack of memory could stop it.
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) std::abort();
  bytes_.resize(start + stream.total_out);
}

void PackWriter::Add(const ObjectId& id, ObjectType type, std::string_view content) {
  const size_t offset = bytes_.size();
  // The type and four bits of the size come first, and then seven bits in each byte.
  bytes_ += static_cast<char>(static_cast<size_t>(type) << 4 | (content.size() & 15));
  for (size_t rest = content.size() >> 4; rest > 0; rest >>= 7) {
    bytes_.back() = static_cast<char>(bytes_.back() | 0x80);
    bytes_ += static_cast<char>(rest & 0x7f);
  }
  // What will not shrink is slowest to compress, so a sample decides. A tree is mostly hashes.
  bool shrinks = type == ObjectType::kBlob && content.size() > 256;
  if (shrinks && content.size() > 4 * kSampleSize) {
    const size_t start = bytes_.size();
    Deflate(content.substr(content.size() / 2, kSampleSize), Z_BEST_SPEED);
    shrinks = bytes_.size() - start < kSampleSize * 9 / 10;
    bytes_.resize(start);
  }
  Deflate(content, shrinks ? Z_BEST_SPEED : Z_NO_COMPRESSION);
  objects_.push_back(
      {id, static_cast<uint32_t>(offset), static_cast<uint32_t>(bytes_.size() - offset)});
}

void PackWriter::AddPacked(const ObjectId& id, std::string_view packed) {
  objects_.push_back(
      {id, static_cast<uint32_t>(bytes_.size()), static_cast<uint32_t>(packed.size())});
  bytes_ += packed;
}

std::string PackWriter::IndexOf(const ObjectId& checksum) {
  std::ranges::sort(objects_, {}, &PackedObject::id);
  std::string index(kIndexHeader);
  for (size_t first = 0, count = 0; first < kFirstBytes; ++first) {
    while (count < objects_.size() && objects_[count].id[0] == first) ++count;
    AppendNumber(index, count);
  }
  for (const PackedObject& object : objects_) index.append(object.id.begin(), object.id.end());
  for (const PackedObject& object : objects_)
    AppendNumber(index, crc32(0, Unsigned(bytes_) + object.offset, object.size));
  for (const PackedObject& object : objects_) AppendNumber(index, object.offset);
  index.append(checksum.begin(), checksum.end());
  const ObjectId own = Sha1({index});
  return index.append(own.begin(), own.end());
}

Result<WrittenPack> PackWriter::WriteInto(const std::string& folder, bool must_outlast_power_loss) {
  std::string header = "PACK";
  AppendNumber(header, 2);
  AppendNumber(header, objects_.size());
  bytes_.replace(0, header.size(), header);
  const ObjectId checksum = Sha1({bytes_});
  bytes_.append(checksum.begin(), checksum.end());
  const std::string name = "pack-" + HexOf(checksum);
  const bool is_new = !Exists(absl::StrCat(folder, "/", name, ".idx"));
  // No reader sees a pack until it has an index.
  Status status = PutWhole(folder, name + ".pack", bytes_, must_outlast_power_loss);
  if (status) status = PutWhole(folder, name + ".idx", IndexOf(checksum), must_outlast_power_loss);
  bytes_.resize(header.size());
  objects_.clear();
  if (!status && is_new) RemoveFile(absl::StrCat(folder, "/", name, ".pack"));
  if (!status) return status.error();
  return WrittenPack{name, is_new};
}

}  // namespace hookgate
