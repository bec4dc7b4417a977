// `new` and `delete` for the two hooks, which have one thread and a short life.
//
// Each page that a hook touches is a fault, so small blocks are packed end to end, whatever their
// size, and freed ones are reused. A general allocator opens a page for each size class.

#include <bit>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <new>
#include <utility>

#include "hook/last_resort.h"
#include "os/memory.h"

namespace {

// A block is its size, then the caller's bytes, which are aligned to 16.
constexpr size_t kHeader = sizeof(size_t);
constexpr size_t kAlignment = 16;
constexpr size_t kLargestPacked = size_t{256} << 10;
constexpr size_t kSecondChunk = size_t{384} << 10;
constexpr size_t kChunk = size_t{4} << 20;
constexpr size_t kReserve = 2048;  // For the verdict that says that memory has run out.

struct FreeBlock {
  FreeBlock* next;
};

// Enough for an ordinary call, which then needs no system call and no further page tables.
alignas(kAlignment) char first_chunk[size_t{128} << 10];

struct Heap {
  char* next = first_chunk + kAlignment - kHeader;
  char* end = std::end(first_chunk) - kReserve;
  size_t next_chunk = kSecondChunk;
  FreeBlock* free[64] = {};
} heap;

struct SizeClass {
  size_t index;
  size_t size;
};

// Four classes for each doubling.
constexpr SizeClass ClassOf(size_t size) {
  const size_t units = (size - 1) / kAlignment;
  const auto shift = static_cast<size_t>(std::bit_width(units >> 3));
  return {shift * 4 + (units >> shift), (((units >> shift) + 1) << shift) * kAlignment};
}
static_assert(ClassOf(kLargestPacked).index < std::extent_v<decltype(Heap::free)>);

char* Map(size_t size) {
  char* memory = hookgate::ReserveMemory(size);
  // A call that needs this much is compiling, and would else spend a sixth of its time in faults.
  if (memory != nullptr && size == kChunk) hookgate::PreferHugePages(memory, size);
  if (memory != nullptr) return memory + kAlignment - kHeader;
  heap.end += kReserve;
  hookgate::GiveUp("hookgate: the hook ran out of memory; make the call or the rules smaller");
}

void* Allocate(size_t size) {
  char* block = nullptr;
  if (size > kLargestPacked - kHeader) {
    size = size > SIZE_MAX / 2 ? SIZE_MAX : size + kAlignment;
    block = Map(size);
  } else {
    const SizeClass size_class = ClassOf(size + kHeader);
    if (FreeBlock*& first = heap.free[size_class.index]; first != nullptr)
      return std::exchange(first, first->next);
    size = size_class.size;
    if (size > static_cast<size_t>(heap.end - heap.next)) {
      const size_t chunk = std::exchange(heap.next_chunk, kChunk);
      heap.next = Map(chunk);
      heap.end = heap.next + chunk - kAlignment - kReserve;
    }
    block = std::exchange(heap.next, heap.next + size);
  }
  std::memcpy(block, &size, kHeader);
  return block + kHeader;
}

void Free(void* memory) {
  if (memory == nullptr) return;
  size_t size = 0;
  std::memcpy(&size, static_cast<char*>(memory) - kHeader, kHeader);
  if (size > kLargestPacked) {
    hookgate::ReleaseMemory(static_cast<char*>(memory) - kAlignment, size);
  } else {
    FreeBlock*& first = heap.free[ClassOf(size).index];
    first = new (memory) FreeBlock{first};
  }
}

}  // namespace

void* operator new(size_t size) { return Allocate(size); }
void* operator new[](size_t size) { return Allocate(size); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return Allocate(size); }
void* operator new[](size_t size, const std::nothrow_t& /*tag*/) noexcept { return Allocate(size); }
void operator delete(void* memory) noexcept { Free(memory); }
void operator delete[](void* memory) noexcept { Free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { Free(memory); }
void operator delete[](void* memory, size_t /*size*/) noexcept { Free(memory); }
