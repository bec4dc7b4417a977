#include "cli/history/named_session.h"

#include <absl/strings/str_cat.h>
#include <filesystem>
#include "base/digest.h"
#include "base/path.h"
#include "cli/core/inputs.h"
#include "cli/core/utc.h"
#include "cli/history/places.h"
#include "os/edit/edit.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/process/local_socket.h"

namespace hookgate {
namespace {

// A name that is too long for a socket's address is cut, and ends in part of its digest.
std::string SocketFor(const std::string& store, const std::string& name) {
  constexpr size_t kDigits = 8;
  std::string whole = absl::StrCat(store, "/control/", name, ".sock");
  const size_t excess = whole.size() - std::min(whole.size(), kLongestSocketPath);
  if (excess == 0 || name.size() <= kDigits) return whole;
  return absl::StrCat(store, "/control/",
                      name.substr(0, name.size() - std::min(name.size(), excess + kDigits)),
                      Sha256(name).substr(0, kDigits), ".sock");
}

}  // namespace

Result<NamedSession> OpenNamedSession(const std::string& store, const std::string& project,
                                      std::string_view name) {
  const Result<std::string> given = StoreFolder(store, "sessions");
  if (!given) return given.error();
  const std::string folder = AbsoluteOrEmpty(*given);
  const std::string slug = NameSlug(name);
  // Else all names in other scripts would be one session.
  if (slug == "session" && NameSlug(absl::StrCat(name, " a")) == "a")
    return Error{"a session's name needs a letter from a to z, or a digit"};
  NamedSession session{slug, project,
                       absl::StrCat(folder, "/", ProjectSlug(project), "/", slug, ".json"),
                       SocketFor(folder, slug)};
  if (!Exists(session.file)) return session;
  Result<Data> data = ReadData(session.file, "session");
  if (!data) return data.error();
  for (const auto& [key, field] : {std::pair("harness", &session.harness),
                                   {"token", &session.token},
                                   {"created", &session.created}}) {
    if (!data->is_object() || !(*data)[key].is_string())
      return Error{absl::StrCat("invalid session `", session.file, "`: it has no `", key,
                                "`; remove it to start anew")};
    *field = data->value(key, "");
  }
  return session;
}

Status SaveNamedSession(const NamedSession& session) {
  RETURN_IF_ERROR(MakePrivateFolders(std::string(ParentPath(session.file))));
  Result<Edit> edit = OpenEdit(session.file);
  if (!edit) return edit.error();
  const std::string now = UtcNow();
  edit->after = Dump({{"schema_version", "0.2"},
                      {"name", session.name},
                      {"project", session.project},
                      {"harness", session.harness},
                      {"token", session.token},
                      {"created", session.created.empty() ? now : session.created},
                      {"updated", now}},
                     2) +
                "\n";
  return ApplyEdits({&*edit, 1});
}

}  // namespace hookgate
