#ifndef HOOKGATE_RULES_SUFFIX_SEARCH_H_
#define HOOKGATE_RULES_SUFFIX_SEARCH_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/disk.h"

namespace hookgate {

// The files below `directory` whose paths end in `suffix`, unless that is itself a path there. For
// a tool that takes one of those in place of a path that it does not find.
std::vector<std::string> FindPathsBySuffix(std::string_view directory, std::string suffix,
                                           const Disk& disk);

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SUFFIX_SEARCH_H_
