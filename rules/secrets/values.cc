#include "rules/secrets/values.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "base/enums.h"
#include "base/path.h"
#include "base/secrets.h"
#include "base/text.h"

namespace hookgate {
namespace {

// Takes the value up to its closing quote. Nothing if there is none.
std::optional<std::string> TakeQuoted(std::string_view& text) {
  const char quote = text[0];
  std::string value;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == quote) {
      text.remove_prefix(at + 1);
      return value;
    }
    const bool is_escape = quote == '"' && text[at] == '\\' && at + 1 < text.size() &&
                           Contains("n\"\\$", text.substr(at + 1, 1));
    at += is_escape ? 1 : 0;
    value += is_escape && text[at] == 'n' ? '\n' : text[at];
  }
  return {};
}

// One key in 64 starts with a slash.
bool MayBeBase64(std::string_view value) {
  return value.size() >= 24 && value.find_first_of("._- ") == kNotFound &&
         std::any_of(value.begin(), value.end(), IsDigit) &&
         std::count_if(value.begin(), value.end(), [](char c) { return c != ToLower(c); }) >= 5;
}

// Of `user:PASSWORD@host` and `user/PASSWORD@host`, as the drivers of databases take them.
std::string_view PasswordInAddress(std::string_view value) {
  const std::string_view account = value.substr(0, value.rfind('@'));
  const size_t sign = account.find_last_of(":/");
  return account == value || sign == kNotFound || Contains(value, "://") ? ""
                                                                         : account.substr(sign + 1);
}

bool NamesIdentifier(std::string_view name) {
  return IsOneOf(Lowered(name.substr(name.rfind('_') + 1)), "sha commit revision hash id version");
}

bool IsOrdinary(std::string_view value) {
  constexpr std::string_view kPlaceholders[] = {
      "${",      "$(",       "{{",       "<",        "your_",       "your-", "change_",
      "change-", "changeme", "replace_", "replace-", "placeholder", "xxx"};
  const std::string plain = Lowered(value.substr(0, 32));
  const auto holds_only = [&](bool (*fits)(char)) {
    return std::all_of(plain.begin(), plain.end(), fits);
  };
  if (plain.size() < 4 || plain.find_first_not_of(plain[0]) == kNotFound) return true;
  if (plain.size() < 12 && holds_only([](char c) { return IsDigit(c) || c == '.'; })) return true;
  if (IsAnyOf(plain[0], '/', '.', '~') && plain.find('/') < 3)
    return !IsToken(value) && !MayBeBase64(value);
  if (value[0] == '$' && value.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", 1) == kNotFound)
    return true;
  return std::any_of(std::begin(kPlaceholders), std::end(kPlaceholders),
                     [&](std::string_view start) {
                       return plain[0] == start[0] && plain.starts_with(start);
                     }) ||
         (holds_only(IsLetter) &&
          IsOneOf(plain,
                  "development production staging localhost true false null none undefined "
                  "required optional disabled enabled default "
                  "test testing example dummy secret password postgres postgresql mysql root admin "
                  "user guest minioadmin string"));
}

// Each run of at least 16 letters and digits that has both.
void AddRandomRuns(std::string_view name, std::string_view text, bool is_base64,
                   std::vector<SecretValue>& values) {
  const auto is_inside = [&](char c) {
    return IsLetter(c) || IsDigit(c) || (is_base64 && (c == '+' || c == '/'));
  };
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    for (end = at; end < text.size() && is_inside(text[end]);) ++end;
    const std::string_view run = text.substr(at, end - at);
    if (run.size() >= 16 && std::any_of(run.begin(), run.end(), IsLetter) &&
        (is_base64 || std::any_of(run.begin(), run.end(), IsDigit)))
      values.push_back({std::string(name), std::string(run)});
  }
}

void AddFound(std::string_view text, std::string_view other_name,
              std::vector<SecretValue>& values) {
  for (const auto& [name, value] : FindSecrets(text)) {
    if (!IsOrdinary(value))
      values.push_back({std::string(name.empty() ? other_name : name), std::string(value)});
  }
}

std::vector<SecretValue> SecretsInDotenv(const std::string& path, std::string_view text,
                                         const Disk& disk) {
  std::vector<SecretValue> values;
  std::vector<std::string>
      plain;  // A password that is also the database's name stands in many places.
  for (const auto& [name, value] : ReadDotenv(text)) {
    const size_t count = values.size();
    if (name.empty()) AddFound(value, BaseName(path), values);
    if (!name.empty()) AddIfSecret(name, value, values);
    if (values.size() == count && value.size() >= kShortestSecret && plain.size() < 256)
      plain.push_back(value);
  }
  if (values.empty()) return values;
  const std::string example =
      disk.Read(AbsolutePath(ParentPath(path), ".env.example"), kLargestSecretFile).value_or("");
  std::erase_if(values, [&](const SecretValue& secret) {
    const size_t at = example.find(secret.value);
    return (at != kNotFound && at > 0 && !IsLetter(example[at - 1])) ||
           std::count(plain.begin(), plain.end(), secret.value) > 0;
  });
  return values;
}

}  // namespace

std::vector<SecretValue> ReadDotenv(std::string_view text) {
  const std::string lines =
      ReplaceAll(ReplaceAll(SkipByteOrderMarks(text), "\r\n", "\n"), "\r", "\n");
  std::vector<SecretValue> values;
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const size_t sign = line.find('=');
    // A line that is commented out still holds its secret.
    std::string_view name = Trim(line.substr(0, sign));
    name = Trim(name.substr(std::min(name.find_first_not_of('#'), name.size())));
    if (name.starts_with("export ") || name.starts_with("export\t"))
      name = Trim(name.substr(sizeof "export"));
    if (sign == kNotFound || name.empty() || name.find_first_of(" \t:\"'") != kNotFound) {
      if (!Trim(line).empty()) values.push_back({"", std::string(Trim(line))});
      TakeUntil(rest, '\n');
      continue;
    }
    rest.remove_prefix(std::min(line.find_first_not_of(" \t", sign + 1), line.size()));
    const bool is_comment = Trim(line).starts_with('#');
    std::string_view within = is_comment ? rest.substr(0, rest.find('\n')) : rest;
    const size_t size = within.size();
    const std::optional<std::string> quoted =
        size > 0 && Contains("\"'`", within.substr(0, 1)) ? TakeQuoted(within) : std::nullopt;
    rest.remove_prefix(size - within.size());
    const std::string_view bare = TakeUntil(rest, '\n');
    values.push_back({std::string(name), quoted.value_or(std::string(Trim(bare.substr(
                                             0, std::min(bare.find(" #"), bare.find("\t#"))))))});
  }
  return values;
}

void AddIfSecret(std::string_view name, std::string_view value, std::vector<SecretValue>& values) {
  if (IsOrdinary(value) || Contains(Lowered(name), "public")) return;
  const size_t count = values.size();
  const bool is_compound = Contains(value, "://") || value.find_first_of("\n;{ ") != kNotFound;
  if (is_compound) AddFound(value, name, values);
  if (const std::string_view password = PasswordInAddress(value);
      !password.empty() && !IsOrdinary(password))
    values.push_back({"", std::string(password)});
  for (SecretValue& found : std::span(values).subspan(count)) found.name = name;
  if (IsSecretName(name)) {
    values.push_back({std::string(name), std::string(value)});
    if (Contains(value, "\n")) AddRandomRuns(name, value, /*is_base64=*/true, values);
  } else if (values.size() == count && !NamesIdentifier(name)) {
    AddRandomRuns(name, value, /*is_base64=*/false, values);
    if (!is_compound && (values.size() > count || IsToken(value))) {
      values.resize(count);
      values.push_back({std::string(name), std::string(value)});
    }
  }
}

std::optional<std::vector<SecretValue>> SecretsInFile(const std::string& path, SecretFile kind,
                                                      const Disk& disk) {
  const std::optional<std::string> text = disk.Read(path, kLargestSecretFile);
  if (!text) return {};
  if (kind == SecretFile::kEnv) return SecretsInDotenv(path, *text, disk);
  std::vector<SecretValue> values;
  const std::string_view name = BaseName(path);
  AddFound(*text, name, values);
  const std::string_view whole = Trim(*text);
  if (kind == SecretFile::kKey && values.empty() && !Contains(whole, "-----BEGIN"))
    AddRandomRuns(name, whole, /*is_base64=*/true, values);
  // A file that is nothing but its secret, such as `.vault_pass`.
  if (values.empty() && kind != SecretFile::kSettings &&
      whole.find_first_of(" \n={") == kNotFound && !IsOrdinary(whole))
    values.push_back({std::string(name), std::string(whole)});
  return values;
}

}  // namespace hookgate
