#include "cli/runner/continuity.h"

#include <absl/strings/str_cat.h>
#include <algorithm>
#include "cli/core/inputs.h"
#include "cli/history/places.h"

namespace hookgate {

Status PlanSession(RunPlan& plan) {
  const RunOptions& options = plan.options;
  if (options.session.empty()) return {};
  if (plan.jobs.size() > 1 && *options.run_mode == RunMode::kParallel)
    return Error{"--session needs one harness, or --run-mode fallback"};
  const Result<NamedSession> session =
      OpenNamedSession(options.session_store, plan.directory, options.session);
  if (!session) return session.error();
  plan.session = *session;
  if (session->token.empty()) return {};
  const auto owner = std::ranges::find(plan.jobs, session->harness, &Job::id);
  const std::string is_of =
      absl::StrCat("the session `", session->name, "` is of ", session->harness);
  if (owner == plan.jobs.end()) return Error{is_of + ", which is not selected; use another name"};
  if (*options.is_controlled && !owner->headless().control.can_resume)
    return Error{is_of + ", which cannot continue one under --control; use another name"};
  if (!plan.options.keeps_home())
    return Error{
        is_of +
        ", but a scripted run has a throw-away home; give both runs one with --env HOME=DIR"};
  if (session->token.starts_with('-')) return Error{session->file + " holds no session's id"};
  owner->request.resume = session->token;
  return {};
}

Status PlanHistory(RunPlan& plan) {
  const HistoryOptions& history = plan.options.history;
  const Result<Data> labels = ParseLabels(history.labels);
  if (!labels) return labels.error();
  if (!*history.is_kept || *plan.options.is_dry) return {};
  const Result<std::string> store = StoreFolder(history.store, "history");
  if (!store) {
    plan.warnings.push_back(store.error().message);
    return {};
  }
  plan.history = {*store, plan.directory,
                  history.name.empty() ? NameAfter(plan.prompt) : NameSlug(history.name), *labels,
                  AbsoluteOrEmpty(history.pointer_file)};
  return {};
}

}  // namespace hookgate
