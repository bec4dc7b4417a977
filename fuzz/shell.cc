#include "base/text.h"
#include "fuzz/targets.h"
#include "rules/shell/commands.h"
#include "rules/stub.h"

namespace hookgate {
namespace {

struct Read {
  explicit Read(std::string script) : text(std::move(script)) {}

  bool is_complete() const { return reading.ending == shell::Ending::kComplete; }

  std::vector<std::string_view> Words(size_t first_command) const {
    std::vector<std::string_view> words;
    for (const shell::Command& command : std::span(commands).subspan(first_command)) {
      for (const shell::Word& word : command.words) words.push_back(word.text);
    }
    return words;
  }

  std::string text;
  Arena arena;
  shell::Reading reading{arena, "/home/user"};
  std::vector<shell::Command> commands = shell::FindCommands(text, {"/app"}, reading);
};

}  // namespace

void FuzzShell(std::string_view bytes) {
  const Read direct(ToValidUtf8(bytes));
  const Read quoted("echo " + ShellQuote(direct.text));
  Require(quoted.Words(0) == std::vector<std::string_view>{"echo", direct.text},
          "quoted text is one word");

  const Read nested("sh -c -- " + ShellQuote(direct.text));
  if (!nested.reading.is_past_limit()) {
    Require(nested.reading.ending == direct.reading.ending && nested.Words(1) == direct.Words(0),
            "sh -c runs the same commands");
  }

  const Action action{.type = Action::Type::kStub, .output = "it's $(stubbed)"};
  std::vector<Splice> stubs;
  for (const shell::Command& command : direct.commands) {
    if (command.place != nullptr && !command.words.empty())
      stubs.push_back({command.place, {}, StubCommand(action, "")});
  }
  if (!direct.is_complete() || stubs.empty()) return;
  const Read stubbed(ApplySplices(direct.text, stubs));
  if (stubbed.reading.is_past_limit()) return;
  Require(stubbed.is_complete(), "a stubbed script can be read", stubbed.text);
  for (const shell::Command& command : stubbed.commands) {
    Require(command.place == nullptr || command.words.empty() || command.program == "printf",
            "only stubs are left to run", stubbed.text);
  }
}

}  // namespace hookgate
