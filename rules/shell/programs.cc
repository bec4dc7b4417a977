#include "rules/shell/programs.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace hookgate::shell {
namespace {

using enum Role;

// clang-format off
constexpr Program kGitSubmodule[] = {{.names = "foreach", .role = kEval, .is_remote = true}};
constexpr Program kGitBisect[] = {{"run", kCommand}};

constexpr Program kGit[] = {
    {.names = "commit tag merge notes", .values = "-m --message -C -c --author --date --fixup --squash --trailer", .reads = "-F --file"},
    {"checkout switch", kNone, "-b -B -c -C --create --force-create --orphan --conflict --pathspec-from-file"},
    {"restore reset", kNone, "-s --source --conflict --pathspec-from-file"},
    {"clean", kNone, "-e --exclude"},
    {"stash", kNone, "-m --message"},
    {"branch", kNone, "-u --set-upstream-to --sort --format --points-at"},
    {"push", kNone, "-o --push-option --repo --receive-pack --exec"},
    {"log show shortlog", kNone, "-n -S -G -L --grep --author --since --until --max-count"},
    {"grep", kNone, "-e -f -A -B -C -m"},
    {.names = "rebase", .values = "--onto -s -X", .scripts = "-x --exec"},
    {.names = "rm", .role = kWrite, .inert = "--cached -n --dry-run", .takes_trees = true},
    {.names = "mv", .role = kMove, .takes_trees = true},
    {.names = "submodule", .subcommands = kGitSubmodule},
    {.names = "bisect", .subcommands = kGitBisect},
};

constexpr Program kContainerExec = {
    .names = "exec", .role = kCommand, .values = "-e --env --env-file -u --user -w --workdir --index --detach-keys",
    .skip = 1, .is_remote = true};
constexpr Program kComposeRun = {
    .names = "run", .role = kCommand, .values = "-e --env -u --user -w --workdir -v --volume -p --publish -l --label --name --entrypoint",
    .skip = 1, .is_remote = true};
constexpr Program kComposeGroup[] = {kContainerExec, kComposeRun, {"rm prune down", kNone, "--filter --rmi -t --timeout"}};
constexpr Program kCompose = {
    .names = "compose docker-compose podman-compose",
    .values = "-f --file -p --project-name --profile --env-file --project-directory --ansi --progress --parallel",
    .subcommands = kComposeGroup, .globals_come_first = true};
constexpr Program kContainer[] = {kContainerExec};
constexpr Program kDocker[] = {kContainerExec, kCompose, {.names = "container", .subcommands = kContainer}};
constexpr Program kDirenv[] = {{.names = "exec", .role = kCommand, .skip = 1}};

constexpr Program kKubectl[] = {
    {.names = "exec", .role = kCommand, .values = "-c --container", .skip = 1, .is_remote = true},
    {"delete apply get describe replace drain", kNone, "-f --filename -k -l --selector -o --output --field-selector --grace-period --timeout"},
};

constexpr Program kRun[] = {
    {"run", kCommand, "--with --python -p --project --package --extra --group --env-file -n --name --prefix -e", "--directory --cwd"}};
constexpr Program kExec[] = {{.names = "exec dlx x", .role = kCommand, .values = "-p --package", .scripts = "-c --call", .runs_packages = true}};

constexpr Program kPrograms[] = {
    // Wrappers.
    {.names = "sudo doas $SUDO ${SUDO} $sudo", .role = kCommand,
     .values = "-u --user -g --group -h --host -p --prompt -C --close-from -r --role -t --type -T --command-timeout -U --other-user -R --chroot",
     .directory = "-D --chdir", .inert = "-l --list -v --validate -e --edit -V", .is_wrapper = true},
    {.names = "env", .role = kCommand, .values = "-u --unset -a --argv0 -P", .directory = "-C --chdir", .scripts = "-S --split-string", .is_wrapper = true},
    {.names = "command", .role = kCommand, .inert = "-v -V", .is_wrapper = true},
    {.names = "exec", .role = kCommand, .values = "-a", .is_wrapper = true},
    {.names = "builtin nohup setsid busybox noglob nocorrect unbuffer chronic caffeinate eatmydata", .role = kCommand, .is_wrapper = true},
    {.names = "time gtime", .role = kCommand, .values = "-f --format", .writes = "-o --output", .is_wrapper = true},
    {.names = "timeout gtimeout", .role = kCommand, .values = "-s --signal -k --kill-after", .skip = 1, .is_wrapper = true},
    {.names = "nice ionice", .role = kCommand, .values = "-n --adjustment -c --class --classdata", .is_wrapper = true},
    {.names = "stdbuf", .role = kCommand, .values = "-i -o -e --input --output --error", .is_wrapper = true},
    {.names = "taskset chrt", .role = kCommand, .inert = "-p --pid", .skip = 1, .is_wrapper = true},
    {.names = "flock", .role = kCommand, .values = "-w --wait --timeout -E --conflict-exit-code", .scripts = "-c --command", .skip = 1, .is_wrapper = true},
    {.names = "strace ltrace", .role = kCommand, .values = "-e -p -s -u -E -P -a", .writes = "-o", .is_wrapper = true},
    {.names = "xvfb-run", .role = kCommand, .values = "-s -n -e -f -w", .is_wrapper = true},
    {.names = "eval", .role = kEval, .is_wrapper = true},
    {.names = "sh bash zsh dash ksh ash mksh", .role = kShell, .values = "-o -O +o +O --rcfile --init-file", .inert = "-n --version --help", .is_wrapper = true},
    {.names = "su runuser", .values = "-s --shell -g --group -G -u --user", .scripts = "-c --command", .is_wrapper = true},
    {.names = "script", .scripts = "-c --command", .is_wrapper = true},

    // Runners.
    {"xargs gxargs", kBatch, "-I -J -n -P -L -s -d -E --max-args --max-procs --max-chars --delimiter", "", "-a --arg-file"},
    {"parallel", kEval, "-j --jobs -n -N -I -a --colsep --joblog --halt"},
    {"watch", kEval, "-n --interval"},
    {.names = "trap", .role = kTrap, .inert = "-l -p"},
    {.names = "find gfind", .role = kFind, .values = "-name -iname -path -ipath -regex -type -maxdepth -mindepth -mtime -mmin -size -perm -newer -user -printf", .has_clusters = false},
    {.names = "ssh", .role = kEval, .values = "-b -B -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w", .skip = 1, .is_remote = true},
    {.names = "chroot", .role = kCommand, .skip = 1, .is_remote = true},
    {.names = "npx bunx uvx", .role = kCommand, .values = "-p --package --from --with", .scripts = "-c --call", .runs_packages = true},
    {.names = "direnv", .subcommands = kDirenv},
    {.names = "nix-shell", .values = "-A -I", .scripts = "--run --command"},
    {.names = "uv poetry pipenv pdm pipx conda mamba micromamba", .subcommands = kRun},
    {.names = "npm bundle", .values = "-w --workspace --registry --tag --access --otp --userconfig", .directory = "--prefix", .subcommands = kExec},
    {.names = "pnpm yarn bun", .values = "-F --filter --registry --tag --access --otp", .directory = "-C --dir --cwd", .subcommands = kExec},
    {.names = "source .", .role = kShell},
    {.names = "python python2 python3", .role = kInterpreter, .values = "-W -X", .patterns = "-c -m"},
    {.names = "node php", .role = kInterpreter, .values = "--require --import", .patterns = "-e --eval -p --print -r"},
    {.names = "perl ruby", .role = kInterpreter, .values = "-I -M -r", .patterns = "-e -E", .edits = "-i"},
    {.names = "fish", .role = kInterpreter, .scripts = "-c --command"},

    // Tools with subcommands.
    {.names = "git", .values = "-c --git-dir --work-tree --namespace --config-env", .directory = "-C", .subcommands = kGit, .globals_come_first = true},
    {.names = "docker podman nerdctl", .values = "-H --host -c --context --config -l --log-level --connection", .subcommands = kDocker, .globals_come_first = true},
    kCompose,
    {.names = "kubectl oc", .values = "-n --namespace --context --kubeconfig --cluster --user -s --server --token --as --request-timeout -v", .subcommands = kKubectl},
    {"helm", kNone, "-n --namespace --kube-context --kubeconfig -f --values --set --version --timeout"},
    {.names = "terraform tofu terragrunt", .values = "-var -var-file -target -state -out", .directory = "-chdir", .has_clusters = false},
    {"aws", kNone, "--profile --region --output --endpoint-url --query --color --ca-bundle --exclude --include"},
    {"gcloud", kNone, "--project --account --configuration --format --zone --region --verbosity --filter"},
    {"gh", kNone, "-R --repo -t --title -b --body -n --notes -X --method -q --jq", "", "--body-file"},
    {"cargo", kNone, "-p --package --manifest-path --config --color -Z --registry --features", "-C"},
    {"make gmake", kNone, "-f --file -I -o -W", "-C --directory"},
    {.names = "go java javac gcc g++ clang clang++ ffmpeg openssl xcodebuild", .has_clusters = false},
    {"psql", kNone, "-c --command -d --dbname -h --host -p --port -U --username -v --set", "", "-f --file", "-o --output"},
    {"mysql mariadb", kNone, "-e --execute -D --database -h --host -P --port -u --user"},

    // Commands on files.
    {"cd pushd popd", kChangeDirectory},
    {"cat tac nl less more bat wc strings cmp zcat md5sum sha1sum sha256sum shasum paste comm rev", kRead},
    {"head tail", kRead, "-n -c --lines --bytes"},
    {"base64 od xxd hexdump fold", kRead, "-w -l -s -n -t -A -N"},
    {"cut uniq", kRead, "-f -b --delimiter --fields"},
    {"sort", kRead, "-k -t -S -T --key", "", "", "-o --output"},
    {.names = "diff", .role = kRead, .values = "-U -x --exclude -I", .takes_trees = true},
    {.names = "tar zip", .role = kRead, .values = "-f --file --exclude", .directory = "-C --directory", .inert = "-x --extract -t --list", .takes_trees = true},
    {.names = "grep egrep fgrep zgrep", .role = kSearch, .values = "-A -B -C -m -d --include --exclude --exclude-dir --max-count", .patterns = "-e --regexp -f --file", .takes_trees = true},
    {.names = "rg ag", .role = kSearch, .values = "-A -B -C -m -M -g --glob --iglob -t --type -T --type-not -r --replace -j --max-count --max-depth --ignore", .patterns = "-e --regexp -f --file", .inert = "--files", .takes_trees = true},
    {.names = "sed gsed", .role = kSearch, .values = "-l", .patterns = "-e --expression -f --file", .edits = "-i --in-place"},
    {.names = "awk gawk mawk", .role = kSearch, .values = "-F -v -i", .patterns = "-f"},
    {.names = "jq", .role = kSearch, .values = "--indent --arg --argjson", .patterns = "-f --from-file", .inert = "-n --null-input"},
    {.names = "yq", .role = kSearch, .values = "-o -p -I", .edits = "-i --inplace"},
    {"tee sponge unlink vi vim nvim nano emacs", kWrite},
    {"touch", kWrite, "-d --date -t -r --reference"},
    {"truncate shred", kWrite, "-s --size -n --iterations -r --reference"},
    {.names = "rm rmdir trash", .role = kWrite, .takes_trees = true},
    {.names = "mkdir", .role = kWrite, .values = "-m --mode", .takes_trees = true},
    {.names = "chmod chown chgrp", .role = kWrite, .skip = 1, .takes_trees = true},
    {.names = "cp ln install", .role = kCopy, .values = "-S --suffix -m --mode -o --owner -g --group", .writes = "-t --target-directory", .takes_trees = true},
    {.names = "rsync", .role = kCopy, .values = "-e --rsh -f --filter --exclude --include --exclude-from", .inert = "-n --dry-run", .takes_trees = true},
    {.names = "scp", .role = kCopy, .values = "-i -P -o -F -J -l -c -S", .takes_trees = true},
    {.names = "mv", .role = kMove, .values = "-S --suffix", .writes = "-t --target-directory", .takes_trees = true},
    {"dd", kDd},
    {"apply_patch applypatch", kPatch},
    {.names = "curl", .role = kFetch,
     .values = "-H --header -X --request -d --data --data-raw --data-binary --data-urlencode --json -F --form -u --user -A --user-agent -e --referer -b --cookie -m --max-time --connect-timeout --retry --retry-delay -w --write-out -x --proxy --proto --resolve --cacert --cert --key -r --range -C --max-redirs --unix-socket --output-dir",
     .reads = "-T --upload-file -K --config", .writes = "-o --output -D --dump-header -c --cookie-jar"},
    {.names = "wget", .role = kFetch, .values = "--header --post-data -U --user-agent -t --tries -T --timeout -P --directory-prefix",
     .reads = "--post-file -i --input-file", .writes = "-O --output-document -o --output-file"},
};
// clang-format on

// An open-addressed index of kPrograms by name, so that a lookup reads one entry and not all.
constexpr size_t kSlots = 1024;

constexpr size_t SlotOf(std::string_view name) {
  size_t hash = 0;
  for (const char c : name) hash = hash * 33 + static_cast<uint8_t>(c);
  return hash % kSlots;
}

constexpr std::array<uint8_t, kSlots> kIndex = [] {
  static_assert(std::size(kPrograms) < UINT8_MAX);
  std::array<uint8_t, kSlots> index{};
  for (size_t i = 0; i < std::size(kPrograms); ++i) {
    for (std::string_view names = kPrograms[i].names; !names.empty();) {
      const std::string_view name = names.substr(0, names.find(' '));
      names.remove_prefix(std::min(name.size() + 1, names.size()));
      size_t slot = SlotOf(name);
      while (index[slot] != 0) slot = (slot + 1) % kSlots;
      index[slot] = static_cast<uint8_t>(i + 1);
    }
  }
  return index;
}();

}  // namespace

const Program* FindProgram(std::string_view name) {
  for (size_t slot = SlotOf(name); kIndex[slot] != 0; slot = (slot + 1) % kSlots) {
    const Program& program = kPrograms[kIndex[slot] - 1];
    if (IsOneOf(name, program.names)) return &program;
  }
  return nullptr;
}

const Program* FindSubcommand(const Program& program, std::string_view name) {
  for (const Program& subcommand :
       std::span(program.subcommands.first, program.subcommands.count)) {
    if (IsOneOf(name, subcommand.names)) return &subcommand;
  }
  return nullptr;
}

}  // namespace hookgate::shell
