#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include "base/json_writer.h"
#include "base/text.h"
#include "drivers/registry.h"
#include "drivers/sessions.h"

namespace hookgate {
namespace {

// The command at `path` is a line, or a list of words.
std::string ShellInput(const OutputRecord& holder, std::string_view path) {
  std::string line(holder.Text(path));
  const std::vector<OutputRecord> words = holder.Items(path);
  for (const OutputRecord& word : words)
    absl::StrAppend(&line, line.empty() ? "" : " ", ShellWord(word.json.Text(word.arena)));
  if (words.size() == 3 && IsOneOf(words[1].json.token, "-c -lc"))
    line = words[2].json.Text(holder.arena);
  return absl::StrCat(R"({"command":)", JsonString(line), "}");
}

bool ReadSaved(const OutputRecord& record, SavedSession& session) {
  if (record.json.Find("payload") == nullptr) return false;
  if (IsOneOf(record.Text("type"), "session_meta turn_context"))
    session.MoveTo(record.Text("payload.cwd"));
  const std::string_view type = record.Text("payload.type");
  const std::string_view name = record.Text("payload.name");
  const auto add = [&](std::string_view tool, std::string input,
                       std::string_view id = "payload.call_id") {
    session.calls.push_back(
        {record.Text(id), tool, std::move(input), std::string(record.Text("timestamp"))});
  };
  const auto run_in = [&](std::string_view directory) {
    session.calls.back().directory = absl::StripPrefix(directory, "file://");
  };
  if (type == "function_call") {
    const std::string_view text = record.Text("payload.arguments");
    const Json* arguments = ParseEventJson(Pad(text, record.arena), record.arena).Or(nullptr);
    if (arguments != nullptr && IsOneOf(name, "exec_command shell shell_command container.exec")) {
      add("Bash",
          ShellInput({*arguments, record.arena, 0}, name == "exec_command" ? "cmd" : "command"));
      run_in(arguments->TextOf("workdir", record.arena));
    } else {
      add(name, arguments == nullptr ? "" : std::string(text));
    }
  } else if (type == "custom_tool_call") {
    add(name, absl::StrCat(R"({"command":)", JsonString(record.Text("payload.input")), "}"));
  } else if (type == "local_shell_call") {
    add("Bash", ShellInput(record, "payload.action.command"));
    run_in(record.Text("payload.action.working_directory"));
  } else if (type == "item_completed" && record.Text("payload.item.type") == "CommandExecution") {
    // In code mode, only this shows a command.
    add("Bash", ShellInput(record, "payload.item.command"), "payload.item.id");
    run_in(record.Text("payload.item.cwd"));
  }
  return true;
}

}  // namespace

const Sessions kCodexSessions = {
    .places = "sessions archived_sessions",
    .repeats_calls = true,
    .read = ReadSaved,
};

}  // namespace hookgate
