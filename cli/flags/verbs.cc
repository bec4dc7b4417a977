#include "cli/flags/verbs.h"

namespace hookgate {

CLI::App& Verbs::Add(const char* name, const char* summary, const Job& job) {
  return Add(app, name, summary, job, {"text", "json"});
}

CLI::App& Verbs::Add(CLI::App& parent, const char* name, const char* summary, const Job& job,
                     const std::vector<std::string>& formats) {
  CLI::App& verb = *parent.add_subcommand(name, summary);
  if (!formats.empty()) AddFormat(verb, format, formats);
  verb.callback([this, job] { chosen = job; });
  return verb;
}

std::string RefuseEmpty(const std::string& value) { return value.empty() ? "it is empty" : ""; }

void AddFormat(CLI::App& verb, std::string& format, const std::vector<std::string>& formats) {
  verb.add_option("--format", format, "Text for people, or a form for programs")
      ->check(CLI::IsMember(formats));
}

CLI::Option* AddText(CLI::App& verb, const char* name, std::string& value, const char* summary) {
  return verb.add_option(name, value, summary)->check(RefuseEmpty);
}

}  // namespace hookgate
