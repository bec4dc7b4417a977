// Branches, tags and stash entries, on their way back into a repository.
#ifndef HOOKGATE_CLI_UNDO_REFS_H_
#define HOOKGATE_CLI_UNDO_REFS_H_

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "cli/core/git.h"
#include "cli/core/report.h"
#include "cli/store/format.h"

namespace hookgate {

// With the entries of the stash in its place.
Result<std::vector<SavedRef>> ListRefs(const Git& git);

bool Holds(const std::vector<SavedRef>& refs, const SavedRef& ref);

// By its git folder.
Result<Git> OpenRepository(const std::string& folder);

// Adds the entries of the stash in `saved` that are not `present`, each in its old place.
Status RestoreStash(const Git& git, std::vector<SavedRef> saved, std::vector<SavedRef> present);

// Reports each ref that is not as it was, and returns how many of them come back. With `apply`, it
// brings back their objects, which `make_pack` gives, and the refs that are gone. A name that is in
// use stays as it is. Stash entries get their old order.
size_t RestoreRefs(const SavedRefs& saved, const std::function<Result<std::string>()>& make_pack,
                   bool apply, Report& report);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_UNDO_REFS_H_
