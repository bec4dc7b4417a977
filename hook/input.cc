#include "hook/input.h"

#include <cstring>
#include <memory>

#include "base/text.h"
#include "os/memory.h"
#include "os/streams.h"

namespace hookgate {
namespace {

Error CannotRead(const Error& cause) {
  return {Concat({"cannot read the event on stdin: ", cause.message})};
}

// Continues in one reservation, so that nothing is copied as the event grows. A huge page costs
// less than the first few dozen of its 512 faults.
Result<PaddedText> ReadLargeEvent(std::string_view start) {
  constexpr size_t kSpare = size_t{1} << 20;  // For the padding, or for draining.
  constexpr size_t kHugePage = size_t{2} << 20;
  size_t space = kMaxEventBytes + kSpare + kHugePage;
  void* memory = ReserveMemory(space);
  if (memory == nullptr) return CannotRead({"Out of memory"});
  char* buffer = static_cast<char*>(std::align(kHugePage, kMaxEventBytes + kSpare, memory, space));
  PreferHugePages(buffer, space);
  std::memcpy(buffer, start.data(), start.size());
  size_t size = start.size();
  while (true) {
    const Result<size_t> count = ReadStdin({buffer + std::min(size, kMaxEventBytes), kSpare});
    if (!count) return CannotRead(count.error());
    if (*count == 0) break;
    size += *count;
  }
  if (size > kMaxEventBytes)
    return Error{"the event is larger than the limit of 64 MiB; make the call smaller"};
  return PaddedText{{buffer, size}};
}

}  // namespace

Result<PaddedText> ReadEvent(Arena& arena, std::string_view* start) {
  constexpr size_t kUsualSize = 1200;
  constexpr size_t kUsualResultSize = size_t{8} << 10;
  constexpr size_t kMediumSize = size_t{80} << 10;
  std::string_view text;
  for (const size_t capacity : {kUsualSize, kUsualResultSize, kMediumSize}) {
    char* buffer = arena.Allocate(capacity + PaddedText::kPadding);
    size_t size = text.copy(buffer, text.size());
    while (size < capacity) {
      const Result<size_t> count = ReadStdin({buffer + size, capacity - size});
      if (!count) return CannotRead(count.error());
      if (*count == 0) {
        std::memset(buffer + size, 0, PaddedText::kPadding);
        return PaddedText{{buffer, size}};
      }
      size += *count;
    }
    text = {buffer, size};
  }
  if (start != nullptr) *start = text;
  return ReadLargeEvent(text);
}

}  // namespace hookgate
