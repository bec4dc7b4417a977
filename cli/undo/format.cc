#include "cli/undo/format.h"

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "base/text.h"
#include "cli/core/libraries.h"
#include "cli/core/report.h"

namespace hookgate {
namespace {

// JSON holds no bytes that are not UTF-8, so paths and names have C's escapes.
std::string Unescaped(const Data& text) {
  std::string bytes;
  absl::CUnescape(text.get<std::string>(), &bytes);
  return bytes;
}

}  // namespace

uint32_t ModeOf(const FileInfo& info) {
  if (info.type == FileType::kRegular) return kFileMode | info.permissions;
  if (info.type == FileType::kFolder) return kFolderMode | info.permissions;
  return info.type == FileType::kLink ? kLinkMode | info.permissions : 0;
}

std::string MessageOf(const Summary& summary) {
  Data data = {{"time", summary.time},       {"harness", summary.harness},
               {"command", summary.command}, {"files", summary.files},
               {"projects", Data::array()},  {"repositories", Data::array()}};
  for (const std::string& project : summary.projects)
    data["projects"].push_back(absl::CEscape(project));
  for (const SavedRefs& saved : summary.repositories) {
    Data refs = Data::array();
    for (const SavedRef& ref : saved.refs)
      refs.push_back({{"name", absl::CEscape(ref.name)},
                      {"object", ref.object},
                      {"message", absl::CEscape(ref.message)}});
    data["repositories"].push_back({{"path", absl::CEscape(saved.repository)}, {"refs", refs}});
  }
  return Dump(data);
}

Result<Summary> ReadSummary(uint64_t id, std::string_view message) {
  Result<Summary> read = CatchLibraryErrors([&]() -> Result<Summary> {
    const Data data = Data::parse(message);
    Summary summary{id, data.at("time"), data.at("harness"), data.at("command"),
                    {}, data.at("files")};
    for (const Data& project : data.at("projects")) summary.projects.push_back(Unescaped(project));
    if (summary.projects.empty()) return Error{"it names no project"};
    for (const Data& repository : data.at("repositories")) {
      SavedRefs& saved =
          summary.repositories.emplace_back(SavedRefs{Unescaped(repository.at("path"))});
      for (const Data& ref : repository.at("refs"))
        saved.refs.push_back(
            {Unescaped(ref.at("name")), ref.at("object"), Unescaped(ref.at("message"))});
    }
    return summary;
  });
  return read ? read
              : Error{absl::StrCat("checkpoint ", id, " is damaged: ", read.error().message)};
}

std::string StoredPath(std::string_view folder, std::string_view path) {
  std::string stored(folder);
  for (const std::string_view name : absl::StrSplit(path, '/', absl::SkipEmpty())) {
    const bool is_marked = name.starts_with('%') || absl::StartsWithIgnoreCase(name, ".git") ||
                           absl::StartsWithIgnoreCase(name, "git~");
    absl::StrAppend(&stored, is_marked ? "/%" : "/", name);
  }
  return stored;
}

std::string RealPath(std::string_view stored) {
  return ReplaceAll(stored.substr(stored.find('/')), "/%", "/");
}

}  // namespace hookgate
