#include "rules/secrets/masker.h"

#include <algorithm>
#include <cstring>

#include "base/json_writer.h"
#include "base/sort.h"
#include "base/text.h"

namespace hookgate {
namespace {

// Any kShortestSecret bytes hold one whole group of four that starts at a multiple of this.
constexpr size_t kStride = kShortestSecret - 3;

uint32_t FourBytesAt(std::string_view text, size_t at) {
  uint32_t bytes = 0;
  std::memcpy(&bytes, text.data() + at, sizeof bytes);
  return bytes;
}

uint32_t BitOf(uint32_t bytes) { return (bytes * 0x9e3779b1U) >> 18; }

// `kept` are the signs that the encoder leaves alone, which differ from one to the next.
std::string UrlEncoded(std::string_view value, std::string_view kept, std::string_view space) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : value) {
    const auto byte = static_cast<uint8_t>(c);
    if (IsLetter(c) || IsDigit(c) || kept.find(c) != kNotFound) {
      encoded += c;
    } else {
      encoded +=
          c == ' ' ? std::string(space) : std::string{'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return encoded;
}

// As Python's JSON has it, for characters of two or three bytes.
std::string InAscii(std::string_view json) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string ascii;
  for (size_t at = 0; at < json.size();) {
    uint32_t code = static_cast<uint8_t>(json[at++]);
    if (code < 0x80) {
      ascii += static_cast<char>(code);
      continue;
    }
    for (code &= code < 0xe0 ? 0x1f : 0x0f; at < json.size() && (json[at] & 0xc0) == 0x80;)
      code = code << 6 | (json[at++] & 0x3f);
    ascii += "\\u";
    for (const int shift : {12, 8, 4, 0}) ascii += kDigits[code >> shift & 15];
  }
  return ascii;
}

// The digits that the value alone decides, where `lead` bytes of a group stand before it.
std::string Base64Within(std::string_view value, size_t lead) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string digits;
  uint32_t bits = 0;
  size_t count = lead * 8 % 6;
  for (const char c : value) {
    bits = bits << 8 | static_cast<uint8_t>(c);
    for (count += 8; count >= 6; count -= 6) digits += kDigits[bits >> (count - 6) & 63];
  }
  return digits.erase(0, lead > 0 ? 1 : 0);
}

bool IsBreak(char c) { return c == '\n' || c == '\r'; }

}  // namespace

Masker::Masker(std::span<const SecretValue> secrets) {
  forms_.reserve(4 * secrets.size());
  probes_.reserve(7 * kStride * secrets.size());
  for (const auto& [name, value] : secrets) {
    if (value.size() < kShortestSecret) continue;
    AddForm(value, name, /*is_base64=*/false);
    if (!std::all_of(value.begin(), value.end(),
                     [](char c) { return IsLetter(c) || IsDigit(c) || c == '-' || c == '_'; })) {
      const std::string json = JsonString(value);
      const std::string escaped = json.substr(1, json.size() - 2);
      for (const std::string& form :
           {UrlEncoded(value, "-_.~", "%20"), UrlEncoded(value, "-_.~/", "%20"),
            UrlEncoded(value, "-_.~", "+"), UrlEncoded(value, "-_.~!*'()", "%20"), escaped,
            ReplaceAll(escaped, "/", "\\/"), InAscii(escaped)})
        AddForm(form, name, /*is_base64=*/false);
    }
    for (size_t lead = 0; lead < 3; ++lead) {
      const std::string digits = Base64Within(value, lead);
      AddForm(digits, name, /*is_base64=*/true);
      AddForm(ReplaceAll(ReplaceAll(digits, "+", "-"), "/", "_"), name, /*is_base64=*/true);
    }
  }
  Sort(probes_, [](const Probe& a, const Probe& b) { return a.bytes < b.bytes; });
}

void Masker::AddForm(std::string text, std::string_view name, bool is_base64) {
  constexpr size_t kFormsOfOneValue = 14;
  const std::span<const Form> recent =
      std::span(forms_).last(std::min(forms_.size(), kFormsOfOneValue));
  if (text.size() < kShortestSecret ||
      std::any_of(recent.begin(), recent.end(),
                  [&](const Form& form) { return form.text == text; }))
    return;
  // Tokens of one make start alike, so the probes are at the end. A line may break there.
  for (const size_t start : {text.size() - kShortestSecret, size_t{0}}) {
    for (size_t offset = start; offset < start + kStride; ++offset) {
      const uint32_t bytes = FourBytesAt(text, offset);
      probes_.push_back(
          {bytes, static_cast<uint32_t>(forms_.size()), static_cast<uint32_t>(offset)});
      filter_[BitOf(bytes) / 8] |= 1U << BitOf(bytes) % 8;
    }
    if (!is_base64) break;
  }
  has_escapes_ = has_escapes_ || Contains(text, "\\");
  forms_.push_back({std::move(text), std::string(name), is_base64});
}

std::pair<size_t, size_t> Masker::SpanAt(std::string_view text, size_t at,
                                         const Probe& probe) const {
  const Form& form = forms_[probe.form];
  size_t begin = at;
  for (size_t left = probe.offset; left > 0; --left) {
    while (form.is_base64 && begin > 0 && IsBreak(text[begin - 1])) --begin;
    if (begin == 0 || text[--begin] != form.text[left - 1]) return {};
  }
  size_t end = at;
  for (const char c : std::string_view(form.text).substr(probe.offset)) {
    while (form.is_base64 && end < text.size() && IsBreak(text[end])) ++end;
    if (end == text.size() || text[end++] != c) return {};
  }
  return {begin, end};
}

template <typename Use>
void Masker::ForEachProbe(std::string_view text, const Use& use) const {
  for (size_t at = 0; at + 4 <= text.size(); at += kStride) {
    const uint32_t bytes = FourBytesAt(text, at);
    if ((filter_[BitOf(bytes) / 8] >> BitOf(bytes) % 8 & 1) == 0) [[likely]]
      continue;
    auto probe = std::partition_point(probes_.begin(), probes_.end(),
                                      [&](const Probe& each) { return each.bytes < bytes; });
    for (; probe != probes_.end() && probe->bytes == bytes; ++probe) {
      if (!use(at, *probe)) return;
    }
  }
}

// An escape may stand within a form that needs one, and at a line's end within base 64.
bool Masker::MayBeIn(std::string_view json_string) const {
  if (has_escapes_) return true;
  bool may_be = false;
  ForEachProbe(json_string, [&](size_t at, const Probe& probe) {
    may_be = forms_[probe.form].is_base64 || SpanAt(json_string, at, probe).second > 0;
    return !may_be;
  });
  return may_be;
}

std::optional<std::string> Masker::Mask(std::string_view text) const {
  struct Find {
    size_t begin;
    size_t end;
    uint32_t form;
  };
  std::vector<Find> finds;
  ForEachProbe(text, [&](size_t at, const Probe& probe) {
    if (const auto [begin, end] = SpanAt(text, at, probe); end > begin)
      finds.push_back({begin, end, probe.form});
    return true;
  });
  if (finds.empty()) return {};
  Sort(finds, [](const Find& a, const Find& b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
  });
  std::string masked;
  size_t copied = 0;
  for (const Find& find : finds) {
    if (find.begin >= copied)
      Append(masked,
             {text.substr(copied, find.begin - copied), kMaskStart, forms_[find.form].name, ">"});
    copied = std::max(copied, find.end);
  }
  return masked.append(text.substr(copied));
}

}  // namespace hookgate
