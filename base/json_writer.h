// Compact JSON on one line, in the bytes that oneharness writes: keys sorted, the last of duplicate
// keys kept, and only what must be escaped escaped. The output is always valid UTF-8.
#ifndef HOOKGATE_BASE_JSON_WRITER_H_
#define HOOKGATE_BASE_JSON_WRITER_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/json.h"

namespace hookgate {

enum class Numbers { kAsWritten, kCanonical };

void AppendJsonString(std::string& out, std::string_view text);
std::string JsonString(std::string_view text);

void AppendJson(std::string& out, const Json& value, Arena& arena,
                Numbers numbers = Numbers::kAsWritten);

// Writes an object of `members`. Of several with one key, the last wins.
void AppendJsonObject(std::string& out, std::vector<const Json*> members, Arena& arena,
                      Numbers numbers = Numbers::kAsWritten);

// A node for the member `key` of an object, whose value is the string `text`.
Json* NewJsonString(std::string_view key, std::string_view text, Arena& arena);

}  // namespace hookgate

#endif  // HOOKGATE_BASE_JSON_WRITER_H_
