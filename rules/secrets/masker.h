// Finds known secret values in any amount of text: as they are, URL-encoded, JSON-escaped or in
// base 64.
#ifndef HOOKGATE_RULES_SECRETS_MASKER_H_
#define HOOKGATE_RULES_SECRETS_MASKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/secrets/values.h"

namespace hookgate {

inline constexpr std::string_view kMaskStart = "<hookgate:masked ";

class Masker {
 public:
  // It passes over values that are shorter than kShortestSecret.
  explicit Masker(std::span<const SecretValue> secrets);

  bool empty() const { return forms_.empty(); }
  // With `<hookgate:masked NAME>` for each value. Nothing if the text holds none.
  std::optional<std::string> Mask(std::string_view text) const;
  // For a string as it stands in JSON, which is quicker than to decode it. False if Mask would
  // surely find nothing.
  bool MayBeIn(std::string_view json_string) const;

 private:
  struct Form {
    std::string text;
    std::string name;
    bool is_base64;  // Then lines may break within it.
  };
  // Four bytes of a form, at `offset`.
  struct Probe {
    uint32_t bytes;
    uint32_t form;
    uint32_t offset;
  };

  void AddForm(std::string text, std::string_view name, bool is_base64);
  // Calls `use` with each place and each probe that is there, until it returns false.
  template <typename Use>
  void ForEachProbe(std::string_view text, const Use& use) const;
  // Where the form stands, if its probe is at `at`. Else an empty span.
  std::pair<size_t, size_t> SpanAt(std::string_view text, size_t at, const Probe& probe) const;

  std::vector<Form> forms_;
  bool has_escapes_ = false;            // Some form has a backslash.
  std::vector<Probe> probes_;           // Sorted by their bytes.
  std::array<uint8_t, 2048> filter_{};  // A bit for the hash of each probe.
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_SECRETS_MASKER_H_
