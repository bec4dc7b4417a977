// What a checkpoint could not hold, and what has become of it.
#ifndef HOOKGATE_CLI_UNDO_LEFT_OUT_H_
#define HOOKGATE_CLI_UNDO_LEFT_OUT_H_

#include <string>
#include <string_view>
#include <vector>

#include "cli/core/report.h"
#include "cli/store/reader.h"

namespace hookgate {

// Relative, if it lies below `here`.
std::string ShownPath(const std::string& here, const std::string& path, uint32_t mode);

// It fails the report if something has gone or changed that was not disposable.
void ReportLeftOut(const std::vector<const SavedItem*>& items, Report& report);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_LEFT_OUT_H_
