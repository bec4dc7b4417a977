#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/dialects.h"
#include "harness_shapes/registry.h"
#include "harness_shapes/results.h"

namespace hookgate {
namespace {

using enum Tool::Subject;

constexpr Tool kTools[] = {
    {"run_shell_command", Kind::kShell, kCommand, "command", "dir_path"},
    {"read_file", Kind::kRead, kPath, "file_path"},
    {"read_many_files", Kind::kRead, kPath, "include paths"},
    {"write_file replace", Kind::kWrite, kPath, "file_path"},
    {"grep_search", Kind::kRead, kPath, "dir_path"},
    {"glob list_directory", Kind::kOther, kPath, "dir_path"},
    {"web_fetch", Kind::kFetch, kUrl, "url prompt"},
};

std::string Render(const Verdict& verdict) {
  if (verdict.type != Verdict::Type::kRewrite) return RenderFlat(verdict);
  return Concat({verdict.approve ? R"({"decision":"allow",)" : "{",
                 R"("hookSpecificOutput":{"tool_input":)", verdict.input, "}}"});
}

// The model gets the text as the tool's error.
std::string RenderResult(const ToolCall& /*call*/, std::string_view text) {
  return RenderFlat({Verdict::Type::kDeny, std::string(text.empty() ? "(no output)" : text)});
}

}  // namespace

constexpr Shape kGemini = {
    .id = "gemini",
    .can = {.rewrite = true,
            .rewrite_unapproved = true,
            .replace = true},  // An `ask` hangs a headless run.
    .launch_variable = "GEMINI_PROJECT_DIR",
    .tools = kTools,
    .mcp_marker = "mcp_",
    .call_events = "BeforeTool",
    .result_events = "AfterTool",
    .render = Render,
    .read_result = ReadLabelledResult,
    .render_result = RenderResult,
};

}  // namespace hookgate
