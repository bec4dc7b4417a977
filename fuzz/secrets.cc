#include "fuzz/targets.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/json_writer.h"
#include "base/secrets.h"
#include "base/text.h"
#include "rules/secrets/masker.h"
#include "rules/secrets/names.h"
#include "rules/secrets/values.h"

namespace hookgate {

void FuzzSecrets(std::string_view bytes) {
  const std::string whole = ToValidUtf8(bytes);
  std::string_view text = whole;
  const std::string value(TakeUntil(text, '\n'));

  const std::string masked = MaskSecrets(whole);
  Require(std::ranges::count(masked, '\n') == std::ranges::count(whole, '\n'),
          "a mask covers no line break", whole);
  Require(KindOfSecretFile(Concat({value.substr(0, 200), "/.env"})) == SecretFile::kEnv,
          "a .env is one in any folder", value);
  ReadDotenv(whole);
  if (value.size() < kShortestSecret || value.find_first_of("'\r") != kNotFound) return;
  const std::vector<SecretValue> read =
      ReadDotenv(Concat({"export A = '", value, "' # b\r\n", text}));
  Require(read.at(0).name == "A" && read.at(0).value == value, "a quoted value reads back", whole);

  // Neither the mark nor what stands beside it may make up the value anew.
  if (value.find_first_of("<>") != kNotFound || Contains("hookgate:masked A", value)) return;
  const Masker masker({read.data(), 1});
  const std::string json = JsonString(value);
  for (const std::string& form : {value, json.substr(1, json.size() - 2)}) {
    const std::string_view before = text.substr(0, text.size() / 2);
    const std::optional<std::string> result =
        masker.Mask(Concat({before, form, text.substr(before.size())}));
    Require(result && !Contains(*result, form) && Contains(*result, kMaskStart),
            "no form of a value is left", whole);
  }
  const std::optional<std::string> plain = masker.Mask(text);
  Require(!plain || Contains(*plain, kMaskStart), "a text changes only by marks", whole);
}

}  // namespace hookgate
