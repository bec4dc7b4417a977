// The one rule by which a rewind treats a file, a ref or an entry of the index: the session's steps
// are taken back, newest first, and what happened between them stays.
#ifndef HOOKGATE_CLI_SESSIONS_TAKE_BACK_H_
#define HOOKGATE_CLI_SESSIONS_TAKE_BACK_H_

#include <cstddef>
#include <optional>
#include <vector>

namespace hookgate {

template <typename Value>
struct SessionStep {
  Value before;
  Value after;
};

template <typename Value>
struct TakenBack {
  Value value;
  size_t steps_left;  // So many of the first steps could not be taken back.
};

// For values that cannot be merged.
template <typename Value>
std::optional<Value> NoMerge(const Value& /*base*/, const Value& /*ours*/,
                             const Value& /*theirs*/) {
  return {};
}

// `is_same(earlier, later)` compares two values. `merge(base, ours, theirs)` gives a value with
// both changes, or nothing.
template <typename Value, typename IsSame, typename Merge>
TakenBack<Value> TakeBackSteps(const std::vector<SessionStep<Value>>& steps, Value value,
                               const IsSame& is_same, const Merge& merge) {
  size_t left = steps.size();
  while (left > 0) {
    // An earlier rewind, or the person, may have gone back a part of the way already.
    size_t known = left;
    while (known > 0 && !is_same(steps[known - 1].after, value) &&
           !is_same(steps[known - 1].before, value))
      --known;
    if (known > 0) {
      left = known - 1;
      value = steps[left].before;
      continue;
    }
    size_t first = left - 1;
    while (first > 0 && is_same(steps[first - 1].after, steps[first].before)) --first;
    if (!is_same(steps[first].before, steps[left - 1].after)) {
      std::optional<Value> merged = merge(steps[left - 1].after, value, steps[first].before);
      if (!merged) break;
      value = std::move(*merged);
    }
    left = first;
  }
  return {std::move(value), left};
}

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SESSIONS_TAKE_BACK_H_
