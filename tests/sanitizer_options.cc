// For the executables under the sanitizers. The tests give them an empty environment, and many
// expect a failure, so each report also goes to a folder that tests/run.py looks into.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __asan_default_options() {
  return "exitcode=99:log_path='" HOOKGATE_REPORTS "/report'";
}
extern "C" const char* __ubsan_default_options() { return __asan_default_options(); }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
