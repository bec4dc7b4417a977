// Where a call is made, and the folders above that.
#ifndef HOOKGATE_HOOK_PLACES_H_
#define HOOKGATE_HOOK_PLACES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "harness_shapes/tool_call.h"

namespace hookgate {

inline constexpr std::string_view kProjectFolder = ".hookgate";

// $VARIABLE/hookgate, else $HOME/FALLBACK/hookgate, else empty. A relative value is not used.
std::string UserFolder(const char* variable, std::string_view fallback);

// Every directory here is absolute and normal.
class Places {
 public:
  Places(const ToolCall& call, Arena& arena);

  std::string_view home() const { return home_; }
  std::string_view tool_directory() const { return tool_directory_; }

  // Each directory that holds a `.hookgate`, at or above the call's or the launch directory.
  const std::vector<std::string_view>& Projects();

  // What paths are anchored at in rules that belong to no project. There are two if the call is
  // made in another project than the harness was started in.
  std::vector<std::string_view> Roots();

 private:
  std::string_view Launch();
  std::optional<std::string_view> RootAbove(std::string_view directory);

  Arena& arena_;
  std::string_view home_;
  std::string_view launch_;
  bool launch_is_stated_;  // Else it is the hook's own directory.
  std::string_view event_directory_;
  std::string_view tool_directory_;
  std::optional<std::vector<std::string_view>> projects_;
};

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_PLACES_H_
