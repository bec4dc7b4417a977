#include "mock/mock.h"

#include "hook/verdict.h"

namespace hookgate {
namespace {

constexpr const char* kSpyVariables[] = {"HOOKGATE_SPY_FILE", "ONEHARNESS_SPY_FILE"};

Outcome Decide(const Options& options, const ToolCall& call, SpyLog* log, Arena& arena) {
  if (options.rules == nullptr) return {};
  Layer layer{{options.rules}, Authority::kTest, "", options.stubs_as_deny};
  if (log != nullptr)
    layer.count_calls = [log](const Rule& rule) { return log->CountOf(rule.index, rule.id); };
  const Facts facts(call, OriginOfHook(call), arena);
  Cache cache;
  return JudgeCall(facts, {&layer, 1}, ImagesFrom(cache));
}

}  // namespace

constexpr Hook kMock = {
    .flags = "--rules --spy-file --stub-as-deny --on-error",
    .usage =
        "mock HARNESS [--rules FILE] [--spy-file FILE] [--stub-as-deny] [--on-error deny|allow] < "
        "EVENT",
    .help = R"(Fakes or records the tool call that a harness sends on stdin. A pass prints nothing.

  --rules FILE      deny or fake calls by this file; without it, only observe
  --spy-file FILE   append one JSON line per call; the default is $HOOKGATE_SPY_FILE,
                    then $ONEHARNESS_SPY_FILE
  --stub-as-deny    where the harness cannot rewrite, give a stub's text as the denial
  --on-error allow  warn of a fault, such as broken rules, instead of blocking the call
)",
    .spy_variables = kSpyVariables,
    .sees_results = true,
    .decide = Decide,
};

}  // namespace hookgate
