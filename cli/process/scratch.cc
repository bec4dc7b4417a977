#include "cli/process/scratch.h"

#include <unistd.h>
#include <cstdlib>
#include <fstream>

namespace hookgate {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string name = fs::canonical(fs::temp_directory_path()) / "hookgate-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) ThrowSystemError("cannot make " + name);
  root_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string Scratch::MakeFolder(std::string_view name) const {
  fs::create_directories(root_ / name);
  return root_ / name;
}

std::string Scratch::Write(std::string_view name, std::string_view content) const {
  WriteFile(root_ / name, content);
  return root_ / name;
}

void WriteFile(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path) << content << std::flush))
    ThrowSystemError("cannot write " + path.string());
}

void ThrowSystemError(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace hookgate
