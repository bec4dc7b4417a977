#include "hook/secret_index.h"

#include <chrono>
#include <optional>

#include "base/text.h"
#include "hook/cache.h"
#include "os/real_disk.h"
#include "rules/places.h"
#include "rules/secrets/names.h"
#include "rules/secrets/values.h"

namespace hookgate {
namespace {

std::string KeyOf(std::string_view root) { return Concat({"secret files of ", root}); }

// Each path ends with a zero. The key comes first, and a second zero last.
std::string ListSecretFiles(std::string_view root) {
  constexpr std::string_view kEnd("\0", 1);
  std::string list = Concat({KeyOf(root), kEnd});
  for (const std::string& path : FindSecretFiles(root, kRealDisk, IsBuildOutput)) {
    const SecretFile kind = KindOfSecretFile(path);
    if (kind == SecretFile::kEnv ||
        !SecretsInFile(path, kind, kRealDisk).value_or(std::vector<SecretValue>()).empty())
      Append(list, {path, kEnd});
  }
  return list += kEnd;
}

}  // namespace

std::vector<std::string> IndexedSecretFiles(std::string_view root) {
  constexpr std::chrono::seconds kLifetime{60};
  // A change within this time may have the same stamp as the one before it.
  constexpr std::chrono::milliseconds kTick{20};
  const Time now = Now();
  const std::string key = KeyOf(root);
  Cache cache;
  const std::optional<MappedFile> note = cache.FindNote(key);
  const std::optional<FileInfo> folder = TryInfoOf(std::string(root));
  if (!folder) return {};
  const bool is_fresh = note && note->modified <= now && now < note->modified + kLifetime &&
                        folder->changed + kTick < note->modified && note->bytes.starts_with(key) &&
                        note->bytes.ends_with(std::string_view("\0\0", 2));
  const std::string made = is_fresh ? "" : ListSecretFiles(root);
  if (!is_fresh) cache.PutNote(key, made, now);
  std::string_view rest = is_fresh ? note->bytes : made;
  std::vector<std::string> paths;
  for (TakeUntil(rest, '\0'); rest.size() > 1;) paths.emplace_back(TakeUntil(rest, '\0'));
  return paths;
}

void ForgetSecretFiles(std::string_view root) { Cache().DropNote(KeyOf(root)); }

}  // namespace hookgate
