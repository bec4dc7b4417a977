#include "cli/core/inputs.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "base/text.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/streams.h"

namespace hookgate {
namespace {

Error InvalidFile(const std::string& path, std::string_view noun, const Error& cause) {
  return {absl::StrCat("invalid ", noun, " `", path, "`: ", cause.message)};
}

}  // namespace

Status RefuseUtf16(std::string_view text, std::string_view name) {
  if (!absl::StrContains(text, '\0')) return {};
  return Error{absl::StrCat(name, " holds NUL bytes, as UTF-16 does; save it as UTF-8")};
}

Result<std::string> ReadTextOrStdin(const std::string& path) {
  Result<std::string> text = path == "-" ? ReadUsersFile(StdinAsFile()) : ReadUsersFile(path);
  const std::string name = path == "-" ? "stdin" : path;
  if (!text) return Error{name + ": " + text.error().message};
  RETURN_IF_ERROR(RefuseUtf16(*text, name));
  return std::string(SkipByteOrderMarks(*text));
}

std::string AbsoluteOrEmpty(std::string_view path) {
  if (path.starts_with("~/") && !Variable("HOME").empty())
    return AbsolutePath(Variable("HOME"), path.substr(2));
  return path.empty() ? "" : AbsolutePath(WorkingDirectory(), path);
}

Result<Data> ReadData(const std::string& path, std::string_view noun) {
  const Result<std::string> text = ReadUsersFile(path);
  Result<Data> data = text ? ParseData(*text) : text.error();
  if (!data) return InvalidFile(path, noun, data.error());
  return data;
}

Status ReadFields(const std::string& path, std::string_view noun,
                  const std::function<void(const Field& file, FieldReader& reader)>& load) {
  const Result<std::string> text = ReadUsersFile(path);
  if (!text) return InvalidFile(path, noun, text.error());
  Arena arena;
  const PaddedText padded = Pad(*text, arena);
  const Result<const Json*> json = ParseStrictJson(padded, arena);
  if (!json) return InvalidFile(path, noun, json.error());
  FieldReader reader(padded.text, arena);
  load({*json}, reader);
  if (const auto& error = reader.error()) return InvalidFile(path, noun, *error);
  return {};
}

}  // namespace hookgate
