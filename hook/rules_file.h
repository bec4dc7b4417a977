// From a rules file to its image, by way of the cache.
#ifndef HOOKGATE_HOOK_RULES_FILE_H_
#define HOOKGATE_HOOK_RULES_FILE_H_

#include <functional>
#include <optional>
#include <string>

#include "hook/cache.h"
#include "rules/image/image.h"
#include "rules/load.h"

namespace hookgate {

struct RulesFile {
  std::string path{};  // Empty for the default packs alone.
  ImpliedPacks implied = ImpliedPacks::kNone;
  std::optional<FileInfo> info{};  // If the caller has just asked for it.
};

// For an empty path, the empty ruleset. The error does not name the file.
Result<std::string> ReadRulesText(const RulesFile& file);

// Reads its lock and its mirrors.
ReadBeside BesideOf(const RulesFile& file);

struct ImageUse {
  Status cached{};  // Whether a new image could be kept.
  Time settled{};   // From then on, a use leaves the cache fully warm.
};

// Calls `use` with the image of the file's present text. If that turns out to be damaged, calls it
// again with a new one. The image lasts only for that call. The error does not name the file.
Result<ImageUse> UseImage(const RulesFile& file, Cache& cache,
                          const std::function<void(Image&)>& use);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_RULES_FILE_H_
