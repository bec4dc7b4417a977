#ifndef HOOKGATE_CLI_PROCESS_SCRATCH_H_
#define HOOKGATE_CLI_PROCESS_SCRATCH_H_

#include <filesystem>
#include <string>
#include <string_view>

namespace hookgate {

// A new private folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string Path(std::string_view name) const { return root_ / name; }

  // Both return the path, and make the folders above it.
  std::string MakeFolder(std::string_view name) const;
  std::string Write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path root_;
};

// For files of hookgate's own making. It makes the folders above, and throws on failure.
void WriteFile(const std::filesystem::path& path, std::string_view content);

// Throws `what` with the text of errno.
[[noreturn]] void ThrowSystemError(const std::string& what);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_PROCESS_SCRATCH_H_
