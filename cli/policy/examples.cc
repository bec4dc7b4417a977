#include "cli/policy/examples.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/text.h"
#include "cli/policy/hiding.h"
#include "cli/policy/layers.h"
#include "cli/policy/slips.h"
#include "harness_shapes/made_up_call.h"
#include "harness_shapes/read_call.h"
#include "rules/image/compile.h"
#include "rules/match.h"

namespace hookgate {
namespace {

// Examples run in the same made-up place on every machine.
constexpr std::string_view kHome = "/home/user";
constexpr std::string_view kProject = "/home/user/project";

// What became of an example, over all harnesses.
struct ExampleRun {
  bool matches = false;
  bool decides = false;
  std::string taken_by{};  // An earlier rule that got a unit first.
};

class Tester {
 public:
  Tester(const Layer& layer, const CompiledLayer& compiled, Report& report)
      : layer_(ForMatching(layer)), ruleset_(compiled.ruleset), report_(report) {
    images_.Keep(layer.file, compiled.image);
  }

  void TestAll() {
    size_t examples = 0;
    size_t untested = 0;
    const std::vector<const Rule*> hiders = FindHiders(ruleset_.rules);
    for (const Rule& rule : ruleset_.rules) {
      examples += rule.examples.size();
      untested += rule.examples.empty() && rule.index >= 0 ? 1 : 0;
      TestRule(rule, hiders[static_cast<size_t>(&rule - ruleset_.rules.data())]);
    }
    for (const PolicyTest& test : ruleset_.tests) RunTest(test);
    report_.Line({NameOf(layer_), ": ", Count(ruleset_.rules.size(), "rule"), ", ",
                  Count(examples, "example"), ", ",
                  ruleset_.tests.empty() ? "" : Count(ruleset_.tests.size(), "test") + ", ",
                  Count(problems_.size(), "problem"),
                  untested == 0 ? "" : "; no examples for " + Count(untested, "rule")});
    report_.data["files"].push_back({{"path", TextOrNull(layer_.file.path)},
                                     {"rules", ruleset_.rules.size()},
                                     {"examples", examples},
                                     {"tests", ruleset_.tests.size()},
                                     {"rules_without_examples", untested},
                                     {"problems", problems_}});
  }

 private:
  // To hide a pack's rule is how an exception is made, so only a file's own rules count as hidden.
  void TestRule(const Rule& rule, const Rule* hider) {
    const bool is_own = rule.index >= 0;
    if (is_own && hider != nullptr) {
      AddProblem(rule, "hidden", "",
                 absl::StrCat("is hidden by ", DescribeRule(hider->index, hider->id),
                              ", which comes first and matches all that it does"));
    }
    if (const std::string slip = FindSlip(rule); !slip.empty())
      AddProblem(rule, "never", "", "can never match: " + slip);
    for (const Example& example : rule.examples) {
      const ExampleRun run = RunExample(rule, example);
      if (run.matches != example.matches) {
        AddProblem(rule, run.matches ? "matches" : "misses", example.text,
                   run.matches ? "matches, but should pass: " : "does not match: ");
      } else if (run.matches && !run.decides && is_own && hider == nullptr) {
        AddProblem(rule, "hidden", example.text,
                   absl::StrCat("is hidden by ", run.taken_by, " for: "));
      }
    }
  }

  void RunTest(const PolicyTest& test) {
    const Shape& shape = test.harness.empty() ? *AllShapes().front() : *FindShape(test.harness);
    std::string problem = absl::StrCat(shape.id, " has no tool");
    WithExample(test.call, shape, [&](const Facts& facts) {
      const Outcome outcome =
          JudgeCall(facts, LayersToTest(layer_, ruleset_), images_.source(),
                    {.save = [](const SaveRequest& /*request*/) { return Saved{"ID"}; }});
      const Answer& answer = outcome.answer;
      const std::string_view verdict = VerdictOf(outcome);
      const bool is_right = verdict == (test.expected == "allow" ? "pass" : test.expected);
      problem = is_right
                    ? ""
                    : absl::StrCat("expected ", test.expected, ", got ", verdict,
                                   answer.has_rule
                                       ? " by " + DescribeRule(answer.rule_index, answer.rule_id)
                                       : "");
    });
    if (problem.empty()) return;
    report_.ok = false;
    problem = absl::StrCat("test ", &test - ruleset_.tests.data(), ": ", problem,
                           " for: ", test.call.text);
    report_.Line({"FAIL ", problem});
    problems_.push_back({{"kind", "verdict"},
                         {"rule", nullptr},
                         {"rule_id", nullptr},
                         {"example", test.call.text},
                         {"message", problem}});
  }

  ExampleRun RunExample(const Rule& rule, const Example& example) {
    ExampleRun run;
    for (const Shape* shape : AllShapes()) {
      WithExample(example, *shape, [&](const Facts& facts) {
        const LayerFindings findings =
            FindInLayer(facts, layer_, images_.source(), {.lists_hits = true});
        Matcher matcher(facts, facts.project(), std::ref(searchers_));
        for (const Unit& unit : facts.units()) {
          matcher.MoveTo(unit);
          if (matcher.Find(rule) != nullptr) NoteMatch(rule, unit, findings.hits, run);
        }
      });
    }
    return run;
  }

  static void NoteMatch(const Rule& rule, const Unit& unit, std::span<const ListedHit> hits,
                        ExampleRun& run) {
    run.matches = true;
    run.decides = run.decides || rule.action.type == Action::Type::kCheckpoint;
    for (const ListedHit& hit : hits) {
      if (hit.action == Action::Type::kCheckpoint || (hit.unit != unit && hit.unit != Unit()))
        continue;
      run.decides = run.decides || hit.rule_index == rule.index;
      run.taken_by = DescribeRule(hit.rule_index, hit.rule_id);
    }
  }

  void AddProblem(const Rule& rule, std::string_view kind, std::string_view example,
                  std::string_view message) {
    report_.ok = false;
    report_.Line({"FAIL ", DescribeRule(rule.index, rule.id), " ", message, example});
    problems_.push_back({{"kind", kind},
                         {"rule", rule.index < 0 ? Data() : Data(rule.index)},
                         {"rule_id", TextOrNull(rule.id)},
                         {"example", TextOrNull(example)},
                         {"message", absl::StrCat(message, example)}});
  }

  const Layer layer_;
  const Ruleset& ruleset_;
  KeptImages images_;
  Searchers searchers_;
  Report& report_;
  Data problems_ = Data::array();
};

}  // namespace

bool WithExample(const Example& example, const Shape& shape,
                 const std::function<void(const Facts&)>& use) {
  Arena arena;
  const std::optional<ToolCall> call =
      example.kind == Kind::kOther
          ? ReadCall(shape, Pad(example.text, arena), arena)
          : MakeUpCall(shape, example.kind, example.text, kProject, arena, example.content);
  if (!call) return false;
  const MadeUpDisk disk(kProject, example.branch);
  use(Facts(*call, {{kHome}, kProject, &disk}, arena));
  return true;
}

std::vector<Layer> LayersToTest(const Layer& layer, const Ruleset& ruleset) {
  std::vector<Layer> layers = {FindRuleForMock(ruleset) != nullptr ? ForMatching(layer)
                                                                   : Layer{layer.file}};
  if (IsProjectsFile(layer))
    layers = {{{"", ImpliedPacks::kDefault}}, {layer.file, Authority::kProject}};
  for (Layer& each : layers) each.is_enforced = true;
  return layers;
}

void TestLayer(const Layer& layer, const CompiledLayer& compiled, Report& report) {
  Tester(layer, compiled, report).TestAll();
}

}  // namespace hookgate
