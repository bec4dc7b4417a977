// What the definitions of the verbs share.
#ifndef HOOKGATE_CLI_FLAGS_VERBS_H_
#define HOOKGATE_CLI_FLAGS_VERBS_H_

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <string>
#include <vector>
#include "cli/report.h"

namespace hookgate {

// The verbs, and the one that the command line chose.
class Verbs {
 public:
  using Job = std::function<Result<Report>()>;

  CLI::App& Add(const char* name, const char* summary, const Job& job);

  // With no `formats`, it has no --format.
  CLI::App& Add(CLI::App& parent, const char* name, const char* summary, const Job& job,
                const std::vector<std::string>& formats);

  // A place for options, which lasts as long as this does.
  template <typename Options>
  Options& Keep() {
    return *static_cast<Options*>(kept_.emplace_back(std::make_shared<Options>()).get());
  }

  CLI::App app{"One ruleset for the tool calls of every coding agent", "hookgate"};
  Job chosen;
  std::string format;
  std::vector<std::string> for_harness;  // What follows `--` under `run`.

 private:
  std::vector<std::shared_ptr<void>> kept_;
};

template <typename Items, typename Name>
CLI::Validator OneOf(const Items& items, Name name) {
  std::vector<std::string> names;
  for (const auto& item : items) names.emplace_back(std::invoke(name, item));
  return CLI::IsMember(names);
}

std::string RefuseEmpty(const std::string& value);

// A flag whose value must not be empty.
CLI::Option* AddText(CLI::App& verb, const char* name, std::string& value, const char* summary);

void AddFormat(CLI::App& verb, std::string& format, const std::vector<std::string>& formats);

// Each is defined in the file of its name.
void AddRulesVerbs(Verbs& verbs);
void AddProjectVerbs(Verbs& verbs);
void AddSpyVerbs(Verbs& verbs);
void AddRunVerbs(Verbs& verbs);
void AddManualVerbs(Verbs& verbs);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_FLAGS_VERBS_H_
