#include "cli/runner/mocking.h"

#include <fstream>

#include "cli/core/machine.h"
#include "cli/logs/assertion.h"
#include "cli/logs/coverage.h"
#include "cli/logs/log_reader.h"
#include "cli/settings/plan.h"
#include "hook/spy_log.h"

namespace hookgate {

Result<Mocking> Mocking::Install(const RunPlan& plan, const Driver& driver,
                                 const Scratch& scratch) {
  Mocking mocking(plan, driver, scratch.Path("mock"));
  RETURN_IF_ERROR(WriteFile(mocking.log_, ""));
  const Result<HookCommand> hook = CommandFor(driver, {},
                                              {.program = HookProgram("mock"),
                                               .rules = plan.rules,
                                               .spy_file = mocking.log_,
                                               .hook = "mock",
                                               .stubs_as_deny = *plan.options.stubs_as_deny});
  if (!hook) return hook.error();
  mocking.hook_ = *hook;
  if (driver.headless->mocking.add_hook != nullptr) return mocking;
  Result<std::unique_ptr<TemporaryEntry>> entry = TemporaryEntry::Install(driver, plan.directory);
  if (!entry) return entry.error();
  mocking.entry_ = std::move(*entry);
  return mocking;
}

void Mocking::AddTo(Launch& launch) const {
  if (!entry_) return driver_.headless->mocking.add_hook(hook_, folder_, launch);
  const std::string script = folder_ + "/hook.sh";
  launch.files[script] = "exec " + hook_.Spell() + "\n";
  launch.variables[std::string(driver_.headless->mocking.hook_variable)] = script;
}

void Mocking::Forward() {
  if (plan_.spy_file.empty()) return;
  for (auto& [suffix, forwarded] : tails_) {
    if (!suffix.empty() && !std::filesystem::is_regular_file(plan_.spy_file)) continue;
    std::ifstream log(log_ + suffix);
    log.seekg(static_cast<std::streamoff>(forwarded));
    for (std::string line; std::getline(log, line) && !log.eof(); forwarded += line.size()) {
      if (const Status passed = SpyLog((plan_.spy_file + suffix).c_str()).Append(line += '\n');
          !passed)
        Warn(passed.error().message);
    }
    if (HasLostRecord(InfoOf(log_ + suffix).Or({})))
      SpyLog((plan_.spy_file + suffix).c_str()).MarkLoss();
  }
}

bool Mocking::has_fired() const { return std::filesystem::file_size(log_) > 0; }

Data Mocking::Coverage() const {
  Data coverage = {{"calls", 0}, {"hit", Data::array()}, {"never_hit", Data::array()}};
  uint64_t calls = 0;
  for (const auto log = LogReader::Open(log_); log && (*log)->Next() != nullptr;) ++calls;
  coverage["calls"] = calls;
  if (plan_.rules.empty()) return coverage;
  const Result<Report> stats = CountHits(log_, plan_.rules);
  if (!stats) {
    Warn(stats.error().message);
    return {{"calls", calls}, {"hit", nullptr}, {"never_hit", nullptr}};
  }
  for (const Data& rule : stats->data["rules"])
    coverage[rule["hits"] == 0 ? "never_hit" : "hit"].push_back(rule);
  return coverage;
}

Report Mocking::CheckExpectations() const {
  const Result<Expectations> expected = ReadExpectations(plan_.options.expectations);
  const Result<Report> checked =
      expected ? CheckLog(log_, *expected, /*as_junit=*/false) : expected.error();
  if (checked) return *checked;
  Report failure{.ok = false};
  failure.Line({checked.error().message});
  return failure;
}

}  // namespace hookgate
