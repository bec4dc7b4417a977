// Makes the checkpoint that the rules want for a call.

#ifndef HOOKGATE_CLI_UNDO_SAVE_H_
#define HOOKGATE_CLI_UNDO_SAVE_H_

#include <string_view>

#include "base/result.h"
#include "cli/undo/writer.h"
#include "hook/saving.h"
#include "rules/facts.h"

namespace hookgate {

// What a checkpoint would hold besides the project's tree. Nothing is written.
struct Forecast {
  Contents contents;
  bool has_tree;
};

Result<Forecast> ForecastCheckpoint(const SaveRequest& request, const Facts& facts);

// The other end of hook/saving.h's kSaveVerb. Returns the exit code.
int RunSaveVerb(std::string_view argument);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_SAVE_H_
