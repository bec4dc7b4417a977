#ifndef HOOKGATE_BASE_ARENA_H_
#define HOOKGATE_BASE_ARENA_H_

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

namespace hookgate {

// Owns the text and records that belong to one call, so that all else can pass views around.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Uninitialized, and aligned for a pointer.
  char* Allocate(size_t size);

  std::string_view Keep(std::string_view text) {
    const std::span<const char> kept = Keep(std::span<const char>(text));
    return {kept.data(), kept.size()};
  }

  template <typename T>
  std::span<T> Keep(std::span<const T> items) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* kept = reinterpret_cast<T*>(Allocate(items.size_bytes()));
    std::uninitialized_copy(items.begin(), items.end(), kept);
    return {kept, items.size()};
  }

  template <typename T>
  T* New() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocate(sizeof(T))) T();
  }

 private:
  struct Block {
    Block* previous;
  };

  char* AddBlock(size_t size);

  Block* last_ = nullptr;
  char* next_ = nullptr;
  size_t left_ = 0;
  size_t block_size_ = 1000;  // Small at first: each page that a hook touches is a fault.
};

}  // namespace hookgate

#endif  // HOOKGATE_BASE_ARENA_H_
