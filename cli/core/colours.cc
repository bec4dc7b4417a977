#include "cli/core/colours.h"

#include <absl/strings/str_cat.h>

#include "os/environment.h"
#include "os/streams.h"

namespace hookgate {

std::string Coloured(Colour colour, std::string_view text) {
  constexpr std::string_view kCodes[] = {"0", "1", "2", "31", "32", "33", "36"};
  static const bool has_colours =
      IsTerminal(Stream::kStdout) && Variable("NO_COLOR").empty() && Variable("TERM") != "dumb";
  if (!has_colours || colour == Colour::kPlain || text.empty()) return std::string(text);
  return absl::StrCat("\x1b[", kCodes[static_cast<size_t>(colour)], "m", text, "\x1b[m");
}

}  // namespace hookgate
