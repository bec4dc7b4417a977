#ifndef HOOKGATE_HARNESS_SHAPES_REGISTRY_H_
#define HOOKGATE_HARNESS_SHAPES_REGISTRY_H_

#include "harness_shapes/shape.h"

namespace hookgate {

// Each is defined in its folder's hook.cc. Code outside harness_shapes/ uses FindShape.
extern const Shape kClaudeCode, kCodex, kOpenCode, kGoose, kQwen, kCrush, kCopilot, kCursor,
    kGemini;

}  // namespace hookgate

#endif  // HOOKGATE_HARNESS_SHAPES_REGISTRY_H_
