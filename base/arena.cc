#include "base/arena.h"

#include <algorithm>
#include <utility>

namespace hookgate {

Arena::~Arena() {
  while (last_ != nullptr) operator delete(std::exchange(last_, last_->previous));
}

char* Arena::AddBlock(size_t size) {
  last_ = new (operator new(sizeof(Block) + size)) Block{last_};
  return reinterpret_cast<char*>(last_ + 1);
}

char* Arena::Allocate(size_t size) {
  constexpr size_t kLargestBlock = size_t{1} << 20;
  size = (size + alignof(Block) - 1) & ~(alignof(Block) - 1);
  if (size > left_) {
    if (size > block_size_ / 2) return AddBlock(size);
    next_ = AddBlock(block_size_);
    left_ = block_size_;
    block_size_ = std::min(block_size_ * 2, kLargestBlock);
  }
  left_ -= size;
  return std::exchange(next_, next_ + size);
}

}  // namespace hookgate
