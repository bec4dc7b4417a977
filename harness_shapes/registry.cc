#include "harness_shapes/registry.h"

#include "base/text.h"

namespace hookgate {
namespace {

constexpr const Shape* kShapes[] = {&kClaudeCode, &kCodex,   &kOpenCode, &kGoose, &kQwen,
                                    &kCrush,      &kCopilot, &kCursor,   &kGemini};

}  // namespace

std::span<const Shape* const> AllShapes() { return kShapes; }

const Shape* FindShape(std::string_view id) {
  for (const Shape* shape : kShapes) {
    if (shape->id == id) return shape;
  }
  return nullptr;
}

std::string ListShapes() {
  std::string list;
  for (const Shape* shape : kShapes) Append(list, {list.empty() ? "" : ", ", shape->id});
  return list;
}

}  // namespace hookgate
