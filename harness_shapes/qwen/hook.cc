#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/dialects.h"
#include "harness_shapes/registry.h"
#include "harness_shapes/results.h"

namespace hookgate {
namespace {

using enum Tool::Subject;

constexpr Tool kTools[] = {
    {"run_shell_command monitor", Kind::kShell, kCommand, "command", "directory"},
    {"read_file", Kind::kRead, kPath, "file_path"},
    {"write_file edit", Kind::kWrite, kPath, "file_path"},
    {"notebook_edit", Kind::kWrite, kPath, "notebook_path"},
    {"grep_search", Kind::kRead, kPath, "path"},
    {"glob", Kind::kOther, kPath, "path"},
    {"web_fetch", Kind::kFetch, kUrl, "url"},
};

// Despite these words, the turn goes on.
std::string RenderResult(const ToolCall& /*call*/, std::string_view text) {
  return Concat(
      {R"({"continue":false,"stopReason":)", JsonString(text.empty() ? "(no output)" : text), "}"});
}

}  // namespace

constexpr Shape kQwen = {
    .id = "qwen",
    .can = {.ask = true,
            .replace = true},  // It accepts `updatedInput`, then runs the original command.
    .launch_variable = "QWEN_PROJECT_DIR",
    .tools = kTools,
    .mcp_marker = "mcp__",
    .call_events = "PreToolUse",
    .result_events = "PostToolUse PostToolUseFailure",
    .render = RenderNested,
    .read_result = ReadLabelledResult,
    .render_result = RenderResult,
};

}  // namespace hookgate
