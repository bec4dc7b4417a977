#include "cli/flags/command_line.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/core/libraries.h"
#include "cli/flags/verbs.h"

namespace hookgate {

namespace {

Report ListEverydayVerbs(const CLI::App& app) {
  Report report;
  report.Line({"hookgate guards your work from coding agents, and takes back what they did."});
  report.Line({});
  for (const CLI::App* verb : app.get_subcommands({})) {
    if (verb->get_group() == kEveryday)
      report.Line({absl::StrFormat("  hookgate %-10s", verb->get_name()), verb->get_description()});
  }
  report.Line({});
  report.Line(
      {"Start with `hookgate setup --apply`. `hookgate --help` lists all verbs, and `hookgate VERB "
       "--help` explains one."});
  return report;
}

}  // namespace

int RunCommandLine(std::span<const VerbDefinition> definitions, int argc, char** argv) {
  Verbs verbs;
  CLI::App& app = verbs.app;
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "hookgate " HOOKGATE_VERSION);
  for (const auto& [add, heading] : definitions) {
    add(verbs);
    app.get_subcommands({}).back()->group(heading);
  }
  for (const auto& [name, summary] :
       {std::pair("gate", "Be the gate hook; see `hookgate gate --help`"),
        {"mock", "Be the mock hook; see `hookgate mock --help`"},
        {"mock-harness", "Be a harness that prints $MOCK_STDOUT, for tests"}})
    app.add_subcommand(name, summary)->group("Started by other programs");

  const std::string_view verb = argc > 1 ? argv[1] : "";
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
        Error{absl::StrCat(
            error.what(), app.got_subcommand("explain") ? "\nPut the whole command in quotes." : "",
            "\nRun `hookgate --help` for usage.")},
        false);
  }
  if (argc == 1) return Print(ListEverydayVerbs(app), /*as_json=*/false);
  if (!verbs.chosen) {
    std::cerr << app.help();
    return 2;
  }
  return Print(CatchLibraryErrors(verbs.chosen), verbs.format == "json");
}

}  // namespace hookgate
