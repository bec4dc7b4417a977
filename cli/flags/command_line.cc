#include "cli/flags/command_line.h"
#include "base/text.h"
#include "cli/flags/verbs.h"

namespace hookgate {

int RunCommandLine(int argc, char** argv) {
  Verbs verbs;
  CLI::App& app = verbs.app;
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "hookgate " HOOKGATE_VERSION);
  for (const auto add : {AddRulesVerbs, AddProjectVerbs, AddSpyVerbs, AddRunVerbs, AddManualVerbs})
    add(verbs);
  app.add_subcommand("gate", "Be the gate hook; see `hookgate gate --help`");
  app.add_subcommand("mock", "Be the mock hook; see `hookgate mock --help`");

  const std::string_view verb = argc > 1 ? argv[1] : "";
  if (IsOneOf(verb, "history usage interrupt sync config"))
    return Print(Error{Concat({"oneharness's `", verb, "` is not supported by hookgate"})}, false);
  if (verb == "run") {
    char** const end = argv + argc;
    char** const dashes = std::find(argv, end, std::string_view("--"));
    if (dashes != end) verbs.for_harness.assign(dashes + 1, end);
    argc = static_cast<int>(dashes - argv);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    return Print(
        Error{Concat({error.what(),
                      app.got_subcommand("explain") ? "\nPut the whole command in quotes." : "",
                      "\nRun `hookgate --help` for usage."})},
        false);
  }
  if (!verbs.chosen) {
    std::cerr << app.help();
    return 2;
  }
  try {
    return Print(verbs.chosen(), verbs.format == "json");
  } catch (const std::exception& error) {
    return Print(Error{error.what()}, false);
  }
}

}  // namespace hookgate
