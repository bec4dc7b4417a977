#include "drivers/headless_parts.h"
#include "drivers/headroom.h"

namespace hookgate {
namespace {

Launch Start(const Request& request, std::string_view mode) {
  Launch launch{.argv = {"-p"}, .input = SystemAndPrompt(request)};
  launch.AddWords(mode);
  launch.AddIfGiven("--model",
                    request.model + (request.reasoning.empty() ? "" : "-") + request.reasoning);
  launch.AddIfGiven("--resume", request.resume);
  launch.Add({"--output-format", NameOf(request.format)});
  return launch;
}

void Read(const OutputRecord& record, Transcript& transcript) {
  constexpr std::string_view kSuffix = "ToolCall";
  for (const OutputRecord& tool : record.Items("tool_call")) {
    const std::string_view key = tool.json.key;
    if (!key.ends_with(kSuffix)) continue;
    ToolEvent& call = CallOf(record.Text("call_id"), "cursor-tool-calls", record, transcript);
    call.name = key.substr(0, key.size() - kSuffix.size());
    if (std::string input = tool.JsonAt("args"); !input.empty()) call.input = std::move(input);
    if (record.Text("subtype") != "completed") continue;
    call.output = tool.Output("result.success.stdout");
    FinishCall(call, Lookup(&tool.json, "result.success") == nullptr, record);
  }
}

std::optional<Headroom> ReadAbout(const OutputRecord& record) {
  if (record.JsonAt("subscriptionTier") == "null") return Headroom{.absence = "not_logged_in"};
  if (record.Text("subscriptionTier").empty()) return Headroom();
  return Headroom{
      "subscription", std::string(record.Text("subscriptionTier")), {}, "no_headroom_reader"};
}

// Given a key, it would log in with it, and replace the stored login.
const HeadroomProbe kAbout = {.hidden_variable = "CURSOR_API_KEY",
                              .start =
                                  [](std::string_view /*token*/, const Variables& /*variables*/) {
                                    return Launch{.argv = {"about", "--format", "json"}};
                                  },
                              .closes_input = true,
                              .read = ReadAbout};

}  // namespace

const Headless kCursorHeadless = {
    .display = "Cursor CLI",
    .install_hint = "see https://docs.cursor.com/en/cli/overview",
    .modes = {"--trust --mode ask", "--trust --mode plan", "--trust", nullptr, nullptr, "--force"},
    .default_mode_may_wait = true,
    .start = Start,
    .output = {.format = OutputFormat::kStreamJson, .read = Read},
    .requests = {.takes_reasoning = true, .reasoning_needs_model = true},
    .mocking = {.rewrite_form = "cursor-permission"},
    .quota = {.probe = &kAbout},
};

}  // namespace hookgate
