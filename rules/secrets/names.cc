#include "rules/secrets/names.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"

namespace hookgate {
namespace {

struct Names {
  SecretFile kind;
  // Each is the end of a path, in small letters. Its longest whole word must be a rare one.
  std::string_view patterns;
};

// The first that fits counts.
constexpr Names kNames[] = {
    {SecretFile::kEnv, ".env .env.* .env-* .env_* *.env .envrc .dev.vars .dev.vars.*"},
    {SecretFile::kKey,
     "id_rsa id_rsa_* id_dsa id_ecdsa id_ecdsa_* id_ed25519 id_ed25519_* *.pem *.key *.p8 *.p12 "
     "*.pfx *.ppk *.jks *.keystore *.kdbx "
     ".ssh .ssh/* .gnupg .gnupg/* .gnupg/*/* age/keys.txt"},
    {SecretFile::kCredentials,
     ".aws .aws/credentials .aws/sso/cache .aws/sso/cache/* .azure/*token* .config/gcloud "
     ".config/gcloud/* .config/gcloud/*/*/* .kube/config "
     ".docker/config.json containers/auth.json gh/hosts.yml glab-cli/config.yml .cargo/credentials "
     ".cargo/credentials.toml .gem/credentials "
     ".terraform.d/credentials.* .netrc _netrc .pgpass .pypirc .git-credentials .vault-token "
     ".vault_pass .vault_pass.txt .vault-pass .vault_password "
     ".boto .s3cfg .my.cnf .mylogin.cnf .htpasswd rclone.conf .credentials.json .codex/auth.json "
     "opencode/auth.json oauth_creds.json "
     "huggingface/token etc/shadow etc/gshadow"},
    {SecretFile::kOther,
     "*.tfvars *.tfvars.json *.tfstate *.gpg *.kubeconfig kubeconfig kubeconfig.* .npmrc "
     ".git/config .git/*/*/config .aws/* .kube .kube/* .docker .azure .azure/* "
     "secret secrets .secret .secrets secret.* secrets.* *.secret *.secrets *[._-]secret.* "
     "*[._-]secrets.* *[._-]secrets client_secret_* secrets/* .secrets/* "
     "credentials credentials.* *[._-]credentials.* service-account.* service_account.* "
     "*-service-account.* service-account-* serviceaccount.* serviceaccountkey.* *-adminsdk-*"},
    {SecretFile::kSettings,
     ".yarnrc .yarnrc.yml bunfig.toml .mcp.json mcp.json gradle.properties nuget.config pip.conf "
     ".gitconfig auth.json settings.local.json "
     "local.settings.json appsettings.json appsettings.*.json application.properties "
     "application.yml database.yml wrangler.toml"}};

// Source code and prose, whatever else their names say.
constexpr std::string_view kOpenEndings =
    "pub md mdx rst html js mjs cjs jsx ts tsx py rb go rs c cc cpp h java kt cs php swift sh tf "
    "sql svg png lock";
constexpr std::string_view kOpenWords = "example sample template tpl dist defaults schema";
constexpr std::string_view kOpenKeyWords =
    "ca cacert cert certificate chain fullchain bundle pub public pubkey";

constexpr bool IsInWord(char c) { return IsLetter(c) || IsDigit(c); }

constexpr uint32_t Step(uint32_t hash, char c) { return hash * 37 + static_cast<uint8_t>(c | 32); }

constexpr uint32_t HashOf(std::string_view word) {
  uint32_t hash = 0;
  for (const char c : word) hash = Step(hash, c);
  return hash;
}

constexpr std::string_view TakeListed(std::string_view& list) {
  const std::string_view first = list.substr(0, list.find(' '));
  list.remove_prefix(std::min(first.size() + 1, list.size()));
  return first;
}

constexpr std::string_view RarestWordOf(std::string_view pattern) {
  std::string_view longest;
  for (size_t at = 0, end = 0; at < pattern.size(); at = end + 1) {
    for (end = at; end < pattern.size() && IsInWord(pattern[end]);) ++end;
    const std::string_view word = pattern.substr(at, end - at);
    const bool is_whole =
        (at == 0 || pattern[at - 1] != '*') && (end == pattern.size() || pattern[end] != '*');
    if (is_whole && word != "json" && word.size() > longest.size()) longest = word;
  }
  return longest;
}

// Every call asks about its words, so these are looked up by their hashes.
template <size_t kSlots>
class WordSet {
 public:
  constexpr void Add(std::string_view word) { slots_[SlotOf(HashOf(word))] = HashOf(word); }
  constexpr bool Has(uint32_t hash) const { return slots_[SlotOf(hash)] != 0; }

 private:
  constexpr size_t SlotOf(uint32_t hash) const {
    size_t slot = hash % kSlots;
    while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) % kSlots;
    return slot;
  }

  std::array<uint32_t, kSlots> slots_{};
};

constexpr WordSet<256> kRareWords = [] {
  WordSet<256> words;
  for (const Names& names : kNames) {
    for (std::string_view rest = names.patterns; !rest.empty();)
      words.Add(RarestWordOf(TakeListed(rest)));
  }
  return words;
}();

constexpr WordSet<64> kOpenEndingSet = [] {
  WordSet<64> endings;
  for (std::string_view rest = kOpenEndings; !rest.empty();) endings.Add(TakeListed(rest));
  return endings;
}();

bool HasOpenEnding(std::string_view path) {
  size_t at = path.size();
  while (at > 0 && IsInWord(path[at - 1])) --at;
  return at > 0 && path[at - 1] == '.' && kOpenEndingSet.Has(HashOf(path.substr(at)));
}

bool HasRareWord(std::string_view text) {
  uint32_t hash = 0;
  for (const char c : text) {
    if (IsInWord(c)) {
      hash = Step(hash, c);
    } else if (kRareWords.Has(std::exchange(hash, 0))) {
      return true;
    }
  }
  return kRareWords.Has(hash);
}

std::string_view WithoutBackupMarks(std::string_view name) {
  if (name.starts_with('#')) name.remove_prefix(1);
  if (const size_t space = name.find(" copy"); space != kNotFound) name = name.substr(0, space);
  name = name.substr(0, name.find_last_not_of("~#* ") + 1);
  const size_t last = name.find_last_of("._- ");
  if (last == kNotFound || last == 0) return name;
  const std::string_view ending = name.substr(last + 1);
  return IsOneOf(ending, "bak backup old orig save swp swo tmp") ||
                 std::all_of(ending.begin(), ending.end(), IsDigit)
             ? name.substr(0, last)
             : name;
}

bool EndsWithPattern(std::string_view path, std::string_view pattern) {
  while (FitsPattern(BaseName(pattern), BaseName(path))) {
    if (!Contains(pattern, "/")) return true;
    if (!Contains(path, "/")) return false;
    pattern = pattern.substr(0, pattern.rfind('/'));
    path = path.substr(0, path.rfind('/'));
  }
  return false;
}

bool HasWord(std::string_view name, std::string_view words) {
  for (size_t at = 0, end = 0; at < name.size(); at = end + 1) {
    end = std::min(name.find_first_of("._-", at), name.size());
    if (IsOneOf(name.substr(at, end - at), words)) return true;
  }
  return false;
}

bool IsOpenKey(std::string_view path) {
  const std::string_view name = BaseName(path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  return name.starts_with("known_hosts") ||
         IsOneOf(name, "config authorized_keys allowed_signers") || name.ends_with(".conf") ||
         IsOneOf(stem.substr(stem.find_last_of("._-") + 1), kOpenKeyWords) ||
         path.starts_with("/etc/ssl/certs/");
}

}  // namespace

bool MayNameSecretFile(std::string_view path, std::string_view folder) {
  return !HasOpenEnding(path) &&
         (HasRareWord(path) || (!path.starts_with('/') && HasRareWord(folder)));
}

SecretFile KindOfSecretFile(std::string_view path) {
  if (path.size() > kLongestPath || !MayNameSecretFile(path)) return SecretFile::kNone;
  std::string plain = Lowered(path);
  while (plain.ends_with('/')) plain.pop_back();
  const std::string name(WithoutBackupMarks(BaseName(plain)));
  plain = Concat({std::string_view(plain).substr(0, plain.rfind('/') + 1), name});
  if (HasOpenEnding(name) || HasWord(name, kOpenWords)) return SecretFile::kNone;
  for (const Names& names : kNames) {
    for (std::string_view rest = names.patterns; !rest.empty();) {
      const std::string_view pattern = TakeUntil(rest, ' ');
      if (Contains(plain, RarestWordOf(pattern)) && EndsWithPattern(plain, pattern))
        return names.kind == SecretFile::kKey && IsOpenKey(plain) ? SecretFile::kNone : names.kind;
    }
  }
  return SecretFile::kNone;
}

bool IsSecretFile(const std::string& path) {
  return !IsAnyOf(KindOfSecretFile(path), SecretFile::kNone, SecretFile::kSettings);
}

std::vector<std::string> FindSecretFiles(std::string_view root, const Disk& disk,
                                         bool (*is_skipped)(std::string_view folder)) {
  constexpr size_t kMostEntries = 20'000;
  std::vector<std::string> files;
  std::vector<std::string> folders = {std::string(root)};
  for (size_t next = 0, seen = 0; next < folders.size() && seen < kMostEntries; ++next) {
    const std::string folder = folders[next];
    for (const auto& [name, entry] : disk.List(folder)) {
      ++seen;
      if (entry == Disk::Entry::kFolder) {
        if (name == ".git") files.push_back(AbsolutePath(folder, ".git/config"));
        if (name != ".git" && !is_skipped(name)) folders.push_back(AbsolutePath(folder, name));
      } else if (MayNameSecretFile(name, std::string_view(folder).substr(root.size())) &&
                 KindOfSecretFile(AbsolutePath(folder, name)) != SecretFile::kNone) {
        files.push_back(AbsolutePath(folder, name));
      }
    }
  }
  return files;
}

}  // namespace hookgate
