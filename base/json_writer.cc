#include "base/json_writer.h"

#include <algorithm>

#include "base/text.h"

namespace hookgate {
namespace {

void AppendEscaped(std::string& out, std::string_view text) {
  size_t written = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if (byte >= 0x20 && byte != '"' && byte != '\\') continue;
    out += text.substr(written, i - written);
    written = i + 1;
    out += '\\';
    if (const size_t named = std::string_view("\"\\\b\f\n\r\t").find(text[i]); named != kNotFound) {
      out += R"("\bfnrt)"[named];
    } else {
      out += byte < 16 ? "u000" : "u001";
      out += "0123456789abcdef"[byte & 15];
    }
  }
  out += text.substr(written);
}

// Whether a string's token is already what this writer would produce.
bool IsCanonical(std::string_view token) {
  for (size_t at = token.find('\\'); at != kNotFound; at = token.find('\\', at + 2)) {
    if (std::string_view(R"("\bfnrt)").find(token[at + 1]) == kNotFound) return false;
  }
  return true;
}

}  // namespace

void AppendJsonString(std::string& out, std::string_view text) {
  out += '"';
  if (std::all_of(text.begin(), text.end(), [](char c) { return (c & 0x80) == 0; })) {
    AppendEscaped(out, text);
  } else {
    AppendEscaped(out, ToValidUtf8(text));
  }
  out += '"';
}

std::string JsonString(std::string_view text) {
  std::string out;
  AppendJsonString(out, text);
  return out;
}

void AppendJson(std::string& out, const Json& value, Arena& arena, Numbers numbers) {
  if (value.is_object()) {
    std::vector<const Json*> members;
    for (const Json& member : value) members.push_back(&member);
    AppendJsonObject(out, std::move(members), arena, numbers);
  } else if (value.is_array()) {
    out += '[';
    for (const Json& item : value) {
      AppendJson(out, item, arena, numbers);
      if (item.next != nullptr) out += ',';
    }
    out += ']';
  } else if (value.is_string() && IsCanonical(value.token)) {
    Append(out, {"\"", value.token, "\""});
  } else if (value.is_string()) {
    AppendJsonString(out, value.Text(arena));
  } else if (value.type == Json::Type::kNumber && numbers == Numbers::kCanonical) {
    out += CanonicalNumber(value.token);
  } else if (value.type == Json::Type::kRun) {
    for (std::string_view rest = value.token; !rest.empty();) {
      const std::string_view token = Trim(TakeUntil(rest, ','));
      AppendJson(
          out,
          {.type = IsLetter(token[0]) ? Json::Type::kBoolean : Json::Type::kNumber, .token = token},
          arena, numbers);
      if (!rest.empty()) out += ',';
    }
  } else {
    out += value.token;
  }
}

void AppendJsonObject(std::string& out, std::vector<const Json*> members, Arena& arena,
                      Numbers numbers) {
  std::stable_sort(members.begin(), members.end(),
                   [](const Json* a, const Json* b) { return a->key < b->key; });
  out += '{';
  for (size_t i = 0; i < members.size(); ++i) {
    const bool last = i + 1 == members.size();
    if (!last && members[i + 1]->key == members[i]->key) continue;
    AppendJsonString(out, members[i]->key);
    out += ':';
    AppendJson(out, *members[i], arena, numbers);
    if (!last) out += ',';
  }
  out += '}';
}

Json* NewJsonString(std::string_view key, std::string_view text, Arena& arena) {
  const std::string quoted = JsonString(text);
  Json* member = arena.New<Json>();
  *member = {Json::Type::kString, key, arena.Keep(quoted).substr(1, quoted.size() - 2)};
  return member;
}

}  // namespace hookgate
