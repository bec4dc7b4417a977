#include <CLI/CLI.hpp>
#include <functional>

#include "base/text.h"
#include "cli/attach/attach.h"
#include "cli/compile/compile.h"
#include "cli/doctor/doctor.h"
#include "cli/explain/explain.h"
#include "cli/init/init.h"
#include "cli/packs/packs.h"
#include "cli/run/run.h"
#include "cli/spy/spy.h"
#include "cli/test/test.h"
#include "cli/wire/wire.h"
#include "gate/gate.h"
#include "harness_shapes/headless.h"
#include "mock/mock.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

template <typename Items, typename Name>
CLI::Validator OneOf(const Items& items, Name name) {
  std::vector<std::string> names;
  for (const auto& item : items) names.emplace_back(std::invoke(name, item));
  return CLI::IsMember(names);
}

std::string RefuseEmpty(const std::string& value) { return value.empty() ? "it is empty" : ""; }

class CommandLine {
 public:
  CommandLine() {
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", "hookgate " HOOKGATE_VERSION);
    AddRulesVerbs();
    AddWire();
    AddDoctor();
    AddAttach();
    AddSpy();
    AddRun();
    AddInventory();
    app_.add_subcommand("gate", "Be the gate hook; see `hookgate gate --help`");
    app_.add_subcommand("mock", "Be the mock hook; see `hookgate mock --help`");
  }

  int Run(int argc, char** argv) {
    if (argc > 1 && std::string_view(argv[1]) == "run") {
      char** const end = argv + argc;
      char** const dashes = std::find(argv, end, std::string_view("--"));
      run_.arguments.assign(std::min(dashes + 1, end), end);
      argc = static_cast<int>(dashes - argv);
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& done) {
      return app_.exit(done);
    } catch (const CLI::ParseError& error) {
      return Print(
          Error{Concat({error.what(),
                        app_.got_subcommand("explain") ? "\nPut the whole command in quotes." : "",
                        "\nRun `hookgate --help` for usage."})},
          false);
    }
    if (!job_) {
      std::cerr << app_.help();
      return 2;
    }
    return Print(job_(), format_ == "json");
  }

 private:
  using Job = std::function<Result<Report>()>;

  CLI::App& AddVerb(const char* name, const char* summary, const Job& job) {
    return AddVerb(app_, name, summary, job, {"text", "json"});
  }

  CLI::App& AddVerb(CLI::App& parent, const char* name, const char* summary, const Job& job,
                    const std::vector<std::string>& formats) {
    CLI::App& verb = *parent.add_subcommand(name, summary);
    if (!formats.empty()) AddFormat(verb, format_, formats);
    verb.callback([this, job] { job_ = job; });
    return verb;
  }

  static void AddFormat(CLI::App& verb, std::string& format,
                        const std::vector<std::string>& formats) {
    verb.add_option("--format", format, "Text for people, or a form for programs")
        ->check(CLI::IsMember(formats));
  }

  static CLI::Option* AddText(CLI::App& verb, const char* name, std::string& value,
                              const char* summary) {
    return verb.add_option(name, value, summary)->check(RefuseEmpty);
  }

  void AddFiles(CLI::App& verb) {
    verb.add_option("FILE,--rules", words_,
                    "Rules files; by default, those that gate would use here")
        ->check(RefuseEmpty);
  }

  void AddRulesVerbs() {
    AddVerb("init", "Recommend packs for this project, and write .hookgate/rules.json", Init);
    AddVerb("packs", "List the built-in packs", [this] { return ListPacks(words_); })
        .add_option("NAME", words_, "Packs whose rules to show")
        ->check(OneOf(BuiltInPacks(), &Pack::name));
    CLI::App& explain = AddVerb("explain", "Show how gate judges a command, or an event on stdin",
                                [this] { return Explain(explain_); });
    explain.add_option("COMMAND", explain_.command, "Shell text, in quotes. It is never run.");
    explain.add_option("--rules", explain_.rules, "Judge by this file alone")->check(RefuseEmpty);
    explain.add_option("--harness", explain_.harness, "Whose event it is")
        ->check(OneOf(AllShapes(), &Shape::id))
        ->capture_default_str();
    AddFiles(AddVerb("test", "Run the rules' examples, and find hidden rules",
                     [this] { return TestRules(words_); }));
    AddFiles(AddVerb("compile", "Check rules files, and warm the cache",
                     [this] { return Compile(words_); }));
  }

  static void AddHarnesses(CLI::App& verb, std::vector<std::string>& ids) {
    verb.add_option("HARNESS", ids, "By default, those that are detected")
        ->check(OneOf(AllShapes(), &Shape::id));
  }

  void AddWire() {
    CLI::App& verb = AddVerb("wire", "Show, or write, the settings that make harnesses run gate",
                             [this] { return Wire(wire_); });
    AddHarnesses(verb, wire_.harnesses);
    CLI::Option* apply = verb.add_flag("--apply", wire_.apply, "Write the change");
    verb.add_flag("--check", wire_.check, "Exit 1 if anything would change")->excludes(apply);
    verb.add_flag("--reset", wire_.reset, "Remove the hook instead");
    CLI::Option* user =
        verb.add_flag("--user", wire_.user, "Use your own settings, not the project's");
    verb.add_flag("--portable", wire_.portable, "Write a form to commit, which finds gate on PATH")
        ->excludes(user);
    CLI::Option* mock = verb.add_flag(
        "--mock", wire_.mock, "Wire mock instead, for the events before and after each call");
    verb.add_flag("--stub-as-deny", wire_.stubs_as_deny, "Pass this on to mock")->needs(mock);
    verb.add_option("--rules", wire_.rules, "Have the hook judge by this file alone")
        ->check(RefuseEmpty);
    verb.add_option("--spy-file", wire_.spy_file, "Have the hook log each call to this file")
        ->check(RefuseEmpty);
  }

  void AddDoctor() {
    CLI::App& verb = AddVerb("doctor", "Find out whether the hook is really on",
                             [this] { return Doctor(doctor_); });
    AddHarnesses(verb, doctor_.harnesses);
    CLI::Option* live = verb.add_flag(
        "--live", doctor_.live,
        "Instead, start each installed harness in a scratch project, against a scripted model");
    verb.add_flag("--user", doctor_.user, "With --live: wire at user scope")->needs(live);
    verb.add_flag("--mock", doctor_.mock, "With --live: check mock's ways of faking")->needs(live);
  }

  void AddAttach() {
    CLI::App& verb = AddVerb("attach", "Show, or write, a summary of the rules in AGENTS.md",
                             [this] { return Attach(attach_); });
    CLI::Option* apply = verb.add_flag("--apply", attach_.apply, "Write the change");
    verb.add_flag("--check", attach_.check, "Exit 1 if the block would change")->excludes(apply);
    CLI::Option* reset = verb.add_flag("--reset", attach_.reset, "Remove the block instead");
    CLI::Option* block =
        AddText(verb, "--block", attach_.block, "Work on a block of your own, with this name");
    AddText(verb, "--from", attach_.source, "The file that holds its text, or - for stdin")
        ->needs(block)
        ->excludes(reset);
    verb.add_flag("--repair", attach_.repair,
                  "Only restore the markers around a summary that lost them")
        ->excludes(reset, block);
  }

  CLI::App& AddSpyVerb(CLI::App& spy, const char* name, const char* summary,
                       Result<Report> (*job)(const SpyOptions&),
                       const std::vector<std::string>& formats = {"text", "json"}) {
    const auto run = [this, job] {
      spy_.format = format_;
      return job(spy_);
    };
    CLI::App& verb = AddVerb(spy, name, summary, run, formats);
    verb.add_option("LOG", spy_.log, "The spy log")->required();
    return verb;
  }

  CLI::App& WithFilter(CLI::App& verb) {
    CLI::Option* match = verb.add_option("--match", spy_.match,
                                         "Only calls that satisfy this JSON, as a rule's `match`")
                             ->check(RefuseEmpty);
    verb.add_option("--run", spy_.run, "Only calls that run this command, such as 'git push'")
        ->check(RefuseEmpty)
        ->excludes(match);
    return verb;
  }

  void AddSpy() {
    CLI::App& spy = *app_.add_subcommand("spy", "Read a spy log")->require_subcommand(1);
    WithFilter(AddSpyVerb(spy, "list", "Show the calls", SpyList));
    WithFilter(AddSpyVerb(spy, "tail", "Show the last calls, then each new one", SpyTail))
        .add_option("-n,--lines", spy_.last, "How many to start with");

    CLI::App& check =
        WithFilter(AddSpyVerb(spy, "assert", "Exit 1 unless the calls are as expected", SpyAssert,
                              {"text", "json", "junit"}));
    const CLI::Validator is_count = CLI::Range(int64_t{0}, INT64_MAX).description("");
    check
        .add_option("--times", spy_.bounds.times, "Exactly this many; the default is at least one")
        ->check(is_count);
    check.add_option("--at-least", spy_.bounds.at_least, "No fewer")->check(is_count);
    check.add_option("--at-most", spy_.bounds.at_most, "No more")->check(is_count);
    check.add_flag("--never", spy_.bounds.never, "None");
    check.add_option("--expect", spy_.expectations, "A file of several expectations")
        ->check(RefuseEmpty)
        ->excludes("--match", "--run", "--times", "--at-least", "--at-most", "--never");

    for (CLI::App* verb :
         {&AddSpyVerb(spy, "stats", "Count the calls that each rule matches", SpyStats),
          &AddSpyVerb(spy, "replay", "Show the calls that other rules would judge differently",
                      SpyReplay)}) {
      verb->add_option("--rules", spy_.rules, "The rules file")->required()->check(RefuseEmpty);
    }
    AddSpyVerb(spy, "to-rules", "Print stubs that replay the recorded results", SpyToRules, {});
  }

  // Each use of the flag takes one value, as it stands.
  static CLI::Option* AddRepeatable(CLI::App& verb, const char* name,
                                    std::vector<std::string>& values, const char* summary) {
    return verb.add_option(name, values, summary)->allow_extra_args(false);
  }

  // Its errors go to stderr alone, as oneharness's do.
  CLI::App& AddStandIn(const char* name, const char* summary, const Job& job) {
    const auto checked = [this, job]() -> Result<Report> {
      if (run_.style.is_compact && run_.style.format == "text")
        return Error{"--compact is JSON, so it cannot be used with --format text"};
      return job();
    };
    CLI::App& verb = AddVerb(app_, name, summary, checked, {});
    AddFormat(verb, run_.style.format, {"text", "json"});
    verb.add_flag("--compact", run_.style.is_compact, "JSON on one line");
    verb.add_flag("--no-config", run_.ignores_config, "Do not warn of a oneharness.toml");
    Refuse(verb, "--config");
    return verb;
  }

  static void Refuse(CLI::App& verb, std::string_view flags) {
    while (!flags.empty()) {
      const std::string flag(TakeUntil(flags, ' '));
      const CLI::callback_t refuse = [flag](const CLI::results_t& /*values*/) -> bool {
        throw CLI::ValidationError("oneharness's " + flag + " is not supported by hookgate");
      };
      verb.add_option(flag, refuse)->expected(0, 1)->take_all()->group("");
    }
  }

  void AddSelection(CLI::App& verb) {
    Selection& selection = run_.selection;
    CLI::Option* all = verb.add_flag("--all", selection.all, "Every harness");
    AddRepeatable(verb, "--harness", selection.harnesses, "These harnesses, by id")
        ->delimiter(',')
        ->excludes(all);
    AddRepeatable(verb, "--exclude", selection.excluded, "But not these")->delimiter(',');
    AddRepeatable(verb, "--bin", selection.programs, "ID=PATH: the executable of a harness");
    verb.add_flag("--require-available", selection.requires_available,
                  "Exit 1 if one is not installed");
  }

  void AddRequest(CLI::App& verb) {
    AddRepeatable(verb, "--prompt", run_.prompts, "The task")
        ->check([&verb](const std::string& value) {
          // As when an empty variable is not quoted.
          return value.starts_with("--") && verb.get_option_no_throw(value) != nullptr
                     ? "its value is missing"
                     : "";
        });
    AddRepeatable(verb, "--prompt-file", run_.prompt_files, "A file that holds it, or - for stdin")
        ->check(RefuseEmpty);
    CLI::Option* system = verb.add_option("--system", run_.system, "More system text");
    AddText(verb, "--system-file", run_.system_file, "A file that holds it, or - for stdin")
        ->excludes(system);
    AddRepeatable(verb, "--model", run_.models, "The model; repeat it for several");
    AddText(verb, "--reasoning", run_.reasoning, "The reasoning effort");
    CLI::Option* mode =
        verb.add_option("--mode", run_.mode, "What the harness may do without approval")
            ->check(OneOf(kModeNames, std::identity()))
            ->capture_default_str();
    CLI::Option* bypass =
        verb.add_flag_callback(
                "--bypass", [this] { run_.mode = "bypass"; }, "The same as --mode bypass")
            ->excludes(mode);
    verb.add_flag("--no-bypass")->description("The same as --mode default")->excludes(mode, bypass);
    verb.add_flag("--permit-prompts", run_.permits_prompts,
                  "Do not warn of a mode that may wait for approval");
    CLI::Option* resume =
        AddText(verb, "--resume", run_.resume, "Continue the session with this id");
    verb.add_flag("--fork", run_.fork, "Continue a copy of it")->needs(resume);
    CLI::Option* schema =
        AddText(verb, "--schema", run_.schema, "A JSON Schema file that the answer must fit");
    verb.add_option("--schema-max-retries", run_.schema_retries, "How often to ask again")
        ->check(CLI::Range(0, 100))
        ->needs(schema)
        ->capture_default_str();
  }

  void AddRun() {
    CLI::App& verb = AddStandIn("run", "Run harnesses on a prompt, with mocks in place",
                                [this] { return RunHarnesses(run_); });
    verb.footer("Arguments after -- go to the harness.");
    AddSelection(verb);
    AddRequest(verb);
    CLI::Option* dry =
        verb.add_flag("--print-command", run_.is_dry, "Show each command, and run none");
    CLI::Option* rules =
        AddText(verb, "--mock-rules", run_.rules, "Fake calls by this rules file")->excludes(dry);
    verb.add_flag("--stub-as-deny", run_.stubs_as_deny,
                  "Where a harness cannot rewrite, give a stub's text as a denial")
        ->needs(rules);
    AddText(verb, "--spy-file", run_.spy_file, "Append each call to this log")->excludes(dry);
    AddText(verb, "--script", run_.script, "Use a scripted model with these steps")->excludes(dry);
    AddText(verb, "--expect", run_.expectations, "Exit 1 unless the calls meet these expectations")
        ->excludes(dry);
    verb.add_option("--output-format", run_.output_format, "The harness's own format")
        ->check(OneOf(kFormatNames, std::identity()));
    verb.add_flag("--events", run_.events, "Report the tool calls");
    verb.add_flag("--stream,!--no-stream", run_.stream, "Print each as it comes");
    AddText(verb, "--output-dir", run_.output_folder, "Save each harness's output here");
    AddText(verb, "--cwd", run_.directory, "Start the harness here");
    AddRepeatable(verb, "--env", run_.variables, "NAME=VALUE for the harness");
    verb.add_option("--timeout", run_.timeout, "In seconds; 0 for none")
        ->check(CLI::Range(0.0, 1e9).description(""));
    verb.add_option("--run-mode", run_.run_mode,
                    "Stop at the first harness that can start the task, or run all")
        ->check(CLI::IsMember({"fallback", "parallel"}))
        ->capture_default_str();
    verb.add_option("--max-parallel", run_.max_parallel, "No more than this many at once")
        ->check(CLI::Range(1, 1000).description(""));
    verb.add_flag("--no-history")->description("Accepted; hookgate keeps none");
    Refuse(
        verb,
        "--history --history-dir --history-name --history-label --history-pointer-file --session "
        "--session-dir --control --batch-strategy --mock-harness");
  }

  void AddInventory() {
    AddStandIn("list", "Show what run can do with each harness",
               [this] { return ListHarnesses(run_.style); });
    AddSelection(AddStandIn("detect", "Show which harnesses are installed",
                            [this] { return DetectHarnesses(run_.selection, run_.style); }));
  }

  CLI::App app_{"One ruleset for the tool calls of every coding agent.", "hookgate"};
  Job job_;
  std::string format_;
  std::vector<std::string> words_;
  AttachOptions attach_;
  RunOptions run_;
  SpyOptions spy_;
  WireOptions wire_;
  DoctorOptions doctor_;
  ExplainOptions explain_{.harness = std::string(AllShapes().front()->id)};
};

}  // namespace
}  // namespace hookgate

int main(int argc, char** argv) {
  using namespace hookgate;
  const std::string_view verb = argc > 1 ? argv[1] : "";
  if (verb == "gate" || verb == "mock")
    RunHook(verb == "gate" ? kGate : kMock, {argv + 2, argv + argc});
  if (IsOneOf(verb, "history usage interrupt sync config"))
    return Print(Error{Concat({"oneharness's `", verb, "` is not supported by hookgate"})}, false);
  try {
    return CommandLine().Run(argc, argv);
  } catch (const std::exception& error) {
    return Print(Error{error.what()}, false);
  }
}
