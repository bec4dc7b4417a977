#include "hook/input.h"

#include <sys/mman.h>

#include <cstring>

#include "base/text.h"
#include "hook/system.h"

namespace hookgate {
namespace {

Error CannotRead() { return {Concat({"cannot read the event on stdin: ", SystemError().message})}; }

// Continues in one reservation, so that nothing is copied as the event grows.
Result<PaddedText> ReadLargeEvent(int descriptor, std::string_view start) {
  constexpr size_t kSpare = size_t{1} << 20;  // For the padding, or for draining.
  void* memory = mmap(nullptr, kMaxEventBytes + kSpare, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return CannotRead();
  char* buffer = static_cast<char*>(memory);
  std::memcpy(buffer, start.data(), start.size());
  size_t size = start.size();
  while (true) {
    const ssize_t count = ReadSome(descriptor, buffer + std::min(size, kMaxEventBytes), kSpare);
    if (count < 0) return CannotRead();
    if (count == 0) break;
    size += static_cast<size_t>(count);
  }
  if (size > kMaxEventBytes)
    return Error{"the event is larger than the limit of 64 MiB; make the call smaller"};
  return PaddedText{{buffer, size}};
}

}  // namespace

Result<PaddedText> ReadEvent(int descriptor, Arena& arena) {
  constexpr size_t kUsualSize = 1400;
  char* buffer = arena.Allocate(kUsualSize + PaddedText::kPadding);
  size_t size = 0;
  while (size < kUsualSize) {
    const ssize_t count = ReadSome(descriptor, buffer + size, kUsualSize - size);
    if (count < 0) return CannotRead();
    if (count == 0) {
      std::memset(buffer + size, 0, PaddedText::kPadding);
      return PaddedText{{buffer, size}};
    }
    size += static_cast<size_t>(count);
  }
  return ReadLargeEvent(descriptor, {buffer, size});
}

}  // namespace hookgate
