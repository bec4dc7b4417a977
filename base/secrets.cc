#include "base/secrets.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace hookgate {
namespace {

constexpr std::string_view kValueEnds = " \t\r\n\"'`;&|<>()\\";

// How the tokens of services start, after the forms that gitleaks documents.
constexpr std::string_view kTokenStarts =
    "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glptt- glrt- gldt- glcbt- glffct- glft- glimt- "
    "glagent- gloas- glsoat- GR1348941 "
    "sk- sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ xox xapp- AKIA ASIA ABIA "
    "ACCA A3T A3- ABSK AIza ya29. "
    "npm_ pypi- rubygems_ CLOJARS_ hf_ api_org_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ "
    "shpss_ eyJ ops_eyJ "
    "AGE-SECRET-KEY-1 LTAI p8e- dapi dp.pt. duffel_ dt0c01. EZAK EZTK FLWSECK FLWPUBK fo1_ fm1a_ "
    "fm1r_ fm2_ fio-u- glc_ glsa_ "
    "HRKU- hvs. hvb. ico- lin_api_ NRAK- NRII- NRJS- ntn_ pat. sat. pplx- pscale_ PMAK- pnu_ pul- "
    "rdme_ s-s4t2u SG. "
    "sha256~ shippo_ sgp_ sm_aat_ sm_pat_ sm_sat_ sntrys_ sntryu_ sq0atp- sq0csp- squ_ sqp_ sqa_ "
    "tfp_ tk-us- v1.0- "
    "xkeysib- API- bedrock-api-key- SK";

bool IsWordByte(char c) { return IsLetter(c) || IsDigit(c) || c == '_' || c == '-'; }
bool IsBase64Byte(char c) { return IsLetter(c) || IsDigit(c) || c == '+' || c == '/' || c == '='; }

bool HasAnyPart(std::string_view text, std::string_view parts,
                bool (*has)(std::string_view, std::string_view)) {
  while (!parts.empty()) {
    if (has(text, TakeUntil(parts, ' '))) return true;
  }
  return false;
}

bool Starts(std::string_view text, std::string_view part) { return text.starts_with(part); }
bool Ends(std::string_view text, std::string_view part) { return text.ends_with(part); }

// Whether digits, capitals and small letters take turns as they do in no name.
bool HasRandomRun(std::string_view word) {
  constexpr size_t kShortest = 28;
  const auto sort_of = [](char c) {
    return IsDigit(c) ? 1 : !IsLetter(c) ? 0 : c == ToLower(c) ? 2 : 4;
  };
  size_t size = 0;
  size_t turns = 0;
  int sorts = 0;
  for (size_t at = 0; at < word.size(); ++at) {
    const int sort = sort_of(word[at]);
    if (sort == 0) size = turns = sorts = 0;
    if (sort == 0) continue;
    turns += ++size > 1 && sort != sort_of(word[at - 1]) ? 1 : 0;
    sorts |= sort;
    if (size >= kShortest && sorts == 7 && 100 * turns >= 47 * size) return true;
  }
  return false;
}

class SecretFinder {
 public:
  explicit SecretFinder(std::string_view text) : text_(text) {}

  std::vector<FoundSecret> Find() && {
    while (at_ < text_.size()) {
      const size_t begin = at_;
      at_ = Until(at_, IsWordByte);
      if (at_ == begin) {
        ++at_;
      } else {
        ReadAfter(text_.substr(begin, at_ - begin), begin);
      }
    }
    return std::move(found_);
  }

 private:
  struct Span {
    size_t begin = 0;
    size_t end = 0;
  };

  // Adds the secret that the word is, or announces.
  void ReadAfter(std::string_view word, size_t begin) {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("://")) return Add("", OfUrl(at_ + 3));
    // The rest of a web hook's URL is all that it takes to post there.
    if (rest.starts_with('/') &&
        (word == "webhookb2" || text_.substr(0, begin).ends_with("hooks.slack.com/")))
      return Add("", ValueAt(at_ + 1));
    if (word.ends_with("--BEGIN")) return AddPrivateKey();
    if (AddToken(begin) || AddByProgram(word, begin)) return;
    const size_t sign =
        Until(at_, [](char c) { return c == '"' || c == '\'' || c == '\\' || c == ' '; });
    const bool is_setting = IsAnyOfAt(sign, '=', ':') && !text_.substr(sign).starts_with("::");
    // As in `aws configure set aws_secret_access_key VALUE`, and in a .netrc.
    const bool takes_word =
        rest.starts_with(' ') && !rest.starts_with(" -") &&
        (word.starts_with("--") || word == "Bearer" || (is_netrc_ && word == "password") ||
         (text_.substr(0, begin).ends_with("set ") && Contains(word, "_")));
    if (!is_setting && !takes_word) return;
    // In a connection string, and not the shell's own variable.
    const bool is_pwd = EqualsIgnoringCase(word, "pwd") && !IsAnyOfAt(sign + 1, '/');
    if (!IsSecretName(word) && word != "Bearer" && !is_pwd) return;
    if (!is_setting) return Add(word, ValueAt(at_ + 1));
    AddSetting(word, sign);
  }

  template <typename... Bytes>
  bool IsAnyOfAt(size_t at, Bytes... bytes) const {
    return at < text_.size() && ((text_[at] == bytes) || ...);
  }

  template <typename Holds>
  size_t Until(size_t at, Holds holds) const {
    while (at < text_.size() && holds(text_[at])) ++at;
    return at;
  }

  std::string_view TextOf(Span span) const {
    return text_.substr(span.begin, span.end - span.begin);
  }

  void Add(std::string_view name, Span value) {
    if (value.end <= value.begin) return;
    found_.push_back({name, TextOf(value)});
    at_ = value.end;
  }

  bool AddToken(size_t begin) {
    constexpr size_t kLongestStart = 64;
    const size_t most = begin + kLongestStart;
    size_t end = at_;
    while (end < most && IsAnyOfAt(end, '.', '~', '+', '/')) end = Until(end + 1, IsWordByte);
    const std::string_view dotted = TextOf({begin, end});
    if (!IsToken(TextOf({begin, at_})) &&
        !(end > at_ && IsToken(dotted) && HasAnyPart(dotted, kTokenStarts, Starts)))
      return false;
    // A slash after one that is within a path or a URL parts it from the next name.
    const bool is_in_path = begin > 0 && text_[begin - 1] == '/';
    Add("", {begin, Until(at_, [&](char c) {
               return IsWordByte(c) || c == '.' || c == '~' || (IsBase64Byte(c) && !is_in_path);
             })});
    return true;
  }

  // The letters that some programs take a password with.
  bool AddByProgram(std::string_view word, size_t begin) {
    if (word.size() >= 5 && IsAnyOfAt(begin, 'm', 'l', 's') &&
        IsOneOf(word, "mysql mysqldump mysqladmin mariadb sshpass login mongo mongosh"))
      takes_p_ = true;
    if (word == "redis-cli") takes_a_ = true;
    if (word == "machine") is_netrc_ = true;
    if (word[0] != '-' || word.size() < 2) return false;
    const size_t count = found_.size();
    const bool has_next = IsAnyOfAt(at_, ' ', '=') && !IsAnyOfAt(at_ + 1, '-');
    if (takes_p_ && word.starts_with("-p") && word.size() > 2) {
      Add("", ValueAt(begin + 2));
    } else if (has_next && ((takes_p_ && word == "-p") || (takes_a_ && word == "-a"))) {
      Add("", ValueAt(at_ + 1));
    } else if (has_next &&
               (IsOneOf(word, "--user --proxy-user") || (word[1] != '-' && word.back() == 'u'))) {
      Add("", OfAccount(ValueAt(at_ + 1)));
    } else if (word.starts_with("-u") && IsAnyOfAt(at_, ':')) {
      Add("", OfAccount(ValueAt(begin + 2)));
    }
    return found_.size() > count;
  }

  // What only names a variable or runs a command is no secret, and must stay in sight. So must what
  // follows a quote that closes, as in `grep "token:" a; echo "b"`.
  Span ValueAt(size_t at) const {
    constexpr size_t kLongestQuoted = 1024;
    if (IsAnyOfAt(at, '\\')) ++at;
    if (at >= text_.size()) return {};
    const auto is_inside = [](char c) { return kValueEnds.find(c) == kNotFound; };
    Span value{at, Until(at, is_inside)};
    if (IsAnyOfAt(at, '"', '\'')) {
      const std::string_view inner = text_.substr(at + 1, kLongestQuoted);
      const std::string_view quoted = inner.substr(0, inner.find(text_[at]));
      const bool may_be_code = quoted.size() == inner.size() || Contains(quoted, "\n") ||
                               quoted.starts_with(' ') ||
                               (Contains(quoted, " ") && quoted.find_first_of(";&|") != kNotFound);
      value = {at + 1, may_be_code ? Until(at + 1, is_inside)
                                   : at + 1 + quoted.size() - (quoted.ends_with('\\') ? 1 : 0)};
    }
    const std::string_view text = TextOf(value);
    return text.starts_with('$') || Contains(text, "$(") || Contains(text, "`") || text == "***"
               ? Span()
               : value;
  }

  void AddSetting(std::string_view name, size_t sign) {
    // After `NAME=` and a space, a shell's value is empty.
    const bool is_spaced = text_[sign] == ':' || text_[sign - 1] == ' ';
    Span value = ValueAt(Until(sign + 1, [&](char c) { return is_spaced && c == ' '; }));
    const std::string first = Lowered(TextOf(value).substr(0, 32));
    const std::string lowered = Lowered(name.substr(0, 100));
    const bool is_scheme = IsOneOf(first, "bearer basic token") ||
                           (lowered.ends_with("authorization") && first.size() < 20 &&
                            first.find_first_of("0123456789") == kNotFound);
    if (is_scheme && value.end > value.begin && IsAnyOfAt(value.end, ' '))
      value = ValueAt(value.end + 1);
    Add(name, value);
    // Each further cookie is `; NAME=VALUE`.
    while (lowered.ends_with("cookie") && text_[sign] == ':' && IsAnyOfAt(at_, ';')) {
      const size_t equals = Until(Until(at_ + 1, [](char c) { return c == ' '; }),
                                  [](char c) { return IsWordByte(c) || c == '.'; });
      if (!IsAnyOfAt(equals, '=')) return;
      at_ = equals + 1;
      Add(name, ValueAt(at_));
    }
  }

  // Of `user:password`. A pair of numbers is a user and a group.
  Span OfAccount(Span value) const {
    const std::string_view account = TextOf(value);
    const size_t colon = account.find(':');
    if (colon == kNotFound || account.substr(colon).starts_with(":$") ||
        account.substr(colon).starts_with("://") ||
        account.find_first_not_of("0123456789:") == kNotFound)
      return {};
    return {value.begin + colon + 1, value.end};
  }

  Span OfUrl(size_t at) const {
    constexpr size_t kShortestToken = 20;
    const size_t end =
        Until(at, [](char c) { return std::string_view("/ \t\n\"'").find(c) == kNotFound; });
    const size_t size = text_.substr(at, end - at).rfind('@');
    if (size == kNotFound) return {};
    const Span password = OfAccount({at, at + size});
    return password.end == 0 && size >= kShortestToken && !Contains(text_.substr(at, size), "$")
               ? Span{at, at + size}
               : password;
  }

  // Each run of base 64 after `-----BEGIN ... PRIVATE KEY-----`. Header lines stay in sight.
  void AddPrivateKey() {
    const size_t dashes = Until(at_, [](char c) { return c == ' ' || IsLetter(c) || IsDigit(c); });
    if (!Contains(TextOf({at_, dashes}), "PRIVATE KEY")) return;
    const auto skip_breaks = [&](size_t at) {
      while (IsAnyOfAt(at, ' ', '\t', '\r', '\n', '\\')) at += text_[at] == '\\' ? 2 : 1;
      return std::min(at, text_.size());
    };
    for (at_ = skip_breaks(Until(dashes, [](char c) { return c == '-'; }));;) {
      const size_t name_end = Until(at_, IsWordByte);
      const Span run{at_, Until(at_, IsBase64Byte)};
      if (IsAnyOfAt(name_end, ':') &&
          IsOneOf(TextOf({at_, name_end}), "Proc-Type DEK-Info Version Comment")) {
        at_ = skip_breaks(Until(name_end, [](char c) { return c != '\n' && c != '\\'; }));
        continue;
      }
      const size_t next = skip_breaks(run.end);
      // Only the last line is short.
      if (run.end == run.begin || (run.end - run.begin < 16 && !IsAnyOfAt(next, '-', '='))) return;
      Add("", run);
      at_ = next;
    }
  }

  std::string_view text_;
  size_t at_ = 0;
  std::vector<FoundSecret> found_;
  bool takes_p_ = false;  // A program has been named whose `-p` is a password.
  bool takes_a_ = false;
  bool is_netrc_ = false;
};

}  // namespace

bool IsSecretName(std::string_view name) {
  std::string plain = "_";
  for (const char c : name.substr(0, 100)) plain += c == '-' ? '_' : ToLower(c);
  // Most names fail here, which is quick.
  if (!HasAnyPart(plain,
                  "pass secret token credential key _pw _pat auth cookie sig bearer _session",
                  Contains))
    return false;
  if (HasAnyPart(plain,
                 "_file _path _dir _stdin _name _id _url _uri _endpoint _type _helper _hasher "
                 "_length _ttl _expiry _algorithm tokens "
                 "tokenizer _cache_key _sort_key _primary_key",
                 Ends) ||
      HasAnyPart(plain, "public publishable tokeniz", Contains))
    return false;
  return HasAnyPart(plain,
                    "password passwd passphrase secret token credential apikey accesskey "
                    "privatekey accountkey",
                    Contains) ||
         (plain != "_pwd" && plain != "_key" &&
          HasAnyPart(plain,
                     "_key _pass _pw _pwd _pat _auth authorization cookie _sig signature _bearer "
                     "gitlab_session",
                     Ends));
}

bool IsToken(std::string_view word) {
  constexpr size_t kShortest = 16;
  if (word.size() < kShortest) return false;
  const auto is_odd = [](char c) { return IsDigit(c) || c != ToLower(c); };
  const bool is_name = std::none_of(word.begin(), word.end(), IsDigit) &&
                       (word[0] != ToLower(word[0])) && Contains(word, "_");
  return HasRandomRun(word) ||
         (!is_name && std::count_if(word.begin() + 4, word.end(), is_odd) >= 3 &&
          HasAnyPart(word, kTokenStarts, Starts) &&
          (!word.starts_with("SK") ||
           word.find_first_not_of("0123456789abcdefABCDEF", 2) == kNotFound));
}

std::vector<FoundSecret> FindSecrets(std::string_view text) { return SecretFinder(text).Find(); }

std::string MaskSecrets(std::string_view text) {
  std::string masked;
  size_t copied = 0;
  for (const FoundSecret& secret : FindSecrets(text)) {
    const auto begin = static_cast<size_t>(secret.value.data() - text.data());
    Append(masked, {text.substr(copied, begin - copied), "***"});
    copied = begin + secret.value.size();
  }
  return masked.append(text.substr(copied));
}

}  // namespace hookgate
