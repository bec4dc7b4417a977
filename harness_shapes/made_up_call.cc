#include "harness_shapes/made_up_call.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/read_call.h"

namespace hookgate {
namespace {

std::string PatchThatAdds(std::string_view content, std::string_view path) {
  return Concat({"*** Begin Patch\n*** Update File: ", path, content.empty() ? "" : "\n+",
                 ReplaceAll(content, "\n", "\n+"), "\n*** End Patch"});
}

}  // namespace

std::optional<ToolCall> MakeUpCall(const Shape& shape, Kind kind, std::string_view subject,
                                   std::string_view directory, Arena& arena,
                                   std::string_view content) {
  for (Tool tool : shape.tools) {
    if (tool.kind != kind) continue;
    const bool is_patch = tool.subject == Tool::Subject::kPatch;
    Json* first =
        NewJsonString(TakeUntil(tool.arguments, ' '),
                      is_patch ? PatchThatAdds(content, subject) : std::string(subject), arena);
    if (!is_patch && !content.empty()) first->next = NewJsonString("content", content, arena);
    Json* input = arena.New<Json>();
    *input = {.type = Json::Type::kObject, .token = "{", .first = first};
    return BuildCall(shape, TakeUntil(tool.names, ' '), input, arena.Keep(directory), arena);
  }
  return {};
}

}  // namespace hookgate
