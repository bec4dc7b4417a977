#include "rules/pack_list.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "rules/built_in.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

// Skips white space, and then the token if it is there.
bool TakeToken(std::string_view& text, std::string_view token) {
  while (!text.empty() && IsAnyOf(text[0], ' ', '\n', '\t', '\r')) text.remove_prefix(1);
  for (size_t at = 0; at < token.size(); ++at) {
    if (at == text.size() || text[at] != token[at]) return false;
  }
  text.remove_prefix(token.size());
  return true;
}

void AddDefaultPacks(std::vector<std::string_view>& packs) {
  packs.insert(packs.end(), std::begin(kDefaultPacks), std::end(kDefaultPacks));
}

// After the opening bracket.
bool TakePackNames(std::string_view& text, std::vector<std::string_view>& packs) {
  if (TakeToken(text, "]")) return true;
  do {
    if (!TakeToken(text, "\"")) return false;
    const std::string_view name = TakeUntil(text, '"');
    const std::span<const BuiltInPart> parts = TheBuiltIns().parts;
    if (name == kDefaultPacksName) {
      AddDefaultPacks(packs);
    } else if (const auto part = std::ranges::find_if(
                   parts, [&](const BuiltInPart& each) { return each.IsOf(name); });
               part != parts.end()) {
      packs.push_back(part->pack);
    } else {
      return false;
    }
  } while (TakeToken(text, ","));
  return TakeToken(text, "]");
}

}  // namespace

std::optional<std::vector<std::string_view>> ReadPackList(std::string_view text,
                                                          ImpliedPacks implied) {
  std::vector<std::string_view> packs;
  packs.reserve(TheBuiltIns().parts.size());
  bool has_packs = false;
  bool has_rules = false;
  if (!TakeToken(text, "{")) return {};
  do {
    const bool is_packs = TakeToken(text, R"("packs")");
    if ((!is_packs && !TakeToken(text, R"("rules")")) ||
        std::exchange(is_packs ? has_packs : has_rules, true) || !TakeToken(text, ":") ||
        !TakeToken(text, "[") || !(is_packs ? TakePackNames(text, packs) : TakeToken(text, "]")))
      return {};
  } while (TakeToken(text, ","));
  if (!TakeToken(text, "}") || !TakeToken(text, "") || !text.empty()) return {};
  if (!has_packs && implied == ImpliedPacks::kDefault) AddDefaultPacks(packs);
  return packs;
}

}  // namespace hookgate
