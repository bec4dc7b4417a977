// The spy log: one JSON object per call, on a line of its own.
//
// Readers count lines as calls, and many hooks write at once. So a record is one append, under a
// lock. And a writer can be killed or run out of disk midway, so each first looks whether the log
// ends in a line break. docs/hooks.md gives the fields.
#ifndef HOOKGATE_HOOK_SPY_LOG_H_
#define HOOKGATE_HOOK_SPY_LOG_H_

#include <optional>
#include <string>
#include <string_view>

#include "hook/outcome.h"
#include "hook/system.h"

namespace hookgate {

// Ends in a line break. `harness` is the id that the hook was given.
std::string SpyRecord(std::string_view harness, const ToolCall& call, const Outcome& outcome,
                      Time time, Arena& arena);

std::optional<Error> AppendToLog(const char* path, std::string_view record);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_SPY_LOG_H_
