#include "cli/flags/verbs.h"
#include "cli/spy/spy.h"

namespace hookgate {
namespace {

CLI::App& WithFilter(SpyOptions& options, CLI::App& verb) {
  CLI::Option* match = AddText(verb, "--match", options.match,
                               "Only calls that satisfy this JSON, as a rule's `match`");
  AddText(verb, "--run", options.run, "Only calls that run this command, such as 'git push'")
      ->excludes(match);
  return verb;
}

}  // namespace

void AddSpyVerbs(Verbs& verbs) {
  auto& options = verbs.Keep<SpyOptions>();
  CLI::App& spy = *verbs.app.add_subcommand("spy", "Read a spy log")->require_subcommand(1);
  const auto add = [&](const char* name, const char* summary,
                       Result<Report> (*job)(const SpyOptions&),
                       const std::vector<std::string>& formats = {"text", "json"}) -> CLI::App& {
    const auto run = [&verbs, &options, job] {
      options.format = verbs.format;
      return job(options);
    };
    CLI::App& verb = verbs.Add(spy, name, summary, run, formats);
    verb.add_option("LOG", options.log, "The spy log")->required();
    return verb;
  };
  WithFilter(options, add("list", "Show the calls", SpyList));
  WithFilter(options, add("tail", "Show the last calls, then each new one", SpyTail))
      .add_option("-n,--lines", options.last, "How many to start with");

  CLI::App& check = WithFilter(options, add("assert", "Exit 1 unless the calls are as expected",
                                            SpyAssert, {"text", "json", "junit"}));
  const CLI::Validator is_count = CLI::Range(int64_t{0}, INT64_MAX).description("");
  check
      .add_option("--times", options.bounds.times, "Exactly this many; the default is at least one")
      ->check(is_count);
  check.add_option("--at-least", options.bounds.at_least, "No fewer")->check(is_count);
  check.add_option("--at-most", options.bounds.at_most, "No more")->check(is_count);
  check.add_flag("--never", options.bounds.never, "None");
  AddText(check, "--expect", options.expectations, "A file of several expectations")
      ->excludes("--match", "--run", "--times", "--at-least", "--at-most", "--never");

  for (CLI::App* verb :
       {&add("stats", "Count the calls that each rule matches", SpyStats),
        &add("replay", "Show the calls that other rules would judge differently", SpyReplay)}) {
    verb->add_option("--rules", options.rules, "The rules file")->required()->check(RefuseEmpty);
  }
  add("to-rules", "Print stubs that replay the recorded results", SpyToRules, {});
}

}  // namespace hookgate
