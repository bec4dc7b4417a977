// What a checkpoint should hold, before any folder is scanned.
#ifndef HOOKGATE_CLI_SAVE_PLAN_H_
#define HOOKGATE_CLI_SAVE_PLAN_H_

#include <string>
#include <vector>

#include "base/path.h"
#include "cli/save/disposables.h"
#include "cli/save/snapshot.h"
#include "hook/saving.h"
#include "rules/facts.h"
#include "rules/git/repository.h"

namespace hookgate {

// A file, a link, or a folder with all that is in it.
struct NamedFile {
  std::string path;  // No symbolic link leads to it.
  FileFate fate = FileFate::kStays;
  bool takes_disposable = false;
};

// A git command that may discard work.
struct Discard {
  const shell::Command* command;
  git::Repository repository;
  bool is_promised = false;  // A rule gives way for it.
};

struct SavePlan {
  std::vector<std::string> projects{};  // The call's own is the last.
  std::vector<std::string> trees{};     // To be saved whole, the call's own project first.
  std::vector<NamedFile> paths{};
  std::vector<std::string> absent{};  // Paths that the call writes, and that are not there yet.
  std::vector<Discard> discards{};
  bool wants_projects = false;
  bool deletes_unknown = false;  // A path that may be any.
  // A project that is too wide to scan, such as `/`, and a repository that cannot be told.
  std::string unsaved_project{};
  bool has_unknown_repository = false;

  bool IsInTrees(std::string_view path) const { return IsInAny(trees, path); }

  // With its git folder, where that lies elsewhere.
  void AddTree(const std::string& root, Disposables& disposables);
};

SavePlan PlanSave(const SaveRequest& request, const Facts& facts, Disposables& disposables);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_SAVE_PLAN_H_
