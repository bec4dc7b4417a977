// The history is oneharness's own format, so either program reads what the other wrote. Two things
// shape it: any number of runs write at once, and any of them may be killed in mid-line.
//
//   STORE/PROJECT/NAME-TIME-PID.jsonl   One `hookgate run`: for each harness its `event` lines,
//                                       then a `run` line. These files are the truth.
//   STORE/.index.jsonl                  A copy of each `run` line, in the order of their ends.
//   STORE/.event-index.jsonl            The same for events that were streamed.
//   STORE/.index.lock                   Held to write.
//
// Each line has a `schema_version`: the lowest whose readers know all that it holds. Before 1.0
// there was one line for a run, with no `type` and with its `events` inside.
#ifndef HOOKGATE_CLI_HISTORY_FORMAT_H_
#define HOOKGATE_CLI_HISTORY_FORMAT_H_

#include <functional>
#include <string>
#include <vector>
#include "cli/core/report.h"
#include "os/file.h"

namespace hookgate {

inline constexpr char kRunIndex[] = "/.index.jsonl";
inline constexpr char kEventIndex[] = "/.event-index.jsonl";
inline constexpr char kNewestHistory[] = "1.9";

Result<File> LockHistory(const std::string& store);

// Starts a new line if the last was cut short. The file is made for the user alone.
Status AppendJsonLines(const std::string& path, const std::vector<Data>& lines);

// Gives `take` each line that is not blank, with its JSON object, or null if it is none.
Status ReadJsonLines(const std::string& path,
                     const std::function<void(std::string_view text, Data line)>& take);

// The lines of today that a line of any version stands for. Empty if it is no line of a history.
// `place` tells it from every other line, for one that has no id.
std::vector<Data> CurrentLines(Data line, std::string_view place);

// A UUID of version 7.
std::string NewRunId();

// What an index holds of a line.
Data WithoutType(Data line);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_HISTORY_FORMAT_H_
