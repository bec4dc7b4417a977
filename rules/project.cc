#include "rules/project.h"

#include "base/path.h"

namespace hookgate {

const Anchors& Project::anchors() const {
  if (!anchors_)
    anchors_ = Anchors{location_.home(), root_.empty() ? location_.Roots() : std::vector{root_}};
  return *anchors_;
}

std::vector<std::string> Project::Spellings(std::string path, bool may_be_tree) const {
  return SpellingsOf(std::move(path), may_be_tree, anchors());
}

bool Project::SpellsAs(const Project& other) const {
  return this == &other || anchors().project_roots == other.anchors().project_roots;
}

std::string_view Project::RootAbove(std::string_view path) const {
  const std::vector<std::string_view>& roots = anchors().project_roots;
  const std::string_view root = roots.empty()                  ? "/"
                                : location_.launch_is_stated() ? roots.front()
                                                               : roots.back();
  return PathWithin(root, path) && !PathWithin(root, location_.home()) ? root : "";
}

const Places& Project::places() const {
  if (places_) return *places_;
  const std::vector<std::string_view>& roots = anchors().project_roots;
  // Where the first root is surely the project, a scratch folder that the call is made in is not.
  if (location_.launch_is_stated() && roots.size() == 2) {
    const Places& of_first =
        places_.emplace(Anchors{location_.home(), {roots[0]}}, location_.disk());
    if (of_first.OfRepositoryAt({roots[1]}) == Place::kDisposable) return of_first;
  }
  return places_.emplace(anchors(), location_.disk());
}

}  // namespace hookgate
