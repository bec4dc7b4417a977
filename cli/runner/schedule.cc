#include "cli/runner/schedule.h"

#include <algorithm>
#include <atomic>
#include <future>
#include "cli/runner/results.h"

namespace hookgate {
namespace {

// Why the next candidate gets the task. Empty if this one has had its turn.
std::string ReasonToMoveOn(const JobRecord& record, const RunPlan& plan) {
  if (record.status == JobStatus::kSkipped) return "not-installed";
  if (record.status == JobStatus::kSpawnError) return "spawn-error";
  std::string kind = record.failure_kind.text;
  if (kind == "tool_deferred" || HasWorked(record) ||
      (kind == "model_not_found" && plan.options.models.size() < 2))
    return "";
  std::ranges::replace(kind, '_', '-');
  return kind;
}

void RunInTurn(const RunPlan& plan, const JobRunner& run, RunOutcome& outcome) {
  Data& fallback = outcome.fallback = {
      {"ran", nullptr}, {"fell_through", Data::array()}, {"stopped_without_work", false}};
  for (const Job& job : plan.jobs) {
    const JobRecord& record = outcome.records.emplace_back(run(job));
    const std::string reason = ReasonToMoveOn(record, plan);
    if (reason.empty()) {
      fallback["ran"] = job.id();
      fallback["stopped_without_work"] =
          record.status != JobStatus::kOk && record.failure_kind.text.empty() && !HasWorked(record);
      break;
    }
    fallback["fell_through"].push_back(
        {{"harness", job.id()}, {"reason", reason}, {"detail", TextOrNull(record.error)}});
  }
}

// Those that have no record yet.
void RunAtOnce(const RunPlan& plan, const JobRunner& run, std::vector<JobRecord>& records) {
  const std::span<const Job> jobs = std::span(plan.jobs).subspan(records.size());
  std::vector<std::optional<JobRecord>> slots(jobs.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < jobs.size(); i = next++) slots[i].emplace(run(jobs[i]));
  };
  std::vector<std::future<void>> workers(
      std::min<size_t>(plan.options.max_parallel.value_or(jobs.size()), jobs.size()));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
  for (std::optional<JobRecord>& slot : slots) records.push_back(std::move(*slot));
}

// Runs the first prompt, which fills the provider's cache, and has the rest fork its session.
bool WarmUpAndFork(RunPlan& plan, const JobRunner& run, std::vector<JobRecord>& records) {
  const JobRecord& first = records.emplace_back(run(plan.jobs[0]));
  const std::string& session = first.transcript.session_id;
  if (!first.job.headless().requests.fork_reuses_cache || first.status != JobStatus::kOk ||
      session.empty() || !plan.options.keeps_home()) {
    Warn("min-tokens saves nothing here, as " + first.job.id() +
         " gave no session whose fork would reuse the cache");
    return false;
  }
  for (Job& job : std::span(plan.jobs).subspan(1)) {
    job.request.resume = session;
    job.request.fork = true;
  }
  return true;
}

}  // namespace

RunOutcome RunJobs(RunPlan& plan, const JobRunner& run) {
  const RunOptions& options = plan.options;
  RunOutcome outcome{{}, nullptr, nullptr};
  if (options.is_batch()) {
    const bool has_forked = options.strategy == BatchStrategy::kMinTokens && !*options.is_dry &&
                            WarmUpAndFork(plan, run, outcome.records);
    outcome.batch = {{"strategy", kStrategyNames[static_cast<size_t>(options.strategy)]},
                     {"prompt_count", plan.jobs.size()},
                     {"forked", has_forked}};
  }
  if (*options.run_mode == RunMode::kFallback && !*options.is_dry && !options.is_batch()) {
    RunInTurn(plan, run, outcome);
  } else {
    RunAtOnce(plan, run, outcome.records);
  }
  return outcome;
}

}  // namespace hookgate
