#ifndef HOOKGATE_CLI_SESSIONS_REWIND_ITEM_H_
#define HOOKGATE_CLI_SESSIONS_REWIND_ITEM_H_

#include <cstdint>
#include <string>

#include "base/enums.h"

namespace hookgate {

// One line of a rewind's report.
struct RewindItem {
  enum class Action : uint8_t {
    kRestore,
    kRemove,
    kMerge,
    kStays,  // Rightly so.
    // The rest fail the rewind.
    kConflict,
    kNotSaved,
    kBlocked,
  };

  Action action;
  std::string path;  // Of the file, or of the git folder.
  bool is_folder = false;
  std::string part{};    // Of a repository, such as "branch main".
  std::string detail{};  // How it changes, or why it does not.

  bool changes() const {
    return IsAnyOf(action, Action::kRestore, Action::kRemove, Action::kMerge);
  }
  bool fails() const { return !changes() && action != Action::kStays; }

  void Leave(Action how, std::string why) {
    action = how;
    detail = std::move(why);
  }
};

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_REWIND_ITEM_H_
