#include "rules/shell/languages/step.h"

#include "base/text.h"

namespace hookgate::shell {

const Word* Reading::Enter(const Word* from, const Word& path) const {
  Word& entered = *arena.New<Word>() = path;
  if (from == nullptr || path.text.starts_with('/') || (!path.known && path.text.starts_with('$')))
    return &entered;
  entered = Below(*from, path.text, Breadth::kItself, arena);
  entered.known = entered.known && path.known;
  return &entered;
}

}  // namespace hookgate::shell
