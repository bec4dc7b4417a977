// Stdin, stdout and stderr, without buffers.
#ifndef HOOKGATE_OS_STREAMS_H_
#define HOOKGATE_OS_STREAMS_H_

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/result.h"
#include "os/file.h"

namespace hookgate {

enum class Stream : uint8_t { kStdin, kStdout, kStderr };

bool IsTerminal(Stream stream);

// Waits for some input, and gives 0 at the end.
Result<size_t> ReadStdin(std::span<char> buffer);

// To close it leaves stdin open.
File StdinAsFile();

Status WriteStdout(std::string_view text);

// There is nowhere to report a failure. It allocates nothing.
void WriteStderr(std::string_view text);

// Waits that long at most for the reader of stdout to go away, and says whether it has.
bool StdoutClosesWithin(std::chrono::milliseconds patience);

}  // namespace hookgate

#endif  // HOOKGATE_OS_STREAMS_H_
