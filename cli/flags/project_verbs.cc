#include "cli/attach/attach.h"
#include "cli/doctor/doctor.h"
#include "cli/flags/verbs.h"
#include "cli/wire/wire.h"
#include "harness_shapes/shape.h"

namespace hookgate {
namespace {

void AddHarnesses(CLI::App& verb, std::vector<std::string>& ids) {
  verb.add_option("HARNESS", ids, "By default, those that are detected")
      ->check(OneOf(AllShapes(), &Shape::id));
}

void AddWire(Verbs& verbs) {
  auto& options = verbs.Keep<WireOptions>();
  CLI::App& verb = verbs.Add("wire", "Show, or write, the settings that make harnesses run gate",
                             [&] { return Wire(options); });
  AddHarnesses(verb, options.harnesses);
  CLI::Option* apply = verb.add_flag("--apply", options.apply, "Write the change");
  verb.add_flag("--check", options.check, "Exit 1 if anything would change")->excludes(apply);
  verb.add_flag("--reset", options.reset, "Remove the hook instead");
  CLI::Option* user =
      verb.add_flag("--user", options.user, "Use your own settings, not the project's");
  verb.add_flag("--portable", options.portable, "Write a form to commit, which finds gate on PATH")
      ->excludes(user);
  CLI::Option* mock = verb.add_flag("--mock", options.mock,
                                    "Wire mock instead, for the events before and after each call");
  verb.add_flag("--stub-as-deny", options.stubs_as_deny, "Pass this on to mock")->needs(mock);
  AddText(verb, "--rules", options.rules, "Have the hook judge by this file alone");
  AddText(verb, "--spy-file", options.spy_file, "Have the hook log each call to this file");
}

void AddDoctor(Verbs& verbs) {
  auto& options = verbs.Keep<DoctorOptions>();
  CLI::App& verb = verbs.Add("doctor", "Find out whether the hook is really on",
                             [&] { return Doctor(options); });
  AddHarnesses(verb, options.harnesses);
  CLI::Option* live = verb.add_flag(
      "--live", options.live,
      "Instead, start each installed harness in a scratch project, against a scripted model");
  verb.add_flag("--user", options.user, "With --live: wire at user scope")->needs(live);
  verb.add_flag("--mock", options.mock, "With --live: check mock's ways of faking")->needs(live);
}

void AddAttach(Verbs& verbs) {
  auto& options = verbs.Keep<AttachOptions>();
  CLI::App& verb = verbs.Add("attach", "Show, or write, a summary of the rules in AGENTS.md",
                             [&] { return Attach(options); });
  CLI::Option* apply = verb.add_flag("--apply", options.apply, "Write the change");
  verb.add_flag("--check", options.check, "Exit 1 if the block would change")->excludes(apply);
  CLI::Option* reset = verb.add_flag("--reset", options.reset, "Remove the block instead");
  CLI::Option* block =
      AddText(verb, "--block", options.block, "Work on a block of your own, with this name");
  AddText(verb, "--from", options.source, "The file that holds its text, or - for stdin")
      ->needs(block)
      ->excludes(reset);
  verb.add_flag("--repair", options.repair,
                "Only restore the markers around a summary that lost them")
      ->excludes(reset, block);
}

}  // namespace

void AddProjectVerbs(Verbs& verbs) {
  AddWire(verbs);
  AddDoctor(verbs);
  AddAttach(verbs);
}

}  // namespace hookgate
