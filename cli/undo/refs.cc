#include "cli/undo/refs.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/text.h"
#include "os/file.h"

namespace hookgate {
namespace {

enum class RefState : uint8_t { kGone, kThere, kNameInUse };

Result<std::vector<RefState>> StatesOf(const SavedRefs& saved) {
  const Result<Git> git = OpenRepository(saved.repository);
  if (!git) return git.error();
  const Result<std::vector<SavedRef>> present = ListRefs(*git);
  if (!present) return present.error();
  std::vector<RefState> states;
  for (const SavedRef& ref : saved.refs) {
    const bool is_in_use =
        ref.name != kStashRef && std::ranges::count(*present, ref.name, &SavedRef::name) > 0;
    states.push_back(Holds(*present, ref) ? RefState::kThere
                     : is_in_use          ? RefState::kNameInUse
                                          : RefState::kGone);
  }
  return states;
}

Status PutRefsBack(const SavedRefs& saved, const std::string& pack) {
  const Result<Git> git = OpenRepository(saved.repository);
  if (!git) return git.error();
  RETURN_IF_ERROR(git->Run({"unpack-objects", "-q"}, pack));
  const Result<std::vector<SavedRef>> present = ListRefs(*git);
  if (!present) return present.error();
  for (const SavedRef& ref : saved.refs) {
    if (ref.name != kStashRef && std::ranges::count(*present, ref.name, &SavedRef::name) == 0)
      RETURN_IF_ERROR(git->Run({"update-ref", "-m", "hookgate undo", ref.name, ref.object, ""}));
  }
  return RestoreStash(*git, saved.refs, *present);
}

}  // namespace

Result<std::vector<SavedRef>> ListRefs(const Git& git) {
  const Result<std::string> output = git.Run({"for-each-ref", "--format=%(objectname) %(refname)"});
  if (!output) return output.error();
  std::vector<SavedRef> refs;
  for (std::string_view line : RecordsOf(*output, '\n')) {
    const std::string_view object = TakeUntil(line, ' ');
    if (line != kStashRef) {
      refs.push_back({std::string(line), std::string(object)});
      continue;
    }
    const Result<std::string> log =
        git.Run({"log", "--walk-reflogs", "--format=%H %gs", std::string(kStashRef), "--"});
    if (!log) return log.error();
    for (std::string_view entry : RecordsOf(*log, '\n')) {
      const std::string_view commit = TakeUntil(entry, ' ');
      refs.push_back({std::string(kStashRef), std::string(commit), std::string(entry)});
    }
  }
  return refs;
}

bool Holds(const std::vector<SavedRef>& refs, const SavedRef& ref) {
  return std::ranges::any_of(refs, [&](const SavedRef& each) {
    return each.name == ref.name && each.object == ref.object;
  });
}

Result<Git> OpenRepository(const std::string& folder) {
  if (!Exists(folder)) return Error{absl::StrCat("the repository ", folder, " is gone")};
  return Git::OfUser(folder, {{"GIT_DIR", folder}, {"GIT_WORK_TREE", folder}});
}

// Entries can only be added on top. So those that belong above a lost one are added again, before
// their old places are deleted.
Status RestoreStash(const Git& git, std::vector<SavedRef> saved, std::vector<SavedRef> present) {
  for (std::vector<SavedRef>* refs : {&saved, &present})
    std::erase_if(*refs, [](const SavedRef& ref) { return ref.name != kStashRef; });
  if (std::ranges::all_of(saved, [&](const SavedRef& ref) { return Holds(present, ref); }))
    return {};
  std::vector<SavedRef> wanted = present;
  std::erase_if(wanted, [&](const SavedRef& ref) { return Holds(saved, ref); });
  wanted.insert(wanted.end(), saved.begin(), saved.end());
  for (; !present.empty() && !wanted.empty() && present.back().object == wanted.back().object;
       present.pop_back())
    wanted.pop_back();
  for (size_t i = wanted.size(); i-- > 0;) {
    RETURN_IF_ERROR(git.Run({"update-ref", "--create-reflog", "-m",
                             wanted[i].message.empty() ? "restored" : wanted[i].message,
                             wanted[i].name, wanted[i].object}));
  }
  const Result<std::vector<SavedRef>> now = ListRefs(git);
  if (!now) return now.error();
  std::vector<std::string> entries;
  for (const SavedRef& ref : *now) {
    if (ref.name == kStashRef) entries.push_back(ref.object);
  }
  for (size_t i = entries.size(); i-- > 0;) {
    if (std::ranges::find(entries, entries[i]) != entries.begin() + static_cast<ptrdiff_t>(i))
      RETURN_IF_ERROR(
          git.Run({"reflog", "delete", "--rewrite", absl::StrCat(kStashRef, "@{", i, "}")}));
  }
  return {};
}

size_t RestoreRefs(const SavedRefs& saved, const std::function<Result<std::string>()>& make_pack,
                   bool apply, Report& report) {
  constexpr std::string_view kStates[] = {"missing", "same", "changed"};
  Result<std::vector<RefState>> states = StatesOf(saved);
  if (states && apply &&
      std::ranges::any_of(*states, [](RefState state) { return state != RefState::kThere; })) {
    const Result<std::string> pack = make_pack();
    if (const Status restored = pack ? PutRefsBack(saved, *pack) : pack.error(); !restored)
      states = restored.error();
  }
  size_t restored = 0;
  for (size_t i = 0; i < saved.refs.size(); ++i) {
    const SavedRef& ref = saved.refs[i];
    if (states && (*states)[i] == RefState::kThere) continue;
    const std::string_view state = states ? kStates[static_cast<size_t>((*states)[i])] : "blocked";
    const std::string error = !states ? states.error().message
                              : state == "changed"
                                  ? "that name is in use, so it stays; `git branch NAME " +
                                        ref.object + "` names the old commit"
                                  : "";
    report.ok = report.ok && states;
    restored += state == "missing" ? 1 : 0;
    report.Line({"  ", state, "  ", ref.name, " at ", ref.object.substr(0, 12),
                 ref.message.empty() ? "" : " ", ref.message, error.empty() ? "" : ": ", error});
    report.data["refs"].push_back({{"repository", saved.repository},
                                   {"name", ref.name},
                                   {"object", ref.object},
                                   {"state", state},
                                   {"error", TextOrNull(error)}});
  }
  return restored;
}

}  // namespace hookgate
