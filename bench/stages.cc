// stages RULES EVENT [benchmark flags]: the steps of a call, each in a warm process.

#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <cstdio>
#include <cstdlib>

#include "cli/logs/whole_line.h"
#include "harness_shapes/read_call.h"
#include "hook/rules_file.h"
#include "hook/spy_log.h"
#include "rules/image/compile.h"

namespace hookgate {
namespace {

template <typename Step>
void Add(const char* name, Step step) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it.
  benchmark::RegisterBenchmark(name, [step](benchmark::State& state) {
    while (state.KeepRunning()) {
      Arena arena;
      benchmark::DoNotOptimize(step(arena));
    }
  })->Unit(benchmark::kMicrosecond);
}

// Ways to learn that a line of a log is whole. Each takes the line 100 times.
void AddLineChecks(std::string_view record) {
  simdjson::get_active_implementation() =
      simdjson::get_available_implementations().detect_best_supported();
  const simdjson::padded_string_view line(record, record.size() + PaddedText::kPadding);
  const auto add = [](const char* name, auto is_whole) {
    Add(name, [is_whole](Arena& /*arena*/) {
      for (int i = 0; i < 100; ++i) {
        if (!is_whole()) std::abort();
      }
      return true;
    });
  };
  static simdjson::dom::parser tree;
  static simdjson::ondemand::parser on_demand;
  add("100 log lines: SSE2 scanner", [record] { return IsPlainlyWhole(record); });
  add("100 log lines: simdjson DOM",
      [line] { return tree.parse(line.data(), line.size(), false).error() == simdjson::SUCCESS; });
  add("100 log lines: simdjson On-Demand", [line] {
    auto document = on_demand.iterate(line);
    simdjson::ondemand::object object;
    return document.get(object) == simdjson::SUCCESS &&
           object.raw_json().error() == simdjson::SUCCESS;
  });
}

bool Run(const char* rules_path, const char* event_path) {
  Arena kept;
  const Result<std::string> rules = ReadUsersFile(rules_path);
  const Result<std::string> event_text = ReadUsersFile(event_path);
  if (!rules || !event_text) return false;
  const Result<Ruleset> ruleset = LoadRuleset(*rules, ImpliedPacks::kNone, kept);
  const Result<CompiledImage> image = ruleset ? CompileImage(*ruleset) : ruleset.error();
  if (!image) return false;
  const PaddedText event = Pad(*event_text, kept);
  const Shape& shape = *AllShapes().front();
  const ToolCall call = ReadCall(shape, event, kept);

  Add("read the event", [&](Arena& arena) { return ReadCall(shape, event, arena).kind; });
  Add("read the shell command", [&](Arena& arena) {
    return Facts(call, {{"/home/user"}, "/app"}, arena).units().size();
  });
  Add("open the image and judge", [&](Arena& arena) {
    Image opened(image->bytes);
    const Facts facts(call, {{"/home/user"}, "/app"}, arena);
    return MatchRules(opened, facts, facts.project()).hits.size();
  });
  Add("build the spy record", [&](Arena& arena) {
    return SpyRecord("", shape.id, call, {}, "/project", Time(), arena).size();
  });
  Add("render a deny", [&](Arena& /*arena*/) {
    return shape.render({Verdict::Type::kDeny, "not today"}).size();
  });
  Add("cold: load the rules", [&](Arena& arena) {
    return LoadRuleset(*rules, ImpliedPacks::kNone, arena).OrAbort().rules.size();
  });
  Add("cold: compile the rules",
      [&](Arena& /*arena*/) { return CompileImage(*ruleset).OrAbort().bytes.size(); });
  AddLineChecks(Pad(Trim(SpyRecord("", shape.id, call, {}, "/project", Time(), kept)), kept).text);
  benchmark::RunSpecifiedBenchmarks();
  return true;
}

}  // namespace
}  // namespace hookgate

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 3 && hookgate::Run(argv[1], argv[2])) return 0;
  std::fputs("usage: stages RULES EVENT, which must be valid\n", stderr);
  return 2;
}
