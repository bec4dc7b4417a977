#ifndef HOOKGATE_HARNESS_SHAPES_MADE_UP_CALL_H_
#define HOOKGATE_HARNESS_SHAPES_MADE_UP_CALL_H_

#include <optional>
#include <string_view>

#include "harness_shapes/shape.h"

namespace hookgate {

// A call in which this harness's own tool runs, reads, writes or fetches `subject`. Nothing if it
// has no tool of that kind.
std::optional<ToolCall> MakeUpCall(const Shape& shape, Kind kind, std::string_view subject,
                                   std::string_view directory, Arena& arena,
                                   std::string_view content = "");

}  // namespace hookgate

#endif  // HOOKGATE_HARNESS_SHAPES_MADE_UP_CALL_H_
