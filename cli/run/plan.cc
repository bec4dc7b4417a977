#include "cli/run/plan.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include "base/text.h"
#include "cli/inputs.h"
#include "cli/model/scripted_model.h"
#include "cli/policy.h"
#include "cli/run/script.h"
#include "cli/spy/expectations.h"
#include "mock/mock.h"

namespace hookgate {
namespace {

template <typename Enum, size_t kSize>
Enum Named(const std::string_view (&names)[kSize], std::string_view name) {
  return static_cast<Enum>(std::ranges::find(names, name) - names);
}

Result<std::string> TextOrFile(const std::string& text, const std::string& file) {
  return file.empty() ? text : ReadTextOrStdin(file);
}

Result<Data> ReadData(const std::string& path, std::string_view noun) {
  const Result<std::string> text = ReadUsersFile(path);
  Result<Data> data = text ? ParseData(*text) : text.error();
  if (!data) return Error{Concat({"invalid ", noun, " `", path, "`: ", data.error().message})};
  return data;
}

std::optional<Error> CheckCombination(const RunOptions& options) {
  const std::pair<bool, const char*> checks[] = {
      {!options.selection.all && options.selection.harnesses.empty(),
       "no harness is selected; pass --harness ID or --all"},
      {options.prompts.size() + options.prompt_files.size() > 1,
       "batches, of more than one prompt, are not supported"},
      {options.prompts.empty() && options.prompt_files.empty() && options.script.empty(),
       "there is no prompt; pass --prompt, --prompt-file or --script"},
      {options.system_file == "-" && std::ranges::count(options.prompt_files, "-") > 0,
       "stdin (`-`) can be named only once"},
      {options.stream && !options.schema.empty(), "--stream cannot be used with --schema"},
      {options.resume.starts_with('-') || options.reasoning.starts_with('-') ||
           std::ranges::any_of(options.models, [](auto& model) { return model.starts_with('-'); }),
       "a model, effort or session id cannot start with `-`"},
      {!options.script.empty() && !options.resume.empty() &&
           std::ranges::none_of(options.variables, [](auto& v) { return v.starts_with("HOME="); }),
       "a scripted run has a throw-away home; for --resume, give both runs one with --env "
       "HOME=DIR"},
  };
  for (const auto& [is_wrong, message] : checks) {
    if (is_wrong) return Error{message};
  }
  return {};
}

Result<Request> ReadRequest(const RunOptions& options) {
  const Result<std::string> prompt =
      TextOrFile(options.prompts.empty() ? std::string(kScriptedPrompt) : options.prompts[0],
                 options.prompt_files.empty() ? "" : options.prompt_files[0]);
  if (!prompt) return prompt.error();
  if (Trim(*prompt).empty()) return Error{"the prompt is empty"};
  const Result<std::string> system = TextOrFile(options.system, options.system_file);
  if (!system) return system.error();
  return Request{.prompt = *prompt,
                 .system = *system,
                 .reasoning = options.reasoning,
                 .resume = options.resume,
                 .fork = options.fork,
                 .mode = Named<Mode>(kModeNames, options.mode)};
}

// What the harness lacks for this job. Empty if nothing.
std::string FindLack(const Job& job, const RunPlan& plan) {
  const Headless& headless = job.headless();
  const Request& request = job.request;
  if (headless.WordsOf(request.mode) == nullptr)
    return Concat({"has no `", NameOf(request.mode), "` mode; `hookgate list` shows its modes"});
  Launch mode;
  mode.AddWords(headless.WordsOf(request.mode));
  for (const auto& [name, value] : mode.variables) {
    if (plan.variables.contains(name)) return "gets " + name + " from --mode, not from --env";
  }
  if (request.fork && !headless.can_fork) return "cannot --fork a session";
  if (!request.reasoning.empty() && !headless.takes_reasoning) return "takes no --reasoning";
  if (!request.reasoning.empty() && headless.reasoning_needs_model && request.model.empty())
    return "takes --reasoning only with --model";
  if (request.format != OutputFormat::kText && headless.events_format == OutputFormat::kText)
    return "has no --output-format but `text`";
  if (plan.script && headless.add_model == nullptr) return "cannot be run with --script";
  for (const std::string& argument : plan.options.arguments) {
    if (plan.has_hook &&
        IsOneOf(argument.substr(0, argument.find('=')), headless.flags_against_hook))
      return "would run without the mock hook, given `" + argument + "`";
  }
  return "";
}

// Plain text would not show whether a hook has missed calls.
OutputFormat FormatFor(const Headless& headless, const RunPlan& plan) {
  const RunOptions& options = plan.options;
  if (!options.output_format.empty())
    return Named<OutputFormat>(kFormatNames, options.output_format);
  const bool avoids_text = headless.format == OutputFormat::kText && (plan.has_hook || plan.script);
  return options.events || options.stream || avoids_text ? headless.events_format : headless.format;
}

std::optional<Error> PlanJobs(const Request& request, RunPlan& plan) {
  constexpr double kApprovalWait = 120;
  const RunOptions& options = plan.options;
  const Result<std::vector<Candidate>> candidates = Select(options.selection);
  if (!candidates) return candidates.error();
  for (const Candidate& candidate : *candidates) {
    Job job{candidate, request, options.timeout.value_or(0)};
    job.request.format = FormatFor(job.headless(), plan);
    if (job.headless().default_mode_may_wait && request.mode == Mode::kDefault) {
      job.timeout = options.timeout.value_or(kApprovalWait);
      if (!options.permits_prompts)
        plan.warnings.push_back(
            job.id() +
            " may wait for an approval in the default mode, so it "
            "gets 120 s unless --timeout is given. --permit-prompts silences this.");
    }
    for (const std::string& model :
         options.models.empty() ? std::vector<std::string>(1) : options.models) {
      job.request.model = model;
      if (const std::string lack = FindLack(job, plan); !lack.empty())
        return Error{job.id() + " " + lack};
      plan.jobs.push_back(job);
    }
  }
  if (options.stream && options.run_mode == "parallel" && plan.jobs.size() > 1)
    return Error{"--stream needs one harness and model, or --run-mode fallback"};
  if (!options.resume.empty() && candidates->size() > 1 && options.run_mode == "parallel")
    return Error{"--resume needs one harness, whose session it is"};
  return {};
}

std::optional<Error> PlanMocks(RunPlan& plan) {
  const RunOptions& options = plan.options;
  plan.spy_file = AbsoluteOrEmpty(options.spy_file);
  for (const char* name : kMock.spy_variables) {
    if (plan.has_hook && plan.spy_file.empty()) plan.spy_file = AbsoluteOrEmpty(Variable(name));
  }
  if (!options.expectations.empty()) {
    const Result<Expectations> expected = ReadExpectations({.expectations = options.expectations});
    if (!expected) return expected.error();
  }
  plan.rules = AbsoluteOrEmpty(options.rules);
  if (plan.rules.empty()) return {};
  if (ToValidUtf8(plan.rules) != plan.rules)
    return Error{"a harness's settings cannot hold this path, which is not UTF-8: " + plan.rules};
  if (exists(std::filesystem::path(plan.rules)) && !std::filesystem::is_regular_file(plan.rules))
    return Error{"--mock-rules must name a regular file, as each call reads it"};
  Arena arena;
  SpyLog log(nullptr);
  const Layer layer{{plan.rules}, Authority::kTest, "", options.stubs_as_deny, &log};
  const Result<CompiledLayer> compiled = CompileLayer(layer, arena);
  if (!compiled) return compiled.error();
  for (const Job& job : plan.jobs) {
    if (const auto error = FindInexpressible(Image(compiled->image), job.driver->shape, layer))
      return Error{Concat({"cannot use `", options.rules, "`: ", error->message})};
  }
  plan.rules_data = *ReadData(plan.rules, "rules file");
  return {};
}

std::optional<Error> PlanSchema(RunPlan& plan) {
  const std::string& path = plan.options.schema;
  if (path.empty()) return {};
  const Result<Data> data = ReadData(path, "schema");
  if (!data) return data.error();
  const auto schema = AnswerSchema::Make(*data);
  if (!schema) return Error{Concat({"invalid schema `", path, "`: ", schema.error().message})};
  plan.schema_data = *data;
  plan.schema = *schema;
  return {};
}

std::optional<Error> PlanProcess(RunPlan& plan) {
  const RunOptions& options = plan.options;
  std::error_code error;
  plan.directory =
      std::filesystem::canonical(options.directory.empty() ? "." : options.directory, error);
  if (error || !std::filesystem::is_directory(plan.directory))
    return Error{"--cwd names no directory: " + options.directory};
  for (const std::string& setting : options.variables) {
    const size_t equals = setting.find('=');
    if (equals == 0 || equals == kNotFound) return Error{"--env takes NAME=VALUE"};
    plan.variables[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  if (!options.ignores_config && access((plan.directory + "/oneharness.toml").c_str(), F_OK) == 0)
    plan.warnings.emplace_back(
        "oneharness.toml is not supported, and was not read. --no-config silences this.");
  if (options.script.empty()) return {};
  const Result<std::vector<Step>> script = LoadScript(options.script, plan.directory);
  if (!script) return script.error();
  plan.script = *script;
  return {};
}

}  // namespace

Result<RunPlan> PlanRun(const RunOptions& options) {
  if (const std::optional<Error> error = CheckCombination(options)) return *error;
  const Result<Request> request = ReadRequest(options);
  if (!request) return request.error();
  RunPlan plan{.options = options, .prompt = request->prompt};
  plan.has_hook =
      !options.rules.empty() || !options.spy_file.empty() || !options.expectations.empty();
  std::optional<Error> error = PlanProcess(plan);
  if (!error) error = PlanSchema(plan);
  if (!error) error = PlanJobs(*request, plan);
  if (!error) error = PlanMocks(plan);
  if (error) return *error;
  return plan;
}

}  // namespace hookgate
