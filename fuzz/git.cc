#include "base/path.h"
#include "base/text.h"
#include "fuzz/targets.h"
#include "rules/git/helpers.h"
#include "rules/git/index.h"

namespace hookgate {
namespace {

// A repository whose index, table of refs and configuration all hold the same bytes.
class RepositoryOfBytes final : public Disk {
 public:
  explicit RepositoryOfBytes(std::string_view bytes) : bytes_(bytes) {}

  Entry Look(std::string_view path) const override {
    return path.starts_with("/app/.git") ? Entry::kFile : Entry::kMissing;
  }

  std::optional<std::string> Read(std::string_view path, size_t /*limit*/) const override {
    if (BaseName(path) == "HEAD") return "ref: refs/heads/.invalid\n";
    if (BaseName(path) == "tables.list") return "table\n";
    if (IsOneOf(BaseName(path), "index table config")) return std::string(bytes_);
    return {};
  }

 private:
  std::string_view bytes_;
};

}  // namespace

void FuzzGitFiles(std::string_view bytes) {
  const RepositoryOfBytes disk(bytes);
  const git::Repository repository = git::OpenRepository("/app", "/app/.git", disk);
  Require(!ReadBranch(repository, disk) || bytes.starts_with("REFT"), "only a table has a branch");
  Require(!ReadSubmodules(repository, {}, disk) || bytes.starts_with("DIRC"),
          "only an index has submodules");

  // An empty line ends a value that a backslash has continued.
  const std::string with_helper = Concat({bytes, "\n\n[core]\nfsmonitor = x\n"});
  Require(!CheckRunsNoHelper(repository, {}, {"/home/user"}, RepositoryOfBytes(with_helper)),
          "no text hides a setting after it");
}

}  // namespace hookgate
