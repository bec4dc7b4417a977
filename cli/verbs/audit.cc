#include <absl/strings/str_cat.h>

#include "cli/audit/audit.h"
#include "cli/audit/page.h"
#include "cli/core/machine.h"
#include "cli/edit/html_page.h"
#include "cli/flags/filter_flags.h"
#include "cli/flags/verbs.h"

namespace hookgate {
namespace {

struct AuditOptions {
  std::vector<std::string> paths;
  std::string rules;
  std::string html;
  Filter filter;
};

Result<Report> RunAudit(AuditOptions options) {
  Result<HtmlPage> page = options.html.empty() ? HtmlPage() : HtmlPage::Open(options.html, "audit");
  if (!page) return page.error();
  if (options.paths.empty()) {
    const Machine machine = ThisMachine();
    for (const Driver* driver : ChooseDrivers(options.filter.harnesses)) {
      for (const std::string& place : PlacesOfSessions(*driver, machine))
        options.paths.push_back(place);
    }
  }
  const Result<Tally> tally = Audit(options.paths, options.rules, options.filter);
  if (!tally) return tally.error();
  Report report = ReportOf(*tally);
  report.data["searched"] = options.paths;
  if (tally->files == 0)
    report.Line({"No transcript was found. Name a file or a folder of them, or a spy log."});
  if (options.html.empty()) return report;
  RETURN_IF_ERROR(page->Write(PageOf(*tally)));
  report.data["html"] = page->path();
  report.Line({"Wrote ", page->path()});
  return report;
}

}  // namespace

void AddAuditVerb(Verbs& verbs) {
  auto& options = verbs.Keep<AuditOptions>();
  CLI::App& verb = verbs.Add("audit", "Judge what agents have done by today's policy",
                             [&] { return RunAudit(options); });
  verb.add_option("PATH", options.paths,
                  "Transcripts, spy logs or folders; by default, where harnesses keep theirs")
      ->check(RefuseEmpty);
  AddText(verb, "--rules", options.rules, "Try this draft instead");
  AddText(verb, "--html", options.html, "Also write one page with charts to this file");
  AddFilterFlags(verb, options.filter, /*has_rules=*/false);
}

}  // namespace hookgate
