#include "os/memory.h"

#include <sys/mman.h>

#include "os/posix.h"

namespace hookgate {

char* ReserveMemory(size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
}

void ReleaseMemory(char* memory, size_t size) { munmap(memory, size); }

Result<std::string_view> MapFile(const File& file, size_t size) {
  const void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.handle(), 0);
  if (memory == MAP_FAILED) return SystemError();
  return std::string_view(static_cast<const char*>(memory), size);
}

void UnmapFile(std::string_view bytes) { munmap(const_cast<char*>(bytes.data()), bytes.size()); }

}  // namespace hookgate
