#ifndef HOOKGATE_CLI_DOCTOR_DOCTOR_H_
#define HOOKGATE_CLI_DOCTOR_DOCTOR_H_

#include <string>
#include <vector>
#include "cli/report.h"

namespace hookgate {

struct DoctorOptions {
  std::vector<std::string> harnesses;  // With none, those that are detected.
  bool live = false;
  bool user = false;  // For `live`: wire the scratch home, not the scratch project.
  bool mock = false;  // For `live`: check `mock`, not `gate`.
};

// Looks for every way in which the hook could be off. All that it changes is to take back the
// temporary hooks of killed runs.
Result<Report> Doctor(const DoctorOptions& options);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_DOCTOR_DOCTOR_H_
