#include "harness_shapes/dialects.h"
#include "harness_shapes/registry.h"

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

}  // namespace

constexpr Shape kQwen = {
    .id = "qwen",
    .can = {.ask = true},  // It accepts `updatedInput`, then runs the original command.
    .launch_variable = "QWEN_PROJECT_DIR",
    .tools = kTools,
    .mcp_marker = "mcp__",
    .call_events = "PreToolUse",
    .render = RenderNested,
};

}  // namespace hookgate
