// An image must not depend on where the project or the home directory is. So a rule's path keeps
// its anchor, and the path of a call is respelled in each way that applies to it:
//
//   /home/ann/app/a.c   absolute
//   ~/app/a.c           within the home directory
//   ./a.c               within the project
//   ../etc/hosts        outside the project: `..`, then the absolute path
#ifndef HOOKGATE_RULES_SPELLINGS_H_
#define HOOKGATE_RULES_SPELLINGS_H_

#include <string>
#include <string_view>
#include <vector>

namespace hookgate {

// All are absolute and normal.
struct Anchors {
  std::string_view home;
  std::vector<std::string_view> project_roots{};
};

// The absolute `path` comes first. For what may be a whole tree, each spelling is given with a
// trailing slash too, so that `migrations/**` covers `rm -r migrations`.
std::vector<std::string> SpellingsOf(std::string path, bool tree, const Anchors& anchors);

inline bool IsOutsideSpelling(std::string_view spelling) { return spelling.starts_with(".."); }

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SPELLINGS_H_
