// The verbs that stand in for oneharness's: `run`, `list` and `detect`.
#ifndef HOOKGATE_CLI_RUN_RUN_H_
#define HOOKGATE_CLI_RUN_RUN_H_

#include <optional>
#include <string>
#include <vector>
#include "cli/report.h"

namespace hookgate {

// Reports have the fields of this release of oneharness, and of its schema.
inline constexpr std::string_view kOneharnessVersion = "0.16.2";
inline constexpr std::string_view kOneharnessSchema = "0.11";

struct Selection {
  bool all = false;
  std::vector<std::string> harnesses;
  std::vector<std::string> excluded;
  std::vector<std::string> programs;  // Each is ID=PATH.
  bool requires_available = false;
};

struct ReportStyle {
  std::string format;
  bool is_compact = false;

  bool is_json() const { return is_compact || format == "json"; }
};

// A text that is not given is empty.
struct RunOptions {
  Selection selection;
  ReportStyle style;

  std::vector<std::string> prompts;
  std::vector<std::string> prompt_files;
  std::string system;
  std::string system_file;
  std::vector<std::string> models;
  std::string reasoning;
  std::string mode = "default";
  bool permits_prompts = false;
  std::string resume;
  bool fork = false;

  std::string output_format;
  bool events = false;
  bool stream = false;
  std::string output_folder;
  std::string schema;
  unsigned schema_retries = 2;

  std::string directory;
  std::vector<std::string> variables;  // Each is NAME=VALUE.
  std::optional<double> timeout;
  std::string run_mode = "fallback";
  unsigned max_parallel = 0;  // No limit.
  bool is_dry = false;
  bool ignores_config = false;
  std::vector<std::string> arguments;  // For the harness.

  std::string rules;
  std::string spy_file;
  bool stubs_as_deny = false;
  std::string script;
  std::string expectations;
};

Result<Report> RunHarnesses(const RunOptions& options);
Result<Report> ListHarnesses(const ReportStyle& style);
Result<Report> DetectHarnesses(const Selection& selection, const ReportStyle& style);

// Makes the report print its data as it stands, if the style asks for JSON.
Report InStyle(Report report, const ReportStyle& style);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_RUN_RUN_H_
