// Memory straight from the system, in whole pages.
#ifndef HOOKGATE_OS_MEMORY_H_
#define HOOKGATE_OS_MEMORY_H_

#include <cstddef>
#include <string_view>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

// Zeroed, and a page costs nothing until it is touched. Null if there is none. It allocates
// nothing.
char* ReserveMemory(size_t size);
void ReleaseMemory(char* memory, size_t size);

// A hint that most of it will be touched.
void PreferHugePages(char* memory, size_t size);

// The first `size` bytes of a regular file, which are read as they are touched.
Result<std::string_view> MapFile(const File& file, size_t size);
void UnmapFile(std::string_view bytes);

}  // namespace hookgate

#endif  // HOOKGATE_OS_MEMORY_H_
