#include "cli/runner/control.h"

#include <absl/strings/str_cat.h>
#include <algorithm>
#include "base/text.h"
#include "cli/config/keys.h"
#include "cli/core/utc.h"
#include "drivers/dialogue.h"
#include "drivers/driver.h"

namespace hookgate {
namespace {

constexpr int kProtocol = 2;

Data Refusal(std::string_view reason, std::string_view error) {
  return {{"v", kProtocol}, {"ok", false}, {"error", error}, {"reason", reason}};
}

Data AnswerFrame(const Data& frame, Dialogue& dialogue, std::string_view mechanism) {
  const Data input = frame.is_object() ? frame.value("input", Data()) : Data();
  if (!frame.is_object() || frame.value("v", Data()) != kProtocol ||
      frame.value("verb", Data()) != "interrupt" || !(input.is_null() || input.is_string()))
    return Refusal("unsupported", "this run takes only `interrupt`, in version 2");
  if (!dialogue.Interrupt(input.is_null() ? std::nullopt : std::optional(input.get<std::string>())))
    return Refusal("no_active_turn", "the run has no turn under way");
  Data answer = {{"v", kProtocol}, {"ok", true}, {"mechanism", mechanism}};
  if (input.is_string()) answer["redirected"] = true;
  return answer;
}

Status CheckRedirection(std::string_view text) {
  constexpr ptrdiff_t kMostCharacters = 8192;
  if (Trim(text).empty()) return Error{"--input is blank"};
  if (std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }) > kMostCharacters)
    return Error{"--input may have 8192 characters"};
  return {};
}

}  // namespace

Result<ControlChannel> ControlChannel::Open(const NamedSession& session,
                                            std::string_view mechanism) {
  Result<LocalSocket> socket = LocalSocket::Listen(session.socket);
  if (!socket)
    return Error{absl::StrCat("cannot listen on ", session.socket, ": ", socket.error().message,
                              "; use another --session or --session-dir")};
  return ControlChannel(
      std::move(*socket),
      {{"socket", session.socket}, {"mechanism", mechanism}, {"interrupts", Data::array()}});
}

void ControlChannel::Serve(Dialogue& dialogue, std::string_view mechanism) {
  data_["mechanism"] = mechanism;
  socket_.Serve([&](std::string_view line) {
    const Data answer = AnswerFrame(ParseData(line).Or({}), dialogue, mechanism);
    Data& event = data_["interrupts"].emplace_back(
        Data{{"outcome", answer["ok"] == true ? "served" : "refused"},
             {"verb", "interrupt"},
             {"at", UtcNow()}});
    for (const char* key : {"redirected", "reason"}) {
      if (answer.contains(key)) event[key] = answer[key];
    }
    return Dump(answer);
  });
}

Result<Report> Interrupt(const NamedSession& session,
                         const std::optional<std::string>& redirection) {
  Data frame = {{"v", kProtocol}, {"verb", "interrupt"}};
  if (redirection) {
    RETURN_IF_ERROR(CheckRedirection(*redirection));
    frame["input"] = *redirection;
  }
  Report report{.data = ParseData(AskLocalSocket(session.socket, Dump(frame)).value_or("")).Or({})};
  if (!report.data.is_object()) {
    const Driver* driver = DriverNamed(session.harness).Or(nullptr);
    report.data = driver != nullptr &&
                          (driver->headless == nullptr || driver->headless->control.open == nullptr)
                      ? Refusal("unsupported", session.harness + " cannot be run with --control")
                      : Refusal("not_running",
                                "no run with --control has the session `" + session.name + "`");
  }
  report.ok = report.data.value("ok", false);
  report.Line({!report.ok    ? "Not interrupted: " + report.data.value("error", "")
               : redirection ? "Interrupted, and given the new input"
                             : "Interrupted",
               "."});
  return report;
}

}  // namespace hookgate
