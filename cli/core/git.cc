#include "cli/core/git.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <utility>

#include "base/text.h"
#include "cli/core/report.h"
#include "os/process/programs.h"

namespace hookgate {

Git::Git(std::string directory, Variables variables)
    : directory_(std::move(directory)), variables_(std::move(variables)) {
  variables_.try_emplace("PATH", "/usr/local/bin:/usr/bin:/bin");
  variables_["LC_ALL"] = "C";
}

void Git::Configure(std::string_view key, std::string_view value) {
  variables_[absl::StrCat("GIT_CONFIG_KEY_", settings_)] = key;
  variables_[absl::StrCat("GIT_CONFIG_VALUE_", settings_)] = value;
  variables_["GIT_CONFIG_COUNT"] = absl::StrCat(++settings_);
}

Result<Git> Git::OfUser(const std::string& directory, const Variables& settings) {
  Variables variables = AllVariables();
  std::erase_if(variables, [](const auto& entry) {
    return entry.first.starts_with("GIT_TRACE") ||
           IsOneOf(entry.first, "GIT_CONFIG GIT_CONFIG_PARAMETERS");
  });
  for (const auto& [name, value] : settings) variables[name] = value;
  variables["GIT_OPTIONAL_LOCKS"] = "0";
  variables["GIT_NO_LAZY_FETCH"] = "1";
  variables["GIT_ALLOW_PROTOCOL"] = "";
  Git git(directory, variables);
  git.Configure("core.fsmonitor", "");
  git.Configure("core.hooksPath", "/dev/null");
  git.Configure("log.showSignature", "false");
  // To compare a file with the index, git would pass it through its filter.
  const auto keys = git.Try({"config", "-z", "--name-only", "--get-regexp", R"(^filter\.)"});
  if (!keys) return keys.error();
  const std::string names = keys->value_or("");
  for (const std::string_view key : RecordsOf(names, '\0'))
    git.Configure(key, key.ends_with(".required") ? "false" : "");
  return git;
}

Git Git::OfFetch(const std::string& path) {
  Variables variables = AllVariables();
  // As a git hook has them.
  std::erase_if(variables, [](const auto& entry) {
    return IsOneOf(entry.first,
                   "GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_NAMESPACE GIT_OBJECT_DIRECTORY "
                   "GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_QUARANTINE_PATH");
  });
  variables["GIT_DIR"] = path;
  variables["GIT_TERMINAL_PROMPT"] = "0";
  variables["GCM_INTERACTIVE"] = "never";
  variables.try_emplace("SSH_ASKPASS_REQUIRE", "never");
  variables.try_emplace("GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh");
  Git git("/", variables);
  if (!absl::SimpleAtoi(variables["GIT_CONFIG_COUNT"], &git.settings_)) git.settings_ = 0;
  git.Configure("core.hooksPath", "/dev/null");
  git.Configure("maintenance.auto", "false");
  git.timeout_ = std::chrono::minutes(2);
  return git;
}

Result<Ended> Git::Start(std::vector<std::string> words, std::string input) const {
  // A relative folder in PATH could lead to a `git` of the repository's.
  const std::string program = FindExecutable("git", variables_.at("PATH"));
  if (program.empty()) return Error{"`git` is not on PATH; install it"};
  words.insert(words.begin(), program);
  Result<Ended> ended =
      hookgate::Run({std::move(words), directory_, variables_, timeout_, std::move(input)});
  if (ended && ended->timed_out())
    return Error{absl::StrCat("git gave no answer in ", timeout_.count(), " seconds")};
  if (ended && ended->cause != Ended::Cause::kExited)
    return Error{absl::StrCat("git did not run to its end: ", LastLine(ended->err))};
  return ended;
}

Result<std::string> Git::Run(std::vector<std::string> words, std::string input) const {
  const std::string name = words[0];
  Result<Ended> ended = Start(std::move(words), std::move(input));
  if (!ended) return ended.error();
  if (ended->code == 0) return std::move(ended->out);
  std::string_view cause = ended->err.empty() ? ended->out : ended->err;
  return Error{absl::StrCat("`git ", name, "` failed: ", TakeUntil(cause, '\n').substr(0, 300))};
}

Result<std::optional<std::string>> Git::Try(std::vector<std::string> words,
                                            std::string input) const {
  Result<Ended> ended = Start(std::move(words), std::move(input));
  if (!ended) return ended.error();
  return ended->code == 0 ? std::optional(std::move(ended->out)) : std::nullopt;
}

Result<std::vector<std::string>> Git::ReadObjects(const std::vector<std::string>& ids) const {
  std::vector<std::string> contents;
  if (ids.empty()) return contents;
  const Result<std::string> output =
      Run({"cat-file", "--buffer", "--batch=%(objectsize)"}, absl::StrJoin(ids, "\n") + "\n");
  if (!output) return output.error();
  std::string_view rest = *output;
  for (const std::string& id : ids) {
    size_t size = 0;
    if (!absl::SimpleAtoi(TakeUntil(rest, '\n'), &size) || size >= rest.size())
      return Error{absl::StrCat("the object ", id, " is missing")};
    contents.emplace_back(rest.substr(0, size));
    rest.remove_prefix(size + 1);
  }
  return contents;
}

std::vector<std::string_view> RecordsOf(std::string_view output, char end) {
  return absl::StrSplit(output, end, absl::SkipEmpty());
}

}  // namespace hookgate
