#include <gtest/gtest.h>

#include "base/text.h"
#include "cli/checks/live_report.h"
#include "cli/checks/probes.h"
#include "cli/checks/registration.h"
#include "cli/runner/run.h"
#include "cli/runner/selection.h"
#include "cli/settings/plan.h"
#include "cli/settings/temporary_entry.h"
#include "drivers/driver_parts.h"
#include "drivers/sessions.h"
#include "tests/unit/support.h"

namespace hookgate {
namespace {

// All that a harness must state. It borrows a shape, and any machine has its program.
const Driver kHooksOnlyDriver = {
    .shape = kCrush,
    .detection = {.programs = "sh", .project_signs = ".new", .agent_variable = "NEW_AGENT"},
    .files = {.user_folders = "~/.new",
              .user_file = "hooks.json",
              .project_files = ".new/hooks.json"},
    .entries = {.write =
                    [](const HookCommand& command) {
                      return R"({"command":)" + ShellLineJson(command, "") + "}";
                    }},
};

using HooksOnlyHarness = InFolder;

TEST_F(HooksOnlyHarness, IsWiredFoundAndUnwired) {
  const Machine machine{scratch.Path("home"), scratch.Path(""), {}};
  const std::string file = scratch.Path(".new/hooks.json");
  EXPECT_EQ(MessageOf(ApplyWiring(kHooksOnlyDriver, machine, {.program = {"/bin/gate"}})), "ok");
  Findings findings;
  const std::vector<Registration> found = FindRegistrations(kHooksOnlyDriver, machine, findings);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(std::pair(found[0].path, found[0].entry.line),
            std::pair(file, std::string("/bin/gate crush")));
  EXPECT_TRUE(FindObstacles(found[0], machine).OrAbort().empty());

  std::vector<Edit> edits;
  EXPECT_EQ(MessageOf(PlanTemporaryRemoval(kHooksOnlyDriver, machine.project, edits)), "ok");
  EXPECT_TRUE(edits.empty());
  EXPECT_EQ(MessageOf(ApplyWiring(kHooksOnlyDriver, machine, {.removes = true})), "ok");
  EXPECT_FALSE(Exists(file));
}

TEST_F(HooksOnlyHarness, IsRefusedByRunIfNamedAndElseLeftOut) {
  const Candidate hooks_only{&kHooksOnlyDriver};
  const Candidate runnable{AllDrivers().front()};
  const std::string refusal =
      "hookgate has hooks for crush, but cannot run it; `hookgate list` shows what it can run";
  EXPECT_EQ(MessageOf(KeepRunnable({runnable, hooks_only}, /*were_named=*/true)), refusal);
  EXPECT_EQ(MessageOf(KeepRunnable({hooks_only}, /*were_named=*/false)), refusal);
  const std::vector<Candidate> kept =
      KeepRunnable({hooks_only, runnable}, /*were_named=*/false).OrAbort();
  ASSERT_EQ(kept.size(), 1U);
  EXPECT_EQ(kept[0].driver, runnable.driver);
}

TEST_F(HooksOnlyHarness, IsListedAsSuchAndLeftOutOfTheJson) {
  const Driver* const drivers[] = {&kHooksOnlyDriver, AllDrivers().front()};
  const Report report = ListHarnesses(drivers, Config()).OrAbort();
  EXPECT_TRUE(report.text.starts_with("crush        hooks only; `run` cannot start it\n"))
      << report.text;
  ASSERT_EQ(report.data["harnesses"].size(), 1U);
  EXPECT_EQ(report.data["harnesses"][0].value("id", ""), drivers[1]->shape.id);
}

TEST_F(HooksOnlyHarness, IsNotTestedLiveAndDoctorSaysSo) {
  const Driver* const drivers[] = {&kHooksOnlyDriver};
  Data runs;
  const Findings findings =
      CheckLive(drivers, /*named=*/true, /*is_user=*/false, kGateSuite, runs).OrAbort();
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].level, Finding::Level::kWarn);
  EXPECT_TRUE(findings[0].message.starts_with("not tested")) << findings[0].message;
  EXPECT_TRUE(runs.empty());
}

TEST_F(HooksOnlyHarness, HasNoSessionsToAudit) {
  EXPECT_TRUE(PlacesOfSessions(kHooksOnlyDriver, {scratch.Path(""), scratch.Path(""), {}}).empty());
}

}  // namespace

}  // namespace hookgate
