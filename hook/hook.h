// The course of one hook call: bytes, ToolCall, outcome, spy record, verdict bytes.
#ifndef HOOKGATE_HOOK_HOOK_H_
#define HOOKGATE_HOOK_HOOK_H_

#include <span>
#include <string>
#include <string_view>

#include "hook/options.h"
#include "hook/outcome.h"

namespace hookgate {

// What sets `gate` and `mock` apart.
struct Hook {
  std::string_view flags;  // Space-separated.
  std::string_view usage;  // One line.
  std::string_view help;
  std::span<const char* const> spy_variables;  // The first that is set stands in for --spy-file.
  Outcome (*decide)(const Options& options, const ToolCall& call, Arena& arena);
};

struct Reply {
  std::string spy_record{};  // Empty if nothing is to be logged.
  std::string out{};
  std::string err{};
  int exit_code = 0;
};

// All but the process's own input and output.
Reply Respond(const Hook& hook, const Options& options, const Result<PaddedText>& event,
              Arena& arena);

// `arguments` are those after the program's name.
[[noreturn]] void RunHook(const Hook& hook, std::span<const char* const> arguments);

}  // namespace hookgate

#endif  // HOOKGATE_HOOK_HOOK_H_
