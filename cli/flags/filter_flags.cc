#include "cli/flags/filter_flags.h"

#include <absl/time/clock.h>

#include "cli/core/inputs.h"
#include "cli/core/machine.h"
#include "harness_shapes/shape.h"

namespace hookgate {

CLI::Option* AddSince(CLI::App& verb, std::optional<absl::Time>& since) {
  const auto set = [&since](const std::string& text) {
    const Result<absl::Time> time = ParseSince(text, absl::Now());
    if (!time) throw CLI::ValidationError("--since", time.error().message);
    since = *time;
  };
  return verb.add_option_function<std::string>(
      "--since", set, "Only from then on: 20m, 12h, 7d, or a day such as 2026-01-31");
}

void AddFilterFlags(CLI::App& verb, Filter& filter, bool has_rules) {
  AddSince(verb, filter.since);
  AddRepeatable(verb, "--harness", filter.harnesses, "Only this harness's")
      ->check(OneOf(AllShapes(), &Shape::id));
  // In a subfolder, `.` still means the project.
  const auto set_project = [&filter](const std::string& path) {
    filter.project = path == "." ? ThisMachine().project : AbsoluteOrEmpty(path);
  };
  verb.add_option_function<std::string>("--project", set_project,
                                        "Only of the projects in this folder")
      ->check(RefuseEmpty);
  if (has_rules)
    AddRepeatable(verb, "--rule", filter.rules, "Only by this rule or pack")->check(RefuseEmpty);
}

}  // namespace hookgate
