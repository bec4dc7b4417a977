#include "harness_shapes/read_call.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/patch.h"

namespace hookgate {
namespace {

// The first non-empty string among the members `names`.
std::string_view FirstText(const Json& object, std::string_view names, Arena& arena) {
  std::string_view text;
  while (text.empty() && !names.empty()) text = object.TextOf(TakeUntil(names, ' '), arena);
  return text;
}

// Any harness's name for the event will do, as will its tool names below: a hook that was given
// the wrong id should judge the call, not take it for a session event.
bool IsCallEvent(std::string_view name) {
  const auto shapes = AllShapes();
  return name.empty() || std::any_of(shapes.begin(), shapes.end(), [&](const Shape* shape) {
           return IsOneOf(name, shape->call_events);
         });
}

const Tool* FindAnyTool(std::string_view name) {
  for (const Shape* shape : AllShapes()) {
    if (const Tool* tool = FindOwnTool(*shape, name)) return tool;
  }
  return nullptr;
}

// Sets `call.input`. Returns the arguments instead if they are bare text, as a patch can be.
std::string_view ReadInput(const Json* input, ToolCall& call, Arena& arena) {
  const std::string_view bare = input != nullptr && input->is_string() ? input->Text(arena) : "";
  if (Trim(bare).starts_with('{')) input = ParseEventJson(Pad(bare, arena), arena).Or(input);
  if (input == nullptr || !input->is_object()) return bare;
  call.input = input;
  return "";
}

// Gemini's fetch tool takes a prompt with URLs in it; the others take one URL.
void AddUrls(std::string_view text, std::vector<std::string_view>& urls) {
  if (text.find_first_of(" \n") == kNotFound) return urls.push_back(text);
  for (size_t at = text.find("http"); at != kNotFound; at = text.find("http")) {
    text.remove_prefix(at);
    const bool is_url = text.starts_with("http://") || text.starts_with("https://");
    const std::string_view url = text.substr(0, is_url ? text.find_first_of(" \t\r\n\"'<>") : 4);
    if (is_url) urls.push_back(url.substr(0, url.find_last_not_of(".,;:!?)") + 1));
    text.remove_prefix(url.size());
  }
}

void AddSubject(Tool::Subject subject, std::string_view text, ToolCall& call) {
  if (text.empty()) return;
  switch (subject) {
    case Tool::Subject::kCommand:
    case Tool::Subject::kKeys:
      call.command = text;
      break;
    case Tool::Subject::kPath:
      call.paths.push_back(text);
      break;
    case Tool::Subject::kUrl:
      AddUrls(text, call.urls);
      break;
    case Tool::Subject::kPatch:
      call.patch = text;
      AddPatchPaths(text, call.paths, call.deleted_paths);
      break;
  }
}

void ReadTool(const Tool& tool, std::string_view bare_input, ToolCall& call, Arena& arena) {
  call.kind = tool.kind;
  if (tool.kind == Kind::kWrite) AddSubject(Tool::Subject::kPatch, bare_input, call);
  bool has_text = false;
  for (std::string_view names = tool.arguments; call.input != nullptr && !names.empty();) {
    const Json* argument = call.input->Find(TakeUntil(names, ' '));
    if (argument == nullptr) continue;
    if (tool.subject == Tool::Subject::kPath && argument->is_string())
      call.path_argument = argument->key;
    has_text = has_text || argument->is_string();
    AddSubject(tool.subject, argument->Text(arena), call);
    for (const Json& item : *argument) AddSubject(tool.subject, item.Text(arena), call);
  }
  if (call.input != nullptr) {
    call.tool_directory = FirstText(*call.input, tool.directory, arena);
    call.filter = FirstText(*call.input, tool.filter, arena);
    if (tool.may_view && call.input->TextOf("command", arena) == "view") call.kind = Kind::kRead;
    if (tool.subject == Tool::Subject::kPath && call.paths.empty()) {
      // A harness that takes up another's spelling must not switch path rules off.
      AddSubject(tool.subject, FirstText(*call.input, "file_path filePath path", arena), call);
    }
  }
  if (tool.deletes) call.deleted_paths = call.paths;
  call.is_powershell = tool.is_powershell;
  if (tool.subject == Tool::Subject::kKeys) {
    call.command = arena.Keep(ReplaceAll(call.command, "{enter}", "\n"));  // As Copilot spells it.
    call.is_typed = true;
    call.can.rewrite = call.can.rewrite_unapproved = false;
  } else if (tool.kind == Kind::kShell && !has_text) {
    call.flaw = Concat({"a call of the shell tool `", call.tool, "` without a command string"});
  }
}

// Fills in what follows from `call.tool` and its arguments.
void ReadToolUse(std::string_view bare_input, ToolCall& call, Arena& arena) {
  if (call.tool.empty()) call.flaw = "missing the name of its tool";
  const Tool* tool = FindOwnTool(*call.shape, call.tool);
  if (tool == nullptr) tool = FindAnyTool(call.tool);
  if (tool != nullptr) {
    ReadTool(*tool, bare_input, call, arena);
  } else if (call.tool.starts_with("mcp_") || Contains(call.tool, call.shape->mcp_marker)) {
    call.kind = Kind::kMcp;
  }
  if (!bare_input.empty()) call.can.rewrite = call.can.rewrite_unapproved = false;
  // Several harnesses trim a path.
  for (const std::string_view path : call.paths) {
    if (Trim(path) != path) call.changed_paths.push_back(Trim(path));
  }
  if (call.shape->refine != nullptr) call.shape->refine(call, arena);
}

// As a guest, a harness uses its host's names. A subagent's turn lies within its parent's.
[[gnu::noinline]] TurnEvent TurnEventOf(const Json& event, std::string_view name) {
  // Qwen Code announces each tool's result as an empty prompt.
  const Json* prompt = event.Find("prompt");
  if (event.Find("agent_id") != nullptr || (prompt != nullptr && prompt->token.empty()))
    return TurnEvent::kNone;
  for (const Shape* shape : AllShapes()) {
    if (name == shape->turn_start_event) return TurnEvent::kStart;
    if (name == shape->turn_end_event) return TurnEvent::kEnd;
  }
  return TurnEvent::kNone;
}

void ReadObject(ToolCall& call, Arena& arena) {
  const Json& event = *call.event;
  for (const Shape* guest : call.shape->guests) {
    if (!guest->sent(event)) continue;
    call.shape = guest;
    call.can = guest->can;
    break;
  }
  const std::string_view name = FirstText(event, "hook_event_name event", arena);
  call.is_call = IsCallEvent(name);
  call.is_result = !call.is_call && IsOneOf(name, call.shape->result_events);
  call.is_prompt = !call.is_call && name == call.shape->prompt_event;
  if (!call.is_call && !call.is_result && !call.is_prompt) {
    call.turn = TurnEventOf(event, name);
    return;
  }
  call.event_directory = FirstText(event, "cwd working_dir", arena);
  call.tool = FirstText(event, "tool_name toolName tool", arena);
  std::string_view bare_input = ReadInput(event.Find("tool_input"), call, arena);
  if (const Json* other = event.Find("toolArgs"); other != nullptr && call.input == nullptr)
    bare_input = ReadInput(other, call, arena);
  ReadToolUse(bare_input, call, arena);
}

}  // namespace

ToolCall ReadCall(const Shape& shape, PaddedText event, Arena& arena) {
  ToolCall call;
  call.shape = &shape;
  call.can = shape.can;
  call.event_text = SkipByteOrderMarks(event.text);
  const Result<const Json*> json = ParseEventJson(event, arena);
  if (!json) {
    call.flaw = json.error().message;
    return call;
  }
  call.event = *json;
  if (call.event->is_object()) {
    ReadObject(call, arena);
  } else {
    call.flaw = "not a JSON object";
  }
  return call;
}

ToolCall BuildCall(const Shape& shape, std::string_view tool, const Json* input,
                   std::string_view directory, Arena& arena) {
  static constexpr Json kNoEvent = {Json::Type::kObject, "", "{"};
  ToolCall call{.shape = &shape,
                .can = shape.can,
                .event = &kNoEvent,
                .has_event = false,
                .tool = tool,
                .event_directory = directory};
  ReadToolUse(ReadInput(input, call, arena), call, arena);
  return call;
}

std::string_view EventTextOf(const ToolCall& call, Arena& arena) {
  if (call.has_event) return call.event_text;
  std::string text = Concat({R"({"cwd":)", JsonString(call.event_directory), R"(,"tool_name":)",
                             JsonString(call.tool), R"(,"tool_input":)"});
  call.input != nullptr ? AppendJson(text, *call.input, arena) : AppendJsonString(text, call.patch);
  return arena.Keep(text + "}");
}

std::string SummaryOf(const ToolCall& call) {
  std::string summary(call.kind == Kind::kShell ? call.command
                      : call.tool.empty()       ? call.event_text
                                                : call.tool);
  for (const std::vector<std::string_view>* subjects : {&call.paths, &call.urls}) {
    for (const std::string_view subject : *subjects) Append(summary, {" ", subject});
  }
  return summary;
}

std::string_view ConversationOf(const ToolCall& call, Arena& arena) {
  return call.event == nullptr
             ? ""
             : FirstText(*call.event, "parentAgentId conversation_id session_id sessionId", arena);
}

const Tool* FindOwnTool(const Shape& shape, std::string_view name) {
  for (const Tool& tool : shape.tools) {
    for (std::string_view names = tool.names; !names.empty();) {
      if (EqualsIgnoringCase(TakeUntil(names, ' '), name)) return &tool;
    }
  }
  return nullptr;
}

}  // namespace hookgate
