// Runs git: for a repository of the user's, and to fetch a source.

#ifndef HOOKGATE_CLI_CORE_GIT_H_
#define HOOKGATE_CLI_CORE_GIT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "os/environment.h"
#include "os/process/process.h"

namespace hookgate {

class Git {
 public:
  // Nothing that the repository configures is run or fetched, and its index is not refreshed.
  // `settings` are variables such as GIT_DIR.
  static Result<Git> OfUser(const std::string& directory, const Variables& settings = {});

  // For a bare repository that is fetched into. The user's credentials and proxies count, but no
  // hook runs and nothing can prompt.
  static Git OfFetch(const std::string& path);

  // Its output.
  Result<std::string> Run(std::vector<std::string> words, std::string input = "") const;

  // The same, but nothing if git ran and refused.
  Result<std::optional<std::string>> Try(std::vector<std::string> words,
                                         std::string input = "") const;

  // The contents of these objects, all in memory at once.
  Result<std::vector<std::string>> ReadObjects(const std::vector<std::string>& ids) const;

 private:
  Git(std::string directory, Variables variables);

  Result<Ended> Start(std::vector<std::string> words, std::string input) const;
  void Configure(std::string_view key, std::string_view value);

  std::string directory_;
  Variables variables_;
  int settings_ = 0;
  std::chrono::seconds timeout_{};
};

// The parts of git's output that each end in `end`.
std::vector<std::string_view> RecordsOf(std::string_view output, char end);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_CORE_GIT_H_
