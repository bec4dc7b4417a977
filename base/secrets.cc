#include "base/secrets.h"

#include <algorithm>

#include "base/text.h"

namespace hookgate {
namespace {

constexpr std::string_view kValueEnds = " \t\r\n\"'`;&|<>()\\";

struct Span {
  size_t begin = 0;
  size_t end = 0;
};

bool IsWordByte(char c) { return IsLetter(c) || IsDigit(c) || c == '_' || c == '-'; }

bool HasAnyPart(std::string_view text, std::string_view parts,
                bool (*has)(std::string_view, std::string_view)) {
  while (!parts.empty()) {
    if (has(text, TakeUntil(parts, ' '))) return true;
  }
  return false;
}
bool Starts(std::string_view text, std::string_view part) { return text.starts_with(part); }
bool Ends(std::string_view text, std::string_view part) { return text.ends_with(part); }

bool IsSecretName(std::string_view word) {
  const std::string name = "_" + ReplaceAll(Lowered(word.substr(0, 100)), "-", "_");
  if (HasAnyPart(name, "_file _path _dir _stdin _name _id tokens", Ends)) return false;
  return HasAnyPart(
             name, "password passwd passphrase secret token credential apikey accesskey privatekey",
             Contains) ||
         (name != "_pwd" && name != "_key" &&
          HasAnyPart(name, "_key _pass _pwd _pat _auth authorization cookie _sig signature _bearer",
                     Ends));
}

bool IsToken(std::string_view word) {
  return word.size() >= 16 &&
         std::any_of(word.begin(), word.end(),
                     [](char c) { return IsDigit(c) || c != ToLower(c); }) &&
         HasAnyPart(
             word,
             "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- sk- sk_live_ sk_test_ rk_live_ whsec_ "
             "xoxb- xoxp- xoxa- xoxs- xapp- AKIA ASIA AIza ya29 npm_ pypi- hf_ dop_v1_ shpat_ eyJ",
             Starts);
}

class SecretFinder {
 public:
  explicit SecretFinder(std::string_view text) : text_(text) {}

  // The secret that the word from `begin` to `end` is, or announces. Else an empty span.
  Span After(size_t begin, size_t end) {
    const std::string_view word = text_.substr(begin, end - begin);
    const std::string_view rest = text_.substr(end);
    if (IsToken(word)) return {begin, Until(end, [](char c) { return IsWordByte(c) || c == '.'; })};
    if (rest.starts_with("://")) return OfUrl(end + 3);
    if (word.ends_with("--BEGIN")) return OfPrivateKey(end);
    if (IsOneOf(word, "mysql mysqldump mysqladmin mariadb sshpass login mongo mongosh"))
      takes_p_ = true;
    if (word == "redis-cli") takes_a_ = true;
    if (takes_p_ && word.starts_with("-p") && word.size() > 2) return ValueAt(begin + 2);
    const bool is_flag =
        word.starts_with("--") || (takes_p_ && word == "-p") || (takes_a_ && word == "-a");
    if (IsOneOf(word, "-u --user --proxy-user")) return OfAccount(ValueAt(end + 1));
    const size_t sign =
        Until(end, [](char c) { return c == '"' || c == '\'' || c == '\\' || c == ' '; });
    const bool is_setting = sign < text_.size() && (text_[sign] == '=' || text_[sign] == ':');
    // As in `aws configure set aws_secret_access_key VALUE`.
    const bool takes_word = (is_flag || word == "Bearer" ||
                             (text_.substr(0, begin).ends_with("set ") && Contains(word, "_"))) &&
                            rest.starts_with(' ') && !rest.starts_with(" -");
    if (!(is_setting || takes_word) ||
        !(IsSecretName(word) || word == "Bearer" || (is_flag && word.size() == 2 && word != "--")))
      return {};
    return is_setting ? OfSetting(sign) : ValueAt(end + 1);
  }

 private:
  template <typename Holds>
  size_t Until(size_t at, Holds holds) const {
    while (at < text_.size() && holds(text_[at])) ++at;
    return at;
  }

  // What only names a variable or runs a command is no secret, and must stay in sight.
  Span ValueAt(size_t at) const {
    constexpr size_t kLongestQuoted = 1024;
    if (at < text_.size() && text_[at] == '\\') ++at;
    if (at >= text_.size()) return {};
    const auto is_inside = [](char c) { return kValueEnds.find(c) == kNotFound; };
    Span value{at, Until(at, is_inside)};
    if (text_[at] == '"' || text_[at] == '\'') {
      const size_t size = text_.substr(at + 1, kLongestQuoted).find(text_[at]);
      value = {at + 1, size == kNotFound ? Until(at + 1, is_inside) : at + 1 + size};
    }
    const std::string_view text = text_.substr(value.begin, value.end - value.begin);
    return text.starts_with('$') || Contains(text, "$(") || Contains(text, "`") ? Span() : value;
  }

  Span OfSetting(size_t sign) const {
    // After `NAME=` and a space, a shell's value is empty.
    const bool is_spaced = text_[sign] == ':' || text_[sign - 1] == ' ';
    const Span value = ValueAt(Until(sign + 1, [&](char c) { return is_spaced && c == ' '; }));
    const bool is_scheme =
        IsOneOf(Lowered(text_.substr(value.begin, value.end - value.begin)), "bearer basic token");
    return is_scheme && value.end > value.begin ? ValueAt(value.end + 1) : value;
  }

  // Of `user:password`. A pair of numbers is a user and a group.
  Span OfAccount(Span value) const {
    const std::string_view account = text_.substr(value.begin, value.end - value.begin);
    const size_t colon = account.find(':');
    if (colon == kNotFound || account.substr(colon).starts_with(":$") ||
        account.substr(colon).starts_with("://") ||
        account.find_first_not_of("0123456789:") == kNotFound)
      return {};
    return {value.begin + colon + 1, value.end};
  }

  Span OfUrl(size_t at) const {
    constexpr size_t kShortestToken = 20;
    const size_t end = Until(
        at, [](char c) { return c != '/' && c != ' ' && c != '\n' && c != '"' && c != '\''; });
    const size_t size = text_.substr(at, end - at).rfind('@');
    if (size == kNotFound) return {};
    const Span password = OfAccount({at, at + size});
    return password.end == 0 && size >= kShortestToken && !Contains(text_.substr(at, size), "$")
               ? Span{at, at + size}
               : password;
  }

  // From the end of `-----BEGIN ... PRIVATE KEY-----` to what is not base 64 on lines.
  Span OfPrivateKey(size_t at) const {
    const size_t dashes = Until(at, [](char c) { return c == ' ' || IsLetter(c); });
    if (!Contains(text_.substr(at, dashes - at), "PRIVATE KEY")) return {};
    const size_t begin = Until(dashes, [](char c) { return c == '-'; });
    return {begin, Until(begin, [](char c) {
              return IsLetter(c) || IsDigit(c) ||
                     std::string_view("+/=\\\r\n\t ").find(c) != kNotFound;
            })};
  }

  std::string_view text_;
  bool takes_p_ = false;  // A program has been named whose `-p` is a password.
  bool takes_a_ = false;
};

}  // namespace

std::string MaskSecrets(std::string_view text) {
  SecretFinder finder(text);
  std::string masked;
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    while (at < text.size() && IsWordByte(text[at])) ++at;
    const Span secret = at == begin ? Span() : finder.After(begin, at);
    if (secret.end > secret.begin) {
      Append(masked, {text.substr(copied, secret.begin - copied), "***"});
      at = copied = secret.end;
    }
    if (at == begin) ++at;
  }
  return masked.append(text.substr(copied));
}

}  // namespace hookgate
