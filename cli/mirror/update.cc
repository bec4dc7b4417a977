#include "cli/mirror/update.h"

#include <absl/strings/str_cat.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/logs/decisions.h"
#include "cli/mirror/loosening.h"
#include "cli/policy/examples.h"
#include "harness_shapes/made_up_call.h"
#include "rules/image/compile.h"

namespace hookgate {
namespace {

// One that is missing is empty.
Result<CompiledLayer> CompilePack(const std::string& source, const Generation& generation,
                                  const std::string& file, Arena& arena) {
  const auto text = generation.texts.find(file);
  Result<Ruleset> ruleset = text == generation.texts.end()
                                ? Ruleset()
                                : LoadMirroredPack(PackName(source, file), text->second, arena);
  if (!ruleset) return ruleset.error();
  Result<CompiledImage> image = CompileImage(*ruleset);
  if (!image) return image.error();
  return CompiledLayer{std::move(*ruleset), std::move(image->bytes)};
}

std::set<std::string> FailuresOf(const Layer& layer, const CompiledLayer& compiled) {
  Report tested;
  TestLayer(layer, compiled, tested);
  std::set<std::string> failures;
  for (const Data& problem : tested.data["files"][0]["problems"]) {
    const std::string id = FieldOf(problem, "rule_id");
    failures.insert(
        absl::StrCat(id.empty() ? "" : DescribeRule(0, id) + " ", FieldOf(problem, "message")));
  }
  return failures;
}

void ListRuleChanges(const std::string& pack, const Ruleset& before, const Ruleset& after,
                     Update& update) {
  const auto add = [&](const Rule& rule, std::string_view change) {
    update.rules.push_back({{"pack", pack},
                            {"rule_id", rule.id},
                            {"change", change},
                            {"action", NameOf(rule.action.type)}});
  };
  for (const Rule& old : before.rules) {
    if (std::ranges::count(after.rules, old.id, &Rule::id) == 0) add(old, "removed");
  }
  for (const Rule& rule : after.rules) {
    const auto old = std::ranges::find(before.rules, rule.id, &Rule::id);
    if (old == before.rules.end()) {
      add(rule, "added");
    } else if (!AreAlike(*old, rule) || old->action.message != rule.action.message) {
      add(rule, "changed");
    }
  }
}

// Judges calls by a file as it is and as it would be.
class Trial {
 public:
  Trial(const Layer& layer, const CompiledLayer& before, const CompiledLayer& after, Update& update)
      : layers_(LayersToTest(layer, after.ruleset)), update_(update) {
    before_.Keep(layer.file, before.image);
    after_.Keep(layer.file, after.image);
  }

  void TryExamples(const Ruleset& ruleset) {
    const auto run = [&](const Example& example) {
      WithExample(example, *AllShapes().front(),
                  [&](const Facts& facts) { Try(facts, example.text, "example"); });
    };
    for (const Rule& rule : ruleset.rules) std::ranges::for_each(rule.examples, run);
    for (const PolicyTest& test : ruleset.tests) run(test.call);
  }

  void TryLog(const Filter& filter) {
    Report log = ListDecisions(filter, /*is_summary=*/false).Or({});
    const Shape& shape = *AllShapes().front();
    for (const Data& record : log.data["records"]) {
      Arena arena;
      const std::string command = FieldOf(record, "command");
      if (const auto call = MakeUpCall(shape, Kind::kShell, command, FieldOf(record, "cwd"), arena))
        Try(Facts(*call, OriginOfRecord(*call), arena), command, "log");
    }
  }

 private:
  void Try(const Facts& facts, std::string_view text, std::string_view from) {
    const Outcome before = JudgeCall(facts, layers_, before_.source());
    const Outcome after = JudgeCall(facts, layers_, after_.source());
    if (VerdictOf(before) == VerdictOf(after) ||
        std::ranges::any_of(update_.verdicts,
                            [&](const Data& seen) { return seen["call"] == text; }))
      return;
    update_.verdicts.push_back({{"call", text},
                                {"from", from},
                                {"before", VerdictOf(before)},
                                {"after", VerdictOf(after)}});
    if (Strictness(after.answer.action) <= Strictness(before.answer.action) &&
        before.answer.action != Action::Type::kApprove)
      update_.objections.insert("a call gets a weaker verdict");
  }

  const std::vector<Layer> layers_;
  KeptImages before_;
  KeptImages after_;
  Update& update_;
};

void Compare(const Layer& layer, const CompiledLayer& before, const CompiledLayer& after,
             Trial& trial, Update& update) {
  for (const std::string& loosening : FindLoosenings(before.ruleset.rules, after.ruleset.rules))
    update.objections.insert(loosening);
  const std::set<std::string> failed = FailuresOf(layer, before);
  for (const std::string& failure : FailuresOf(layer, after)) {
    if (!failed.contains(failure)) update.objections.insert(failure);
  }
  trial.TryExamples(before.ruleset);
  trial.TryExamples(after.ruleset);
}

// Each alone, as one that is not in use now may be later.
void ComparePacks(const std::string& source, const Generation& active, const Generation& next,
                  Update& update) {
  PackFiles files = next.digests;
  files.insert(active.digests.begin(), active.digests.end());
  for (const auto& [file, digest] : files) {
    if (next.digests.contains(file) && active.digests.contains(file) &&
        active.digests.at(file) == digest)
      continue;
    Arena arena;
    const Layer layer{{PackName(source, file)}};
    const Result<CompiledLayer> after = CompilePack(source, next, file, arena);
    if (!after) {
      update.fault = absl::StrCat(file, " is no pack: ", after.error().message);
      continue;
    }
    const CompiledLayer before =
        CompilePack(source, active, file, arena).Or(CompilePack(source, {}, file, arena).OrAbort());
    ListRuleChanges(layer.file.path, before.ruleset, after->ruleset, update);
    Trial trial(layer, before, *after, update);
    if (active.commit.empty()) {
      update.objections.merge(FailuresOf(layer, *after));
    } else {
      Compare(layer, before, *after, trial, update);
    }
  }
}

void CompareFile(const MirrorStore& store, const std::string& source, const Generation& active,
                 const Generation& next, Update& update) {
  Arena arena;
  const Result<CompiledLayer> before = store.CompileWith(source, active, arena);
  const Result<CompiledLayer> after = store.CompileWith(source, next, arena);
  if (before && !after)
    update.fault =
        absl::StrCat(store.layer().file.path, " cannot be used with it: ", after.error().message);
  if (!before)
    update.objections.insert("it cannot be compared with the present rules: " +
                             before.error().message);
  if (!before || !after) return;
  Trial trial(store.layer(), *before, *after, update);
  Compare(store.layer(), *before, *after, trial, update);
  trial.TryLog(
      {.project = IsProjectsFile(store.layer()) ? std::string(ParentPath(store.folder())) : ""});
}

}  // namespace

Data Update::Describe(Report& report) const {
  for (const Data& rule : rules)
    report.Line({"  ", FieldOf(rule, "change"), ": ", FieldOf(rule, "rule_id"), " (",
                 FieldOf(rule, "action"), ") in ", FieldOf(rule, "pack")});
  for (const Data& call : verdicts)
    report.Line({"  ", FieldOf(call, "before"), " -> ", FieldOf(call, "after"), ": ",
                 Excerpt(FieldOf(call, "call"), 200),
                 call["from"] == "log" ? "  (from the log)" : ""});
  for (const std::string& objection : objections) report.Line({"  ! ", objection});
  return {{"rules", rules}, {"verdicts", verdicts}, {"reasons", objections}};
}

Update AssessUpdate(const MirrorStore& store, const SourceState& state, const Held& next) {
  Update update;
  const Generation active = state.active.value_or(Generation());
  ComparePacks(state.name, active, next.generation, update);
  if (state.active) {
    if (update.fault.empty()) CompareFile(store, state.name, active, next.generation, update);
    if (!active.is_whole())
      update.objections.insert("the mirror differs from its lock, so what it held is not known");
    if (active.upstream != next.generation.upstream) {
      update.objections.insert(absl::StrCat("the origin changes from ", active.upstream.Describe(),
                                            " to ", next.generation.upstream.Describe()));
    } else if (!next.follows) {
      update.objections.insert(
          absl::StrCat("history was rewritten: ", active.short_commit(), " is not part of it"));
    }
  }
  if (!update.fault.empty()) update.objections.insert(update.fault);
  return update;
}

}  // namespace hookgate
