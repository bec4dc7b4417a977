#include "rules/spellings.h"

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

std::vector<std::string> SpellingsOf(std::string path, bool tree, const Anchors& anchors) {
  std::vector<std::string> spellings;
  spellings.reserve((anchors.project_roots.size() + 3) * (tree ? 2 : 1));
  spellings.push_back(std::move(path));
  const auto add = [&](std::string_view anchor, std::string_view directory) {
    const auto rest = PathWithin(directory, spellings[0]);
    if (rest) spellings.push_back(Concat({anchor, *rest}));
  };
  for (const std::string_view root : anchors.project_roots) add(".", root);
  if (spellings.size() == 1) add("..", "/");
  add("~", anchors.home);
  for (size_t i = 0, count = spellings.size(); tree && i < count; ++i) {
    spellings.push_back(Concat({spellings[i], "/"}));
  }
  return spellings;
}

}  // namespace hookgate
