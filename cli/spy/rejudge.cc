#include <algorithm>
#include <map>
#include <set>
#include "base/text.h"
#include "cli/policy.h"
#include "cli/spy/listing.h"
#include "cli/spy/spy.h"

namespace hookgate {
namespace {

// A log, and the rules to judge its calls by.
struct Rerun {
  Arena arena;
  CompiledLayer rules;
  std::unique_ptr<LogReader> log;

  std::optional<Error> Open(const SpyOptions& options) {
    Result<CompiledLayer> compiled = CompileLayer(ChooseLayers({options.rules}, arena)[0], arena);
    if (!compiled) return compiled.error();
    rules = std::move(*compiled);
    auto opened = LogReader::Open(options.log);
    if (!opened) return opened.error();
    log = std::move(*opened);
    return {};
  }
};

// The log does not say which hook wrote it. Rules that fake calls are taken to be for `mock`.
Authority AuthorityOf(const Ruleset& ruleset) {
  const auto fakes = [](const Rule& rule) {
    return ChangesCall(rule.action.type) || IsOnlyForMock(rule.action.type);
  };
  return std::ranges::any_of(ruleset.rules, fakes) ? Authority::kTest : Authority::kUser;
}

}  // namespace

Result<Report> SpyStats(const SpyOptions& options) {
  constexpr size_t kShown = 20;
  Rerun rerun;
  if (const std::optional<Error> error = rerun.Open(options)) return *error;
  Image image(rerun.rules.image);
  std::map<std::string, uint64_t> hits;  // By DescribeRule.
  uint64_t calls = 0;
  uint64_t unmatched = 0;
  Report first_unmatched{.data = Data::array()};
  while (const Record* record = rerun.log->Next()) {
    std::set<const Rule*> rules;
    record->Examine([&](Anatomy& anatomy) {
      for (const Hit& hit : Judge(image, anatomy).hits) rules.insert(hit.rule);
    });
    ++calls;
    for (const Rule* rule : rules) ++hits[DescribeRule(rule->index, rule->id)];
    if (std::ranges::any_of(rules,
                            [](const Rule* rule) { return rule->index != Rule::kDefault; }) ||
        ++unmatched > kShown)
      continue;
    first_unmatched.Line({"  ", TimelineEntry(*record, record->action)});
    first_unmatched.data.push_back(record->ToData());
  }

  Report report{.data = {{"calls", calls},
                         {"rules", Data::array()},
                         {"unmatched", unmatched},
                         {"first_unmatched", first_unmatched.data}}};
  report.Line({Count(calls, "call")});
  for (const Rule& rule : rerun.rules.ruleset.rules) {
    const std::string name = DescribeRule(rule.index, rule.id);
    report.Line({"  ", name, " (", NameOf(rule.action.type),
                 "): ", hits[name] == 0 ? "never hit" : Count(hits[name], "hit")});
    report.data["rules"].push_back({{"rule", rule.index < 0 ? Data() : Data(rule.index)},
                                    {"rule_id", TextOrNull(rule.id)},
                                    {"action", NameOf(rule.action.type)},
                                    {"hits", hits[name]}});
  }
  report.Line({Count(unmatched, "call"), " that no rule matched",
               unmatched > kShown ? "; the first:"
               : unmatched > 0    ? ":"
                                  : ""});
  report.text += first_unmatched.text;
  ReportTorn(*rerun.log, report);
  return report;
}

Result<Report> SpyReplay(const SpyOptions& options) {
  Rerun rerun;
  if (const std::optional<Error> error = rerun.Open(options)) return *error;
  Image image(rerun.rules.image);
  const Stage stage{AuthorityOf(rerun.rules.ruleset)};
  std::map<int32_t, uint64_t> sequence_calls;
  uint64_t calls = 0;
  Listing listing(options.format == "json");
  while (const Record* record = rerun.log->Next()) {
    Answer answer;
    bool is_fault = false;
    record->Examine([&](Anatomy& anatomy) {
      if (!anatomy.call().is_call) return;
      Decision decision = Judge(image, anatomy);
      TakeSteps(decision, [&](int32_t rule) { return sequence_calls[rule]++; });
      answer = AnswerFor(decision, anatomy, stage);
      is_fault = decision.ending >= shell::Ending::kTooDeep ||
                 (stage.authority != Authority::kTest && !anatomy.call().flaw.empty());
    });
    ++calls;
    const std::string_view action = is_fault ? "error" : NameOf(answer.action);
    if (action == record->action) continue;
    Record now = *record;
    now.rule = answer.rule_index < 0 ? std::nullopt : std::optional<int64_t>(answer.rule_index);
    now.rule_id = answer.rule_id;
    listing.Add(now, Concat({record->action, " -> ", action}), {{"new_action", action}});
  }
  Report report{.data = {{"judged", calls}, {"changed", listing.size()}}};
  report.Line({std::to_string(listing.size()), " of ", Count(calls, "call"),
               " would be judged differently"});
  ReportTorn(*rerun.log, report);
  return listing.Finish(report);
}

}  // namespace hookgate
