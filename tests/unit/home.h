// For tests of the libraries that read the environment and keep files.
#ifndef HOOKGATE_TESTS_UNIT_HOME_H_
#define HOOKGATE_TESTS_UNIT_HOME_H_

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "cli/core/report.h"
#include "os/environment.h"
#include "tests/unit/support.h"

namespace hookgate {

using Strings = std::vector<std::string>;

inline testing::AssertionResult Mentions(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos)
    return testing::AssertionSuccess() << "`" << part << "` is in: " << text;
  return testing::AssertionFailure() << "`" << part << "` is not in: " << text;
}

// The order of keys does not count.
inline testing::AssertionResult IsJson(const Data& data, std::string_view expected) {
  if (ParseData(Dump(data)).OrAbort() == ParseData(expected).OrAbort())
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << Dump(data);
}

// The text that each object of a list has under `key`.
inline Strings ColumnOf(const Data& objects, const char* key) {
  Strings texts;
  for (const Data& object : objects) texts.push_back(object.at(key));
  return texts;
}

// A test whose whole environment is made up. It works in `project`, in a throw-away `home`, and
// relative paths start there.
class InHome : public testing::Test {
 protected:
  InHome() {
    ReplaceVariables({{"HOME", home},
                      {"PATH", "/usr/bin:/bin"},
                      {"TMPDIR", scratch_.Path("tmp")},
                      {"HOOKGATE_SYSTEM_ROOT", scratch_.Path("system")},
                      {"GIT_CONFIG_NOSYSTEM", "1"},
                      {"GIT_AUTHOR_NAME", "Test"},
                      {"GIT_AUTHOR_EMAIL", "test@example.com"},
                      {"GIT_COMMITTER_NAME", "Test"},
                      {"GIT_COMMITTER_EMAIL", "test@example.com"}});
    std::filesystem::current_path(project);
  }

  ~InHome() override {
    std::error_code ignored;
    std::filesystem::current_path(real_directory_, ignored);
    ReplaceVariables(real_variables_);
  }

  static void SetVariable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), /*replace=*/1);
  }

  // Returns the absolute path.
  std::string Put(const std::string& name, std::string_view content) const {
    std::string path = (std::filesystem::path(project) / name).lexically_normal();
    EXPECT_EQ(MessageOf(WriteFile(path, content)), "ok");
    return path;
  }

  static std::string TextOf(const std::string& path) {
    std::ifstream file(path);
    std::ostringstream text;
    text << file.rdbuf();
    return file.is_open() ? text.str() : "(no file)";
  }

  static Data JsonOf(const std::string& path) { return ParseData(TextOf(path)).OrAbort(); }

  // Each command of the script must succeed. Returns the output, less its last line break.
  static std::string Shell(const std::string& script) {
    FILE* pipe = popen(("set -e; umask 022; " + script).c_str(), "r");
    if (pipe == nullptr) std::abort();
    std::string output;
    for (int byte = fgetc(pipe); byte != EOF; byte = fgetc(pipe)) output += static_cast<char>(byte);
    EXPECT_EQ(pclose(pipe), 0) << script;
    if (output.ends_with('\n')) output.pop_back();
    return output;
  }

 private:
  static void ReplaceVariables(const Variables& variables) {
    for (const auto& [name, value] : AllVariables()) unsetenv(name.c_str());
    for (const auto& [name, value] : variables) SetVariable(name.c_str(), value);
  }

  const Variables real_variables_ = AllVariables();
  const std::filesystem::path real_directory_ = std::filesystem::current_path();
  const Scratch scratch_ = Scratch::Make({"home/project", "tmp"}).OrAbort();

 protected:
  const std::string home = scratch_.Path("home");
  const std::string project = home + "/project";
};

}  // namespace hookgate

#endif  // HOOKGATE_TESTS_UNIT_HOME_H_
