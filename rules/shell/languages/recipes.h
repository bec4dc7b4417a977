// The shell text that `make` and `just` would run: that of the targets which a command asks for,
// and of what those need. What only the tool could work out is unknown in it.
#ifndef HOOKGATE_RULES_SHELL_LANGUAGES_RECIPES_H_
#define HOOKGATE_RULES_SHELL_LANGUAGES_RECIPES_H_

#include <cstddef>
#include <string>
#include <vector>

#include "base/disk.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

inline constexpr size_t kLargestRecipeFile = size_t{256} << 10;
inline constexpr size_t kMostRecipes = 64;

// It runs in a shell of its own.
struct RecipeLine {
  std::string text;
  std::string directory;
  bool is_sure = true;
};

struct Recipes {
  std::string file{};
  std::vector<RecipeLine> lines{};
};

Recipes ReadMakefile(const Command& make, const Disk& disk);
Recipes ReadJustfile(const Command& just, const Disk& disk);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_LANGUAGES_RECIPES_H_
