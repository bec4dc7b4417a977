#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/registry.h"

namespace hookgate {
namespace {

using enum Tool::Subject;

constexpr Tool kTools[] = {
    {"shell developer__shell", Kind::kShell, kCommand, "command"},
    {"write edit developer__write developer__edit developer__text_editor", Kind::kWrite, kPath,
     "path"},
    {"read_image", Kind::kRead, kPath, "source"},
    {"tree", Kind::kOther, kPath, "path"},
};

void Refine(ToolCall& call, Arena& arena) {
  if (call.tool == "developer__text_editor" && call.input != nullptr &&
      call.input->TextOf("command", arena) == "view") {
    call.kind = Kind::kRead;
  }
}

// The word must be `block`: Goose lets a call through on `deny`.
std::string Render(const Verdict& verdict) {
  return Concat({R"({"decision":"block","reason":)", JsonString(verdict.reason), "}"});
}

}  // namespace

constexpr Shape kGoose = {
    .id = "goose",
    .can = {},
    .tools = kTools,
    .mcp_marker = "__",
    .call_events = "PreToolUse",
    .refine = Refine,
    .render = Render,
};

}  // namespace hookgate
