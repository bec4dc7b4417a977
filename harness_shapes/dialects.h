// Forms of verdict that several harnesses share. Keys are in the order that oneharness prints.
#ifndef HOOKGATE_HARNESS_SHAPES_DIALECTS_H_
#define HOOKGATE_HARNESS_SHAPES_DIALECTS_H_

#include <string>
#include <string_view>

#include "harness_shapes/shape.h"

namespace hookgate {

// "deny", "ask" or "allow".
std::string_view DecisionWord(const Verdict& verdict);

// {"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":...}}
std::string RenderNested(const Verdict& verdict);

// {"decision":...,"reason":...,"updated_input":...}
std::string RenderFlat(const Verdict& verdict);

}  // namespace hookgate

#endif  // HOOKGATE_HARNESS_SHAPES_DIALECTS_H_
