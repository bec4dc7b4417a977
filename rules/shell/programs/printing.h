// What commands print, where that can be told without running them.
#ifndef HOOKGATE_RULES_SHELL_PROGRAMS_PRINTING_H_
#define HOOKGATE_RULES_SHELL_PROGRAMS_PRINTING_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/arena.h"
#include "base/disk.h"
#include "rules/shell/programs/command.h"

namespace hookgate::shell {

// Stands for the path that `mktemp` makes.
inline constexpr Word kTemporaryPath = {"/tmp/tmp.XXXXXXXXXX"};

// Stands for a commit's id, or for nothing.
inline constexpr std::string_view kCommitId = "${…commit}";

// What a program such as `echo` or `printf` prints, given its arguments. Widths and precisions are
// ignored. Nothing for any other program.
std::optional<std::string> TextPrintedBy(Prints prints, std::span<const Word> arguments);

// The paths or other words that a command prints. One that is unknown is at least not empty. None
// if nothing can be told.
std::vector<Word> WordsPrintedBy(const Command& command, const Disk& disk, Arena& arena);
// Whether those words surely stand for all that it prints.
bool CoversOutput(std::span<const Word> words, const Command& command);

}  // namespace hookgate::shell

#endif  // HOOKGATE_RULES_SHELL_PROGRAMS_PRINTING_H_
