#include "drivers/headless_parts.h"

namespace hookgate {
namespace {

Launch Start(const Request& request, std::string_view /*mode*/) {
  Launch launch{.argv = {"run", "-q"}, .input = SystemAndPrompt(request)};
  launch.AddIfGiven("--session", request.resume);
  launch.AddIfGiven("-m", request.model);
  return launch;
}

}  // namespace

const Headless kCrushHeadless = {
    .display = "Crush",
    .install_hint = "npm install -g @charmland/crush",
    .modes = {nullptr, nullptr, "", nullptr, nullptr, ""},
    .start = Start,
    .mocking = {.rewrite_form = "crush-flat"},
};

}  // namespace hookgate
