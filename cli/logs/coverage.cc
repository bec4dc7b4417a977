#include "cli/logs/coverage.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "cli/logs/listing.h"
#include "cli/policy/layers.h"

namespace hookgate {

Result<Report> CountHits(const std::string& log_path, const std::string& rules_path) {
  constexpr size_t kShown = 20;
  Arena arena;
  const Layer layer = ForMatching(ChooseLayers({rules_path}, arena)[0]);
  const Result<CompiledLayer> compiled = CompileLayer(layer, arena);
  if (!compiled) return compiled.error();
  const auto log = LogReader::Open(log_path);
  if (!log) return log.error();
  KeptImages images;
  images.Keep(layer.file, compiled->image);
  absl::flat_hash_map<std::string, uint64_t> hits;  // By DescribeRule.
  uint64_t calls = 0;
  uint64_t unmatched = 0;
  Report first_unmatched{.data = Data::array()};
  while (const Record* record = (*log)->Next()) {
    absl::flat_hash_set<std::string> rules;
    bool is_matched = false;
    record->Examine([&](const Facts& facts) {
      for (const ListedHit& hit :
           FindInLayer(facts, layer, images.source(), {.lists_hits = true}).hits) {
        rules.insert(DescribeRule(hit.rule_index, hit.rule_id));
        is_matched = is_matched || hit.rule_index != Rule::kDefault;
      }
    });
    ++calls;
    for (const std::string& rule : rules) ++hits[rule];
    if (is_matched || ++unmatched > kShown) continue;
    first_unmatched.Line({"  ", TimelineEntry(*record, record->action)});
    first_unmatched.data.push_back(record->ToData());
  }

  Report report{.data = {{"calls", calls},
                         {"rules", Data::array()},
                         {"unmatched", unmatched},
                         {"first_unmatched", first_unmatched.data}}};
  report.Line({Count(calls, "call")});
  for (const Rule& rule : compiled->ruleset.rules) {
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
  RETURN_IF_ERROR(ReportEnd(**log, report));
  return report;
}

}  // namespace hookgate
