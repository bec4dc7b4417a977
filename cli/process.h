// Other programs, run to their end.
#ifndef HOOKGATE_CLI_PROCESS_H_
#define HOOKGATE_CLI_PROCESS_H_

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>
#include "harness_shapes/driver.h"

namespace hookgate {

struct Process {
  std::vector<std::string> argv;  // The first is looked up in the PATH of `variables`.
  std::string directory;
  Variables variables;  // The whole environment.
  std::chrono::seconds timeout;
  std::string input{};  // At most a pipe's worth.
  std::string until{};  // As in Launch.
};

struct Ended {
  int code = 0;  // As a shell gives it: 127 if it cannot start, and 128 more than a signal.
  bool timed_out = false;
  std::string out{};
  std::string err{};
};

// Ends its whole process group before it returns. On SIGINT or SIGTERM it does so and throws, so
// that scratch folders are removed.
Ended Run(const Process& process);

// A new private folder, removed with all that it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string Path(std::string_view name) const { return root_ / name; }

  // Both return the path, and make the folders above it.
  std::string MakeFolder(std::string_view name) const;
  std::string Write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path root_;
};

// Runs a harness with nothing of this machine's environment but PATH, and with `scratch`/home.
Ended RunHarness(const std::string& program, const Launch& launch, const std::string& directory,
                 const Scratch& scratch, std::chrono::seconds timeout);

}  // namespace hookgate

#endif  // HOOKGATE_CLI_PROCESS_H_
