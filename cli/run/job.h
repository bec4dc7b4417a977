// One harness, run for its answer.
#ifndef HOOKGATE_CLI_RUN_JOB_H_
#define HOOKGATE_CLI_RUN_JOB_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "cli/process/process.h"
#include "cli/run/output.h"
#include "cli/run/plan.h"

namespace hookgate {

// What is known of a job at its end. Under a schema, it is of the last attempt.
struct JobRecord {
  enum class Status : uint8_t {
    kOk,
    kNonzero,
    kTimeout,
    kCancelled,
    kSpawnError,
    kSkipped,
    kPlanned
  };

  explicit JobRecord(const Job& of) : job(of) {}

  bool succeeded() const {
    return status == Status::kOk && error.empty() && schema_error.empty() &&
           (!expectations || expectations->ok);
  }

  const Job& job;
  Status status = Status::kSkipped;
  std::string error;
  Sourced failure_kind;
  Launch launch;
  std::vector<std::string> command;
  Ended ended;
  std::optional<int64_t> duration_ms;

  Sourced answer;
  Transcript transcript;
  Data events;

  unsigned attempts = 0;
  Data structured;
  std::string schema_error;

  Data mock;
  std::optional<Report> expectations;
  std::optional<std::vector<std::string>> model_saw;
  std::string model_requests;
};

// Gets each event as it comes. False cancels the job.
using EventSink = std::function<bool(const Data& event)>;

// Whatever goes wrong is in the record.
JobRecord RunJob(const Job& job, const RunPlan& plan, const EventSink& sink);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_RUN_JOB_H_
