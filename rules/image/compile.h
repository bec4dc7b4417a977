#ifndef HOOKGATE_RULES_IMAGE_COMPILE_H_
#define HOOKGATE_RULES_IMAGE_COMPILE_H_

#include <string>

#include "base/result.h"
#include "rules/ruleset.h"

namespace hookgate {

struct CompiledImage {
  std::string bytes;  // As rules/image/format.h describes.
  size_t tables = 0;
  size_t patterns_without_table = 0;
};

// Fails only for a regex that is too large for RE2 itself.
Result<CompiledImage> CompileImage(const Ruleset& ruleset);

// "rule 3", "rule `git.reset-hard`" or "the default", for messages.
std::string DescribeRule(int32_t index, std::string_view id);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_IMAGE_COMPILE_H_
