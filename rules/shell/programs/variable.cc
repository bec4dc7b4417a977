#include "rules/shell/programs/variable.h"

namespace hookgate::shell {

namespace {

constexpr int kFarthest = 512;

}  // namespace

const Variable* FindVariable(const Variable* newest, std::string_view name) {
  bool is_inherited = false;
  for (int i = 0; i < kFarthest && newest != nullptr && !newest->name.empty();
       ++i, newest = newest->earlier) {
    is_inherited = is_inherited || newest->name == kNewShell;
    if (newest->name != name) continue;
    return is_inherited && newest->is_known && !newest->is_exported ? nullptr : newest;
  }
  return nullptr;
}

bool IsOutOfReach(const Variable* newest, std::string_view name) {
  for (int i = 0; newest != nullptr && newest->name != name; ++i, newest = newest->earlier) {
    if (i == kFarthest || newest->name.empty()) return true;
  }
  return false;
}

}  // namespace hookgate::shell
