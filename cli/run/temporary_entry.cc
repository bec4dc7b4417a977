#include "cli/run/temporary_entry.h"

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include "base/hash.h"
#include "base/text.h"
#include "cli/report.h"
#include "cli/wire/entries.h"
#include "cli/wire/plan.h"
#include "harness_shapes/headless.h"
#include "hook/places.h"

namespace hookgate {
namespace {

std::string JournalFolder() {
  const std::string state = UserFolder("XDG_STATE_HOME", ".local/state");
  return state.empty() ? "" : state + "/runs";
}

// The harness's id, a line break, and the directory. With no state folder, it is never written.
Edit JournalOf(const Driver& driver, const std::string& directory, bool is_kept) {
  const std::string text = Concat({driver.shape.id, "\n", directory});
  if (JournalFolder().empty()) return {};
  Edit edit = *OpenEdit(JournalFolder() + "/" + std::to_string(Hash(text)));
  edit.after = is_kept ? Content(text) : Content();
  return edit;
}

// Each harness has a byte of the directory. Unlike flock, this leaves LockFolder free.
struct flock ShareOf(const Driver& driver, int16_t type) {
  struct flock range {};
  range.l_type = type;
  range.l_start = std::ranges::find(AllDrivers(), &driver) - AllDrivers().begin();
  range.l_len = 1;
  return range;
}

// The variable is read by `printenv`, as Gemini would put its value in place of `$NAME`, unquoted.
Result<std::vector<Edit>> PlanEntry(Driver driver, const std::string& directory, bool removes) {
  if (!driver.headless.temporary_files.empty())
    driver.project_files = driver.headless.temporary_files;
  const std::string_view variable = driver.headless.hook_variable;
  const std::string line = Concat({"if printenv ", variable, " >/dev/null; then sh \"`printenv ",
                                   variable, "`\"; else cat >/dev/null; fi"});
  return PlanWiring(driver, {.project = directory},
                    {.removes = removes,
                     .hook = std::string(kTemporaryHook),
                     .command = {{{"sh"}, {"-c"}, {line}, {std::string(kTemporaryHook)}}}});
}

// The file that lost the entry. Empty if there was none, or a run still needs it.
Result<std::string> TakeBack(const Driver& driver, const std::string& directory) {
  std::vector<Edit> edits;
  const bool is_there = access(directory.c_str(), F_OK) == 0;
  const Result<File> lock = is_there ? LockFolder(directory) : File();
  if (!lock) return lock.error();
  if (is_there) {
    struct flock range = ShareOf(driver, F_WRLCK);
    if (fcntl(lock->get(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK) return {""};
    const Result<std::vector<Edit>> planned = PlanEntry(driver, directory, /*removes=*/true);
    if (const std::optional<Error> error = planned ? ApplyEdits(*planned) : planned.error())
      return Error{"the temporary hook of `hookgate run` was not taken back: " + error->message};
    edits = *planned;
  }
  ApplyEdits({{JournalOf(driver, directory, /*is_kept=*/false)}});
  const auto changed = std::ranges::find_if(edits, &Edit::changes);
  return changed == edits.end() ? "" : changed->path;
}

}  // namespace

Result<std::unique_ptr<TemporaryEntry>> TemporaryEntry::Install(const Driver& driver,
                                                                const std::string& directory) {
  const Result<File> lock = LockFolder(directory);
  if (!lock) return lock.error();
  File share(open(directory.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock range = ShareOf(driver, F_RDLCK);
  if (fcntl(share.get(), F_OFD_SETLK, &range) != 0)
    return Error{Concat({"cannot lock ", directory, ": ", SystemError().message})};
  const Result<std::vector<Edit>> edits = PlanEntry(driver, directory, /*removes=*/false);
  if (!edits) return edits.error();
  const Edit& file = edits->front();
  if (const std::string flaw = FindFlaw(driver, file.after.value_or("")); !flaw.empty())
    return Error{Concat({driver.shape.id, " does not load ", file.path, ", which has ", flaw})};
  if (const auto error = ApplyEdits({{JournalOf(driver, directory, /*is_kept=*/true)}}))
    Warn("if this run is killed, its hook will not be found: " + error->message);
  if (const std::optional<Error> error = ApplyEdits(*edits)) return *error;
  return std::unique_ptr<TemporaryEntry>(new TemporaryEntry(driver, directory, std::move(share)));
}

TemporaryEntry::~TemporaryEntry() {
  // To close it would not do, while another thread's new child has a copy.
  struct flock range = ShareOf(driver_, F_UNLCK);
  fcntl(share_.get(), F_OFD_SETLK, &range);
  if (const Result<std::string> file = TakeBack(driver_, directory_); !file)
    Warn(file.error().message);
}

std::vector<Result<std::string>> TakeBackAbandonedEntries() {
  std::vector<Result<std::string>> files;
  std::error_code ignored;
  for (const auto& journal : std::filesystem::directory_iterator(JournalFolder(), ignored)) {
    const std::string text = OpenEdit(journal.path())->before.value_or("");
    std::string_view directory = text;
    const Shape* shape = FindShape(TakeUntil(directory, '\n'));
    if (shape == nullptr) continue;
    const Result<std::string> file = TakeBack(DriverOf(*shape), std::string(directory));
    if (!file || !file->empty()) files.push_back(file);
  }
  return files;
}

}  // namespace hookgate
