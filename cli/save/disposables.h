// Which folders are not worth saving. docs/undo.md has the definition.
#ifndef HOOKGATE_CLI_SAVE_DISPOSABLES_H_
#define HOOKGATE_CLI_SAVE_DISPOSABLES_H_

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/environment.h"
#include "cli/store/libgit.h"
#include "rules/git/repository.h"
#include "rules/places.h"

namespace hookgate {

// A folder with such a file says of itself that it can be made again.
inline constexpr const char* kDisposableMarks[] = {"CACHEDIR.TAG", "pyvenv.cfg"};

// Empty if libgit2 cannot open it.
LibgitRepository OpenWithLibgit(const git::Repository& repository);

// All paths are real ones. Each repository is read at most once.
class Disposables {
 public:
  explicit Disposables(const Environment& environment);

  // Neither this folder nor its place makes what is in it disposable.
  void AddProject(const std::string& root);

  // By where it is, and not by any name.
  Place PlaceOf(std::string_view path) const;
  const std::string& home() const { return home_; }

  // Of this folder itself.
  bool IsDisposable(const std::string& folder);

  // Of a file or a folder, also by the folders above it.
  bool Covers(const std::string& path);

  bool IsIgnored(const std::string& folder);

 private:
  struct Checkout {
    git::Repository files;
    std::optional<LibgitRepository> library{};
    bool is_index_read = false;
    std::optional<std::vector<std::string>> tracked{};  // Nothing if that cannot be told.
  };

  // Null outside any.
  Checkout* CheckoutAbove(std::string_view folder);
  // Nothing if that cannot be told.
  std::optional<bool> HasTracked(const std::string& folder);
  bool CoversFolder(const std::string& folder);

  const Environment& environment_;
  std::string home_;
  std::deque<std::string> projects_;
  std::optional<Places> places_;
  std::map<std::string, Checkout, std::less<>> checkouts_;
  absl::flat_hash_map<std::string, bool> covered_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_DISPOSABLES_H_
