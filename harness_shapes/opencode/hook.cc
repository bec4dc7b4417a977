#include "harness_shapes/dialects.h"
#include "harness_shapes/registry.h"

namespace hookgate {
namespace {

using enum Tool::Subject;

constexpr Tool kTools[] = {
    {"bash", Kind::kShell, kCommand, "command", "workdir"},
    {"read", Kind::kRead, kPath, "filePath"},
    {"write edit", Kind::kWrite, kPath, "filePath"},
    {"apply_patch", Kind::kWrite, kPatch, "patchText"},
    {"grep", Kind::kRead, kPath, "path"},
    {"glob", Kind::kOther, kPath, "path"},
    {"webfetch", Kind::kFetch, kUrl, "url"},
};

}  // namespace

// OpenCode has no command hooks. This is the protocol of the plugin that spawns ours.
constexpr Shape kOpenCode = {
    .id = "opencode",
    .can = {.rewrite = true, .rewrite_unapproved = true},
    .merges_rewrite = true,
    .tools = kTools,
    .mcp_marker = "_",  // SERVER_TOOL. Of its own tools only apply_patch has an underscore.
    .call_events = "",
    .render = RenderFlat,
};

}  // namespace hookgate
