#include "os/file.h"

#include <algorithm>

#include "base/text.h"

namespace hookgate {

Result<std::string> ReadUpTo(const File& file, size_t limit) {
  std::string bytes;
  for (size_t size = 0; size <= limit;) {
    if (size == bytes.size()) bytes.resize(std::min(size * 4 + 1000, limit + 1));
    const Result<size_t> count = ReadSome(file, std::span(bytes).subspan(size));
    if (!count) return count.error();
    size += *count;
    if (*count > 0) continue;
    bytes.resize(size);
    break;
  }
  return bytes;
}

Result<std::string> ReadUpTo(const std::string& path, size_t limit) {
  const Result<File> file = OpenToRead(path);
  return file ? ReadUpTo(*file, limit) : file.error();
}

Error CannotReadFile(const Error& cause) { return {Concat({"cannot read it: ", cause.message})}; }

Result<std::string> ReadUsersFile(const File& file) {
  Result<std::string> text = ReadUpTo(file, kLargestUsersFile);
  if (!text) return CannotReadFile(text.error());
  if (text->size() > kLargestUsersFile) return Error{"it is larger than the limit of 16 MiB"};
  if (text->empty() && IsUnawaitedPipe(file))
    return Error{"it is a pipe, and nothing writes to it"};
  return text;
}

Result<std::string> ReadUsersFile(const std::string& path) {
  const Result<File> file = OpenToRead(path);
  return file ? ReadUsersFile(*file) : CannotReadFile(file.error());
}

Status AppendLines(const File& file, uint64_t size, std::string_view lines,
                   std::chrono::milliseconds patience) {
  const bool is_torn = size > 0 && ReadByteAt(file, size - 1).value_or('\n') != '\n';
  return is_torn ? WriteAll(file, Concat({"\n", lines}), patience)
                 : WriteAll(file, lines, patience);
}

}  // namespace hookgate
