#include "cli/run/mocking.h"

#include <fstream>
#include "base/text.h"
#include "cli/machine.h"
#include "cli/spy/log_reader.h"
#include "cli/spy/spy.h"
#include "hook/spy_log.h"

namespace hookgate {

Mocking::Mocking(const RunPlan& plan, const Driver& driver, const Scratch& scratch)
    : plan_(plan),
      driver_(driver),
      folder_(scratch.MakeFolder("mock")),
      log_(scratch.Write("mock/spy.jsonl", "")) {
  std::vector<std::string> words = HookProgram("mock");
  words.emplace_back(driver.shape.id);
  if (!plan.rules.empty()) words.insert(words.end(), {"--rules", plan.rules});
  words.insert(words.end(), {"--spy-file", log_});
  if (plan.options.stubs_as_deny) words.emplace_back("--stub-as-deny");
  for (const std::string& word : words) hook_.argv.push_back({word});
  if (driver.headless.add_hook != nullptr) return;
  Result<std::unique_ptr<TemporaryEntry>> entry = TemporaryEntry::Install(driver, plan.directory);
  if (!entry) throw std::runtime_error(entry.error().message);
  entry_ = std::move(*entry);
}

void Mocking::AddTo(Launch& launch) const {
  if (!entry_) return driver_.headless.add_hook(hook_, folder_, launch);
  const std::string script = folder_ + "/hook.sh";
  launch.files[script] = "exec " + hook_.Spell() + "\n";
  launch.variables[std::string(driver_.headless.hook_variable)] = script;
}

void Mocking::Forward() {
  if (plan_.spy_file.empty()) return;
  for (auto& [suffix, forwarded] : tails_) {
    if (!suffix.empty() && !std::filesystem::is_regular_file(plan_.spy_file)) continue;
    std::ifstream log(log_ + suffix);
    log.seekg(static_cast<std::streamoff>(forwarded));
    for (std::string line; std::getline(log, line) && !log.eof(); forwarded += line.size()) {
      if (const auto error = SpyLog((plan_.spy_file + suffix).c_str()).Append(line += '\n'))
        Warn(error->message);
    }
  }
}

bool Mocking::has_fired() const { return std::filesystem::file_size(log_) > 0; }

Data Mocking::Coverage() const {
  Data coverage = {{"calls", 0}, {"hit", Data::array()}, {"never_hit", Data::array()}};
  uint64_t calls = 0;
  for (const auto log = LogReader::Open(log_); log && (*log)->Next() != nullptr;) ++calls;
  coverage["calls"] = calls;
  if (plan_.rules.empty()) return coverage;
  const Result<Report> stats = SpyStats({.log = log_, .rules = plan_.rules});
  if (!stats) {
    Warn(stats.error().message);
    return {{"calls", calls}, {"hit", nullptr}, {"never_hit", nullptr}};
  }
  for (const Data& rule : stats->data["rules"])
    coverage[rule["hits"] == 0 ? "never_hit" : "hit"].push_back(rule);
  return coverage;
}

Report Mocking::CheckExpectations() const {
  const Result<Report> checked =
      SpyAssert({.log = log_, .expectations = plan_.options.expectations});
  if (checked) return *checked;
  Report failure{.ok = false};
  failure.Line({checked.error().message});
  return failure;
}

}  // namespace hookgate
