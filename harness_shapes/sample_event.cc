#include "harness_shapes/sample_event.h"

#include "base/json_writer.h"
#include "base/text.h"

namespace hookgate {

std::optional<std::string> SampleEvent(const Shape& shape, Kind kind, std::string_view subject,
                                       std::string_view directory) {
  for (Tool tool : shape.tools) {
    if (tool.kind != kind) continue;
    const std::string value =
        tool.subject == Tool::Subject::kPatch
            ? Concat({"*** Begin Patch\n*** Update File: ", subject, "\n*** End Patch"})
            : std::string(subject);
    return Concat({R"({"cwd":)", JsonString(directory), R"(,"tool_name":")",
                   TakeUntil(tool.names, ' '), R"(","tool_input":{")",
                   TakeUntil(tool.arguments, ' '), R"(":)", JsonString(value), "}}"});
  }
  return {};
}

}  // namespace hookgate
