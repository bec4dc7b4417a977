#include "rules/stub.h"

#include <algorithm>
#include <set>
#include <vector>

#include "base/text.h"

namespace hookgate {
namespace {

struct Edit {
  shell::Range range;
  const Action* stub = nullptr;  // Null to remove the range.
};

}  // namespace

std::string StubCommand(const Action& action) {
  // No argument can hold a NUL, so the format prints those.
  std::string format = "%s";
  std::string arguments;
  for (std::string_view rest = action.output;;) {
    const bool is_last = rest.find('\0') == kNotFound;
    Append(arguments, {" ", ShellQuote(TakeUntil(rest, '\0'))});
    if (is_last) break;
    format += R"(\000%s)";
  }
  std::string command = Concat({"printf '", format, R"(\n')", arguments});
  if (action.exit_code != 0) Append(command, {"; exit ", std::to_string(action.exit_code)});
  return command;
}

std::string SpliceStubs(std::string_view script, std::span<const PlacedStub> stubs) {
  std::vector<Edit> edits;
  std::set<const shell::SimpleCommand*> done;
  for (const auto& [place, action] : stubs) {
    if (!done.insert(place).second) continue;
    edits.push_back({{place->begin, place->begin}, action});
    for (const shell::Range range : place->word_places) edits.push_back({range});
  }
  std::sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
    return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
  });
  std::string out;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    if (edit.range.begin < copied) continue;  // It lies inside a word that is already gone.
    out += script.substr(copied, edit.range.begin - copied);
    copied = edit.range.end;
    // The space keeps `(` from joining a `(` or `$(` before it.
    if (edit.stub != nullptr)
      Append(out,
             {out.ends_with('(') || out.ends_with('!') ? " (" : "(", StubCommand(*edit.stub), ")"});
  }
  return out += script.substr(copied);
}

}  // namespace hookgate
