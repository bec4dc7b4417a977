// The programs that a repository can have git run, even for a command that only looks. A clone
// brings none of them, but an archive may bring any.
#ifndef HOOKGATE_RULES_GIT_HELPERS_H_
#define HOOKGATE_RULES_GIT_HELPERS_H_

#include "base/disk.h"
#include "base/environment.h"
#include "base/result.h"
#include "rules/git/repository.h"

namespace hookgate::git {

// What a command that only looks has git do.
struct Look {
  bool shows_content = false;
  bool shows_commits = false;
  bool uses_diff_program = false;
  bool enters_submodules = false;
  bool shows_urls = false;
};

// The error names the setting or the hook that may run a program, or what cannot be read. Outside
// any repository, give one that is empty.
Status CheckRunsNoHelper(const Repository& repository, Look look, const Environment& environment,
                         const Disk& disk);

// Whether a format or a sort key asks for a signature, which git runs gpg to check.
bool AsksForSignature(std::string_view format);

// Whether a remote's URL or a header in this file of settings may hold a password.
bool MayHoldPassword(const std::string& file, const Disk& disk);

}  // namespace hookgate::git

#endif  // HOOKGATE_RULES_GIT_HELPERS_H_
