#ifndef HOOKGATE_CLI_UNDO_HERE_H_
#define HOOKGATE_CLI_UNDO_HERE_H_

#include <string>
#include <vector>

namespace hookgate {

// The project of the working directory.
class ProjectHere {
 public:
  ProjectHere();

  const std::string& root() const { return root_; }

  // Whether what was done in these projects was done here. A folder that is no project belongs to
  // whichever one a harness was started in above it.
  bool IsAmong(const std::vector<std::string>& projects) const;

 private:
  std::string root_;
  bool is_marked_;
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_HERE_H_
