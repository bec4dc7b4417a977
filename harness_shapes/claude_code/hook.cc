#include "harness_shapes/dialects.h"
#include "harness_shapes/registry.h"

namespace hookgate {
namespace {

using enum Tool::Subject;

constexpr Tool kTools[] = {
    {"Bash Monitor", Kind::kShell, kCommand, "command"},
    {"Read", Kind::kRead, kPath, "file_path"},
    {"Write Edit MultiEdit", Kind::kWrite, kPath, "file_path"},
    {"NotebookEdit", Kind::kWrite, kPath, "notebook_path"},
    {"Grep", Kind::kRead, kPath, "path"},
    {"Glob", Kind::kOther, kPath, "path"},
    {"WebFetch", Kind::kFetch, kUrl, "url"},
};

constexpr const Shape* kGuests[] = {&kCursor, &kCopilot};

}  // namespace

constexpr Shape kClaudeCode = {
    .id = "claude-code",
    .can = {.ask = true, .rewrite = true, .rewrite_unapproved = true},
    .launch_variable = "CLAUDE_PROJECT_DIR",
    .tools = kTools,
    .mcp_marker = "mcp__",
    .call_events = "PreToolUse",
    .guests = kGuests,
    .render = RenderNested,
};

}  // namespace hookgate
