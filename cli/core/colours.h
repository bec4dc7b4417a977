#ifndef HOOKGATE_CLI_CORE_COLOURS_H_
#define HOOKGATE_CLI_CORE_COLOURS_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace hookgate {

enum class Colour : uint8_t { kPlain, kBold, kFaint, kRed, kGreen, kYellow, kCyan };

// As it is, unless stdout is a terminal and NO_COLOR is not set. The text must be printable
// already.
std::string Coloured(Colour colour, std::string_view text);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_COLOURS_H_
