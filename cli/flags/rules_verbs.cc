#include "cli/compile/compile.h"
#include "cli/explain/explain.h"
#include "cli/flags/verbs.h"
#include "cli/init/init.h"
#include "cli/packs/packs.h"
#include "cli/test/test.h"
#include "harness_shapes/shape.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

void AddFiles(std::vector<std::string>& words, CLI::App& verb) {
  verb.add_option("FILE,--rules", words, "Rules files; by default, those that gate would use here")
      ->check(RefuseEmpty);
}

}  // namespace

void AddRulesVerbs(Verbs& verbs) {
  auto& words = verbs.Keep<std::vector<std::string>>();
  auto& options = verbs.Keep<ExplainOptions>();
  options.harness = AllShapes().front()->id;
  verbs.Add("init", "Recommend packs for this project, and write .hookgate/rules.json", Init);
  verbs.Add("packs", "List the built-in packs", [&] { return ListPacks(words); })
      .add_option("NAME", words, "Packs whose rules to show")
      ->check(OneOf(BuiltInPacks(), &Pack::name));
  CLI::App& explain = verbs.Add("explain", "Show how gate judges a command, or an event on stdin",
                                [&] { return Explain(options); });
  explain.add_option("COMMAND", options.command, "Shell text, in quotes. It is never run.");
  AddText(explain, "--rules", options.rules, "Judge by this file alone");
  explain.add_option("--harness", options.harness, "Whose event it is")
      ->check(OneOf(AllShapes(), &Shape::id))
      ->capture_default_str();
  AddFiles(words, verbs.Add("test", "Run the rules' examples, and find hidden rules",
                            [&] { return TestRules(words); }));
  AddFiles(words, verbs.Add("compile", "Check rules files, and warm the cache",
                            [&] { return Compile(words); }));
}

}  // namespace hookgate
