// How the disk differs from a checkpoint.

#ifndef HOOKGATE_CLI_UNDO_COMPARISON_H_
#define HOOKGATE_CLI_UNDO_COMPARISON_H_

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/store/reader.h"

namespace hookgate {

struct Difference {
  enum class State : uint8_t { kSame, kMissing, kChanged, kBlocked };

  const SavedItem* item;
  std::string path;  // Where it is to go.
  State state = State::kSame;
  std::string obstacle{};
  std::string diff{};  // From the present text to the saved one.
};

// Sets the state of each. A folder comes before what is in it.
void Compare(const Store& store, std::vector<Difference>& differences);

// Whether the content of the file at this path must not be shown.
using SecretTest = std::function<bool(const std::string& path)>;

// For the short texts that have changed. What looks like a secret in any of them is masked.
void AddDiffs(const Store& store, const SecretTest& is_secret,
              std::vector<Difference>& differences);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_COMPARISON_H_
