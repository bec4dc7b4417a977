#ifndef HOOKGATE_HARNESS_SHAPES_READ_CALL_H_
#define HOOKGATE_HARNESS_SHAPES_READ_CALL_H_

#include <string>

#include "base/arena.h"
#include "base/json.h"
#include "harness_shapes/shape.h"
#include "harness_shapes/tool_call.h"

namespace hookgate {

// Null if its table has no row for that name.
const Tool* FindOwnTool(const Shape& shape, std::string_view name);

// Reads any bytes sent to a hook that was configured for `shape`.
ToolCall ReadCall(const Shape& shape, PaddedText event, Arena& arena);

// The same for a call that comes with no event, as from a transcript or a rewrite. `input` is the
// tool's arguments, and may be null.
ToolCall BuildCall(const Shape& shape, std::string_view tool, const Json* input,
                   std::string_view directory, Arena& arena);

// The text of its event. For a call that has none, the least event that a hook would read as it.
std::string_view EventTextOf(const ToolCall& call, Arena& arena);

// Its command, or its tool and its files.
std::string SummaryOf(const ToolCall& call);

// The harness's id for the conversation that makes the call, if the event has one. For a subagent,
// that of its parent.
std::string_view ConversationOf(const ToolCall& call, Arena& arena);

}  // namespace hookgate

#endif  // HOOKGATE_HARNESS_SHAPES_READ_CALL_H_
