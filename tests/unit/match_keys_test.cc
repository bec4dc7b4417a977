#include "rules/match_keys.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/path.h"
#include "base/text.h"
#include "os/file.h"

namespace hookgate {
namespace {

std::string ReadDocument(std::string_view name) {
  return ReadUsersFile(AbsolutePath(ParentPath(__FILE__), Concat({"../../docs/", name}))).OrAbort();
}

TEST(MatchKeys, AreThoseOfTheSchemaAndTheManual) {
  const auto definitions = nlohmann::json::parse(ReadDocument("rules.schema.json"))["definitions"];
  const std::string manual = ReadDocument("rules.md");
  for (const bool in_run : {false, true}) {
    std::set<std::string> in_schema;
    for (const auto& property : definitions[in_run ? "run" : "match"]["properties"].items())
      in_schema.insert(property.key());
    const std::vector<std::string_view> names = SplitAtSpaces(NamesOfMatchKeys(in_run));
    EXPECT_EQ(std::set<std::string>(names.begin(), names.end()), in_schema);
    for (const std::string_view name : names)
      EXPECT_TRUE(Contains(manual, Concat({"| `", name, "`"})) ||
                  Contains(manual, Concat({"`", name, "` |"})))
          << name;
  }
}

}  // namespace
}  // namespace hookgate
