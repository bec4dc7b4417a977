#include "base/text.h"
#include "cli/flags/verbs.h"
#include "cli/run/run.h"
#include "harness_shapes/headless.h"

namespace hookgate {
namespace {

// As CLI11 shows choices, for options whose values are checked later.
std::string Ids() { return "TEXT:" + OneOf(AllShapes(), &Shape::id).get_description(); }

// Each use of the flag takes one value, as it stands.
CLI::Option* AddRepeatable(CLI::App& verb, const char* name, std::vector<std::string>& values,
                           const char* summary) {
  return verb.add_option(name, values, summary)->allow_extra_args(false);
}

void Refuse(CLI::App& verb, std::string_view flags) {
  while (!flags.empty()) {
    const std::string flag(TakeUntil(flags, ' '));
    const CLI::callback_t refuse = [flag](const CLI::results_t& /*values*/) -> bool {
      throw CLI::ValidationError("oneharness's " + flag + " is not supported by hookgate");
    };
    verb.add_option(flag, refuse)->expected(0, 1)->take_all()->group("");
  }
}

// Its errors go to stderr alone, as oneharness's do.
CLI::App& AddStandIn(Verbs& verbs, RunOptions& options, const char* name, const char* summary,
                     const Verbs::Job& job) {
  const auto checked = [&, job]() -> Result<Report> {
    if (options.style.is_compact && options.style.format == "text")
      return Error{"--compact is JSON, so it cannot be used with --format text"};
    return job();
  };
  CLI::App& verb = verbs.Add(verbs.app, name, summary, checked, {});
  AddFormat(verb, options.style.format, {"text", "json"});
  verb.add_flag("--compact", options.style.is_compact, "JSON on one line");
  verb.add_flag("--no-config", options.ignores_config, "Do not warn of a oneharness.toml");
  Refuse(verb, "--config");
  return verb;
}

void AddSelection(Selection& selection, CLI::App& verb) {
  CLI::Option* all = verb.add_flag("--all", selection.all, "Every harness");
  AddRepeatable(verb, "--harness", selection.harnesses, "These harnesses")
      ->type_name(Ids())
      ->delimiter(',')
      ->excludes(all);
  AddRepeatable(verb, "--exclude", selection.excluded, "But not these")
      ->type_name(Ids())
      ->delimiter(',');
  AddRepeatable(verb, "--bin", selection.programs, "ID=PATH: the executable of a harness");
  verb.add_flag("--require-available", selection.requires_available,
                "Exit 1 if one is not installed");
}

void AddRequest(RunOptions& options, CLI::App& verb) {
  AddRepeatable(verb, "--prompt", options.prompts, "The task")
      ->check([&verb](const std::string& value) {
        // As when an empty variable is not quoted.
        return value.starts_with("--") && verb.get_option_no_throw(value) != nullptr
                   ? "its value is missing"
                   : "";
      });
  AddRepeatable(verb, "--prompt-file", options.prompt_files, "A file that holds it, or - for stdin")
      ->check(RefuseEmpty);
  CLI::Option* system = verb.add_option("--system", options.system, "More system text");
  AddText(verb, "--system-file", options.system_file, "A file that holds it, or - for stdin")
      ->excludes(system);
  AddRepeatable(verb, "--model", options.models, "The model; repeat it for several");
  AddText(verb, "--reasoning", options.reasoning, "The reasoning effort");
  CLI::Option* mode =
      verb.add_option("--mode", options.mode, "What the harness may do without approval")
          ->check(OneOf(kModeNames, std::identity()))
          ->capture_default_str();
  CLI::Option* bypass =
      verb.add_flag_callback(
              "--bypass", [&] { options.mode = "bypass"; }, "The same as --mode bypass")
          ->excludes(mode);
  verb.add_flag("--no-bypass")->description("The same as --mode default")->excludes(mode, bypass);
  verb.add_flag("--permit-prompts", options.permits_prompts,
                "Do not warn of a mode that may wait for approval");
  CLI::Option* resume =
      AddText(verb, "--resume", options.resume, "Continue the session with this id");
  verb.add_flag("--fork", options.fork, "Continue a copy of it")->needs(resume);
  CLI::Option* schema =
      AddText(verb, "--schema", options.schema, "A JSON Schema file that the answer must fit");
  verb.add_option("--schema-max-retries", options.schema_retries, "How often to ask again")
      ->check(CLI::Range(0, 100))
      ->needs(schema)
      ->capture_default_str();
}

void AddRun(Verbs& verbs, RunOptions& options) {
  CLI::App& verb =
      AddStandIn(verbs, options, "run", "Run harnesses on a prompt, with mocks in place", [&] {
        options.arguments = verbs.for_harness;
        return RunHarnesses(options);
      });
  verb.footer("Arguments after -- go to the harness.");
  AddSelection(options.selection, verb);
  AddRequest(options, verb);
  CLI::Option* dry =
      verb.add_flag("--print-command", options.is_dry, "Show each command, and run none");
  CLI::Option* rules =
      AddText(verb, "--mock-rules", options.rules, "Fake calls by this rules file")->excludes(dry);
  verb.add_flag("--stub-as-deny", options.stubs_as_deny,
                "Where a harness cannot rewrite, give a stub's text as a denial")
      ->needs(rules);
  AddText(verb, "--spy-file", options.spy_file, "Append each call to this log")->excludes(dry);
  AddText(verb, "--script", options.script, "Use a scripted model with these steps")->excludes(dry);
  AddText(verb, "--expect", options.expectations, "Exit 1 unless the calls meet these expectations")
      ->excludes(dry);
  verb.add_option("--output-format", options.output_format, "The harness's own format")
      ->check(OneOf(kFormatNames, std::identity()));
  verb.add_flag("--events", options.events, "Report the tool calls");
  verb.add_flag("--stream,!--no-stream", options.stream, "Print each as it comes");
  AddText(verb, "--output-dir", options.output_folder, "Save each harness's output here");
  AddText(verb, "--cwd", options.directory, "Start the harness here");
  AddRepeatable(verb, "--env", options.variables, "NAME=VALUE for the harness");
  verb.add_option("--timeout", options.timeout, "In seconds; 0 for none")
      ->check(CLI::Range(0.0, 1e9).description(""));
  verb.add_option("--run-mode", options.run_mode,
                  "Stop at the first harness that can start the task, or run all")
      ->check(CLI::IsMember({"fallback", "parallel"}))
      ->capture_default_str();
  verb.add_option("--max-parallel", options.max_parallel, "No more than this many at once")
      ->check(CLI::Range(1, 1000).description(""));
  verb.add_flag("--no-history")->description("Accepted; hookgate keeps none");
  Refuse(verb,
         "--history --history-dir --history-name --history-label --history-pointer-file --session "
         "--session-dir --control --batch-strategy --mock-harness");
}

}  // namespace

void AddRunVerbs(Verbs& verbs) {
  auto& options = verbs.Keep<RunOptions>();
  AddRun(verbs, options);
  AddStandIn(verbs, options, "list", "Show what run can do with each harness",
             [&] { return ListHarnesses(options.style); });
  AddSelection(options.selection,
               AddStandIn(verbs, options, "detect", "Show which harnesses are installed",
                          [&] { return DetectHarnesses(options.selection, options.style); }));
}

}  // namespace hookgate
