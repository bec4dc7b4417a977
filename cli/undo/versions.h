// `hookgate undo --path FILE`, with no id.
#ifndef HOOKGATE_CLI_UNDO_VERSIONS_H_
#define HOOKGATE_CLI_UNDO_VERSIONS_H_

#include <string>
#include <vector>

#include "cli/store/view.h"

namespace hookgate {

struct FileVersion {
  const Summary* summary;  // Of the newest checkpoint that holds it.
  std::string path;
  uint64_t size;
  bool is_folder;
};

// Each version that differs from what is there now, newest first. If no checkpoint has that path,
// a bare name is looked for in all folders of `project`.
std::vector<FileVersion> FindVersions(CheckpointView& view, const std::vector<Summary>& summaries,
                                      const std::string& given, const std::string& project);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_VERSIONS_H_
