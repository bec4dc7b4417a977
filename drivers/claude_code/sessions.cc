#include "drivers/sessions.h"
#include "base/text.h"
#include "drivers/driver_parts.h"
#include "drivers/registry.h"

namespace hookgate {
namespace {

bool ReadSaved(const OutputRecord& record, SavedSession& session) {
  if (IsOneOf(record.Text("type"), "summary queue-operation file-history-snapshot")) return true;
  if (record.Text("type") == "progress") {
    // It may hold a whole record of a subagent.
    session.MoveTo(record.Text("cwd"));
    if (const Json* inner = Lookup(&record.json, "data.message"))
      ReadToolUses({*inner, record.arena, 0}, session);
    for (SavedCall& call : session.calls) {
      if (call.time.empty()) call.time = record.Text("timestamp");
    }
    return true;
  }
  if (record.Text("type").empty() || Lookup(&record.json, "message.content") == nullptr)
    return false;
  session.MoveTo(record.Text("cwd"));
  ReadToolUses(record, session);
  return true;
}

}  // namespace

const Sessions kClaudeCodeSessions = {
    .places = "projects",
    .read = ReadSaved,
};

}  // namespace hookgate
