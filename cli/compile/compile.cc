#include "cli/compile/compile.h"

#include <thread>

#include "cli/policy.h"

namespace hookgate {

Result<Report> Compile(const std::vector<std::string>& paths) {
  Arena arena;
  Cache cache;
  Report report;
  report.data = {{"cache", TextOrNull(cache.path())}, {"files", Data::array()}};
  for (const Layer& layer : ChooseLayers(paths, arena)) {
    const Result<Ruleset> ruleset = LoadLayer(layer, arena);
    if (!ruleset) return ruleset.error();
    const size_t rules = ruleset->rules.size();
    const auto use = [&] { return UseImage(layer.file, cache, [](Image& /*image*/) {}); };
    const Time start = Now();
    const ImageUse first = use();
    if (first.error) return InvalidRules(layer, *first.error);
    // A file that was saved a moment ago is compared on each call, until one sees it settled.
    if (!first.cache_error && first.settled >= start &&
        first.settled < start + std::chrono::seconds(4)) {
      std::this_thread::sleep_until(first.settled + std::chrono::milliseconds(1));
      use();
    }
    if (first.cache_error) {
      report.ok = false;
      report.Line({NameOf(layer), ": ", Count(rules, "rule"),
                   ", valid, but every call must compile them: cannot use the cache ", cache.path(),
                   ": ", first.cache_error->message});
    } else {
      report.Line({NameOf(layer), ": ", Count(rules, "rule"), ", valid and cached"});
    }
    report.data["files"].push_back(
        {{"path", TextOrNull(layer.file.path)}, {"rules", rules}, {"cached", !first.cache_error}});
  }
  return report;
}

}  // namespace hookgate
