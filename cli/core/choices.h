#ifndef HOOKGATE_CLI_CORE_CHOICES_H_
#define HOOKGATE_CLI_CORE_CHOICES_H_

#include <algorithm>
#include <span>
#include <string_view>

namespace hookgate {

// `names` has the name of each enumerator in order, and `name` is among them.
template <typename Enum>
Enum EnumNamed(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_CHOICES_H_
