#include "cli/inputs.h"

#include <unistd.h>
#include "base/path.h"
#include "base/text.h"
#include "hook/rules_file.h"

namespace hookgate {

Result<std::string> ReadTextOrStdin(const std::string& path) {
  Result<std::string> text =
      path == "-" ? ReadUsersFile(File(dup(STDIN_FILENO))) : ReadUsersFile(path);
  const std::string name = path == "-" ? "stdin" : path;
  if (!text) return Error{name + ": " + text.error().message};
  if (text->find('\0') != kNotFound)
    return Error{name + " holds NUL bytes, as UTF-16 does; save it as UTF-8"};
  return std::string(SkipByteOrderMarks(*text));
}

std::string AbsoluteOrEmpty(std::string_view path) {
  return path.empty() ? "" : AbsolutePath(WorkingDirectory(), path);
}

std::optional<Error> ReadFields(
    const std::string& path, std::string_view noun,
    const std::function<void(const Field& file, FieldReader& reader)>& load) {
  const auto invalid = [&](const Error& cause) {
    return Error{Concat({"invalid ", noun, " `", path, "`: ", cause.message})};
  };
  const Result<std::string> text = ReadUsersFile(path);
  if (!text) return invalid(text.error());
  Arena arena;
  const PaddedText padded = Pad(*text, arena);
  const Result<const Json*> json = ParseStrictJson(padded, arena);
  if (!json) return invalid(json.error());
  FieldReader reader(padded.text, arena);
  load({*json}, reader);
  if (const auto& error = reader.error()) return invalid(*error);
  return {};
}

}  // namespace hookgate
