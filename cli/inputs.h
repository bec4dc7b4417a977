// The files that flags name.
#ifndef HOOKGATE_CLI_INPUTS_H_
#define HOOKGATE_CLI_INPUTS_H_

#include <functional>
#include <optional>
#include <string>
#include "rules/fields.h"

namespace hookgate {

// A text that a flag names: a file, or for `-` stdin. A byte-order mark is dropped.
Result<std::string> ReadTextOrStdin(const std::string& path);

std::string AbsoluteOrEmpty(std::string_view path);

// Has `load` read a JSON file. The error calls the file an invalid `noun`.
std::optional<Error> ReadFields(
    const std::string& path, std::string_view noun,
    const std::function<void(const Field& file, FieldReader& reader)>& load);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_INPUTS_H_
