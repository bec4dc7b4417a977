#include "cli/run/job.h"

#include <algorithm>
#include "base/text.h"
#include "cli/machine.h"
#include "cli/model/scripted_model.h"
#include "cli/process/launch.h"
#include "cli/run/failure.h"
#include "cli/run/mocking.h"
#include "cli/run/scripted_home.h"

namespace hookgate {
namespace {

using Status = JobRecord::Status;

Launch LaunchFor(const Job& job, const RunPlan& plan, const std::string& folder,
                 const std::string& misfit) {
  const Headless& headless = job.headless();
  Request request = job.request;
  request.folder = folder;
  if (plan.script && request.model.empty()) request.model = headless.scripted_model;
  if (plan.schema) {
    const std::string schema = Dump(plan.schema_data);
    if (headless.takes_schema && schema.size() <= kLongestArgument) {
      request.schema = schema;
    } else {
      request.prompt +=
          "\n\nAnswer with one JSON value and no other text. It must fit this JSON Schema: " +
          schema;
    }
  }
  if (!misfit.empty()) request.prompt += "\n\nAn earlier answer did not fit the schema: " + misfit;
  return headless.start(request, headless.WordsOf(request.mode));
}

// The user's own arguments go last.
void SetLaunch(Launch launch, const RunPlan& plan, JobRecord& record) {
  const std::vector<std::string>& more = plan.options.arguments;
  for (const std::string& argument : more) launch.switches.erase(argument);
  launch.argv = ArgumentsOf(launch);
  launch.switches.clear();
  launch.argv.insert(launch.argv.end(), more.begin(), more.end());
  record.command = launch.argv;
  record.command.insert(record.command.begin(), record.job.bin);
  record.launch = std::move(launch);
}

void SetStatus(JobRecord& record) {
  const std::string id = record.job.id();
  switch (record.ended.cause) {
    case Ended::Cause::kExited:
    case Ended::Cause::kKilled:
      record.status = record.ended.code == 0 ? Status::kOk : Status::kNonzero;
      break;
    case Ended::Cause::kNotStarted:
      record.status = Status::kSpawnError;
      record.error = "cannot start " + std::exchange(record.ended.err, "");
      break;
    case Ended::Cause::kTimedOut:
      record.status = Status::kTimeout;
      record.error = id + " was ended at its timeout; raise --timeout to give it longer";
      break;
    case Ended::Cause::kCancelled:
      record.status = Status::kCancelled;
      record.error = id + " was cancelled";
      break;
    case Ended::Cause::kFlooded:
      record.status = Status::kCancelled;
      record.error = id + " was ended, as its output passed the limit of 256 MiB";
      break;
  }
}

// A transcript's tool output and answers may say anything, so only its errors are searched,
// and plain stdout only if stderr is silent.
void ClassifyFailure(JobRecord& record) {
  if (record.transcript.has_deferred_call) {
    record.failure_kind = {"tool_deferred", "stdout"};
    record.error =
        record.job.id() + " deferred a tool call instead of making it, and has no answer";
  }
  const bool hides_failure = record.status == Status::kOk && record.transcript.ends_in_error;
  if (record.status != Status::kNonzero && !hides_failure) return;
  const std::string& out = record.ended.out;
  const bool is_plain = Trim(record.ended.err).empty() && !Contains(out, "{\"");
  for (const auto& [words, source] :
       {std::pair<std::string_view, const char*>(record.ended.err, "stderr"),
        {is_plain ? out : record.transcript.errors, "stdout"}}) {
    if (record.failure_kind.text.empty())
      record.failure_kind = {std::string(FailureKindIn(words)), source};
  }
  if (hides_failure && record.error.empty())
    record.error =
        Concat({record.job.id(), " reported an error: ", LastLine(record.transcript.errors)});
}

void CheckAnswer(const AnswerSchema& schema, JobRecord& record) {
  const std::string& structured = record.transcript.structured;
  const std::optional<Data> answer =
      FindJsonAnswer(structured.empty() ? record.answer.text : structured);
  record.structured = answer.value_or(Data());
  record.schema_error = answer ? schema.FindMisfit(*answer) : "the answer holds no JSON value";
}

// What lasts through all the attempts of a job that really runs.
class Runner {
 public:
  Runner(const RunPlan& plan, const EventSink& sink, JobRecord& record)
      : plan_(plan), sink_(sink), record_(record), job_(record.job) {
    variables_ =
        plan.script ? ScriptedEnvironment(*job_.driver, scratch_) : ThisMachine().variables;
    for (const auto& [name, value] : plan.variables) variables_[name] = value;
    if (plan.has_hook) mocking_.emplace(plan, *job_.driver, scratch_);
  }

  void Run() {
    do {
      Attempt();
      if (plan_.schema) CheckAnswer(*plan_.schema, record_);
    } while (record_.status == Status::kOk && record_.error.empty() &&
             !record_.schema_error.empty() && record_.attempts <= plan_.options.schema_retries);
    if (!mocking_) return;
    record_.mock = mocking_->Coverage();
    if (!plan_.options.expectations.empty()) record_.expectations = mocking_->CheckExpectations();
  }

 private:
  void Attempt() {
    ++record_.attempts;
    Launch launch = LaunchFor(job_, plan_, scratch_.Path("."), record_.schema_error);
    std::optional<ScriptedModel> model;
    if (plan_.script) {
      model.emplace(*job_.driver, *plan_.script);
      job_.headless().add_model(model->url(), plan_.directory, launch);
    }
    if (mocking_) mocking_->AddTo(launch);
    SetLaunch(std::move(launch), plan_, record_);
    const std::vector<std::string> litter =
        model ? FindAbsentLitter(*job_.driver, plan_.directory) : std::vector<std::string>();
    Execute();
    for (const std::string& path : litter) std::remove(path.c_str());
    SetStatus(record_);
    ClassifyFailure(record_);
    if (model) CheckScript(*model);
    if (mocking_) CheckHook();
  }

  void Execute() {
    const Process process = WithLaunch(
        {{job_.program}, plan_.directory, variables_, std::chrono::duration<double>(job_.timeout)},
        record_.launch);
    OutputReader reader(job_.headless(), job_.request.format);
    // Plain text that is asked to be JSON is the answer, whatever fields it has.
    const bool is_transcript = !plan_.schema || job_.request.format != OutputFormat::kText;
    const auto pass_on = [&](bool is_last) {
      if (mocking_) mocking_->Forward();
      return !sink_ || std::ranges::all_of(reader.TakeNewEvents(is_last), sink_);
    };
    const auto start = std::chrono::steady_clock::now();
    record_.ended = Watch(process, [&](std::string_view out) {
      if (is_transcript) reader.Read(out);
      return pass_on(false);
    });
    record_.duration_ms = (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1);
    if (is_transcript) reader.Finish(record_.ended.out);
    pass_on(true);
    record_.answer = reader.AnswerIn(record_.ended.out);
    record_.transcript = reader.transcript();
    record_.events = {};
    for (size_t i = 0; i < record_.transcript.events.size(); ++i) {
      record_.events.push_back(
          reader.EventData(i, record_.ended.timed_out() ? "timeout" : "interrupted"));
    }
  }

  void CheckScript(const ScriptedModel& model) {
    record_.model_saw = model.Results();
    record_.model_requests = model.Requests();
    const size_t calls = plan_.script->size() - static_cast<size_t>(std::ranges::count(
                                                    *plan_.script, Step::Type::kSay, &Step::type));
    if (record_.status != Status::kOk || !record_.error.empty() ||
        record_.model_saw->size() >= calls)
      return;
    record_.error = Concat({job_.id(), " ended after ", std::to_string(record_.model_saw->size()),
                            " of the script's ", Count(calls, "call")});
  }

  void CheckHook() {
    const Transcript& transcript = record_.transcript;
    const bool shows_calls = std::ranges::any_of(transcript.events,
                                                 [](const ToolEvent& event) {
                                                   return event.meets_hooks && !event.is_result;
                                                 }) ||
                             (transcript.events.empty() && transcript.implies_calls) ||
                             (record_.model_saw && !record_.model_saw->empty());
    if (!shows_calls || mocking_->has_fired()) return;
    record_.failure_kind = {"hook_never_fired", "stdout"};
    record_.error =
        job_.id() +
        " made tool calls, but the mock hook never fired, so none was mocked or logged. "
        "Its hooks may be disabled, or it may have refused the calls first; see --mode.";
  }

  const RunPlan& plan_;
  const EventSink& sink_;
  JobRecord& record_;
  const Job& job_;
  Scratch scratch_;
  Variables variables_;
  std::optional<Mocking> mocking_;
};

}  // namespace

JobRecord RunJob(const Job& job, const RunPlan& plan, const EventSink& sink) {
  JobRecord record(job);
  SetLaunch(LaunchFor(job, plan, "<TEMPORARY>", ""), plan, record);
  if (plan.options.is_dry) {
    record.status = Status::kPlanned;
  } else if (job.program.empty()) {
    record.error = Concat({"`", job.bin, "` was not found or is not executable, so ", job.id(),
                           " was skipped. To install it: ", job.headless().install_hint});
  } else if (IsInterrupted()) {
    record.ended.cause = Ended::Cause::kCancelled;
    SetStatus(record);
  } else {
    try {
      Runner(plan, sink, record).Run();
    } catch (const std::exception& error) {
      record.status = Status::kSpawnError;
      record.error = error.what();
    }
  }
  return record;
}

}  // namespace hookgate
