// Branches, tags and stash entries: from a repository into a checkpoint, and back.

#ifndef HOOKGATE_CLI_UNDO_REFS_H_
#define HOOKGATE_CLI_UNDO_REFS_H_

#include <string>
#include <vector>

#include "base/result.h"
#include "cli/undo/losses.h"

namespace hookgate {

// A name that ends in a slash stands for all below it, and the stash for all its entries.
Status AddDoomedRefs(const Git& git, const std::vector<std::string>& names,
                     std::vector<DoomedRefs>& doomed);

// Of the objects that no other ref holds.
Result<std::string> PackOf(const DoomedRefs& doomed);

enum class RefState : uint8_t { kGone, kThere, kNameInUse };

// One for each of its refs.
Result<std::vector<RefState>> StatesOf(const SavedRefs& saved);

// Brings back the objects, and the refs that are gone. Stash entries get their old order.
Status RestoreRefs(const SavedRefs& saved, const std::string& pack);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_REFS_H_
