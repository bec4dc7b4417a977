#include "cli/run/selection.h"

#include <algorithm>
#include "base/text.h"
#include "cli/machine.h"
#include "hook/system.h"

namespace hookgate {
namespace {

std::optional<Error> CheckId(std::string_view id) {
  if (FindShape(id) != nullptr) return {};
  if (FindShape(id.substr(0, id.find(':'))) != nullptr)
    return Error{Concat({"variants, such as `", id, "`, are not supported"})};
  return Error{Concat({"unknown harness `", id, "`; the valid ids are: ", ListShapes()})};
}

std::string_view ProgramFromEnvironment(const Driver& driver) {
  std::string suffix(driver.shape.id);
  for (char& c : suffix) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
  for (const char* prefix : {"HOOKGATE_BIN_", "ONEHARNESS_BIN_"}) {
    if (const std::string_view bin = Variable((prefix + suffix).c_str()); !bin.empty()) return bin;
  }
  return DefaultProgramOf(driver);
}

}  // namespace

std::string_view DefaultProgramOf(const Driver& driver) {
  return driver.programs.substr(0, driver.programs.find(' '));
}

Result<std::vector<Candidate>> Select(const Selection& selection) {
  Variables bins;
  std::vector<std::string> ids = selection.harnesses;
  std::vector<std::string> named = selection.excluded;
  for (std::string_view bin : selection.programs) {
    named.emplace_back(TakeUntil(bin, '='));
    if (bin.empty()) return Error{"--bin takes ID=PATH"};
    bins[named.back()] = bin;
  }
  named.insert(named.end(), ids.begin(), ids.end());
  for (const std::string& id : named) {
    if (const std::optional<Error> error = CheckId(id)) return *error;
  }
  if (ids.empty()) {
    for (const Shape* shape : AllShapes()) ids.emplace_back(shape->id);
  }
  std::vector<Candidate> candidates;
  for (const std::string& id : ids) {
    const Driver& driver = DriverOf(*FindShape(id));
    if (std::ranges::count(selection.excluded, id) > 0 ||
        std::ranges::count(candidates, &driver, &Candidate::driver) > 0)
      continue;
    const std::string bin(bins.contains(id) ? bins[id] : ProgramFromEnvironment(driver));
    candidates.push_back({&driver, bin, FindProgram(bin, Variable("PATH"))});
  }
  if (candidates.empty()) return Error{"--exclude leaves no harness"};
  return candidates;
}

}  // namespace hookgate
