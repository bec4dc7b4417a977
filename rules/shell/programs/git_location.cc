#include "rules/shell/programs/git_location.h"

namespace hookgate::shell {
namespace {

const Word* GivenBy(const Command& command, std::string_view option, std::string_view name) {
  const Word* word =
      command.arguments.root->role == Role::kGit ? command.arguments.Last(option) : nullptr;
  const Variable* variable = FindVariable(command.variables, name);
  if (word != nullptr || variable == nullptr || variable->origin == Variable::Origin::kUnset)
    return word;
  const bool is_one_word =
      variable->is_known && variable->other == nullptr && variable->value.size() == 1;
  return is_one_word ? variable->value.data() : &kUnknownWord;
}

}  // namespace

GitLocation GitLocationOf(const Command& command) {
  return {GivenBy(command, "--git-dir", "GIT_DIR"),
          GivenBy(command, "--work-tree", "GIT_WORK_TREE"), GivenBy(command, "", "GIT_INDEX_FILE")};
}

}  // namespace hookgate::shell
