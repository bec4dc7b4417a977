#ifndef HOOKGATE_OS_PROCESS_PAGER_H_
#define HOOKGATE_OS_PROCESS_PAGER_H_

#include <string_view>

namespace hookgate {

// Shows the text in $PAGER, or else in `less`, and waits for that. False if none could be started.
bool ShowInPager(std::string_view text);

}  // namespace hookgate

#endif  // HOOKGATE_OS_PROCESS_PAGER_H_
