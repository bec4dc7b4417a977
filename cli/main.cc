#include <CLI/CLI.hpp>
#include <functional>

#include "base/text.h"
#include "cli/compile/compile.h"
#include "cli/doctor/doctor.h"
#include "cli/explain/explain.h"
#include "cli/init/init.h"
#include "cli/packs/packs.h"
#include "cli/test/test.h"
#include "cli/wire/wire.h"
#include "gate/gate.h"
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
    app_.add_subcommand("gate", "Be the gate hook; see `hookgate gate --help`");
    app_.add_subcommand("mock", "Be the mock hook; see `hookgate mock --help`");
  }

  int Run(int argc, char** argv) {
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
    CLI::App& verb = *app_.add_subcommand(name, summary);
    verb.add_option("--format", format_, "text, or json for programs")
        ->check(CLI::IsMember({"text", "json"}));
    verb.callback([this, job] { job_ = job; });
    return verb;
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
    verb.add_option("--rules", wire_.rules, "Have gate judge by this file alone")
        ->check(RefuseEmpty);
    verb.add_option("--spy-file", wire_.spy_file, "Have gate log each call to this file")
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
  }

  CLI::App app_{"One ruleset for the tool calls of every coding agent.", "hookgate"};
  Job job_;
  std::string format_;
  std::vector<std::string> words_;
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
  try {
    return CommandLine().Run(argc, argv);
  } catch (const std::exception& error) {
    return Print(Error{error.what()}, false);
  }
}
