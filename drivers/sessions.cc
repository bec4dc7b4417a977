#include "drivers/sessions.h"

#include "base/path.h"
#include "os/file.h"

namespace hookgate {

const Sessions kNoSessions = {
    .read = [](const OutputRecord& /*record*/, SavedSession& /*session*/) { return false; }};

std::vector<std::string> PlacesOfSessions(const Driver& driver, const Machine& machine) {
  const Sessions& sessions = driver.sessions;
  const std::string folder = FirstFolderOf(
      sessions.folders.empty() ? driver.files.user_folders : sessions.folders, machine);
  std::vector<std::string> places;
  for (const std::string_view name : WordsIn(sessions.places)) {
    if (std::string path = AbsolutePath(folder, name); Exists(path))
      places.push_back(std::move(path));
  }
  return places;
}

void ReadToolUses(const OutputRecord& record, SavedSession& session) {
  for (const OutputRecord& block : record.Items("message.content")) {
    if (block.Text("type") == "tool_use")
      session.calls.push_back({block.Text("id"), block.Text("name"), block.JsonAt("input"),
                               std::string(record.Text("timestamp"))});
  }
}

}  // namespace hookgate
