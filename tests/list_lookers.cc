// Prints the entries of the programs that only look, as JSON lines, for e2e/looking_test.py.
#include <cstdio>
#include <string>

#include "base/json_writer.h"
#include "base/text.h"
#include "rules/shell/programs/program.h"

namespace hookgate::shell {
namespace {

void AppendRows(std::span<const Option> rows, std::string& out) {
  for (const Option& row : rows) {
    Append(out, {out.empty() ? "" : ",", R"({"names":)", JsonString(row.names), R"(,"takes":)",
                 row.needs_value()               ? R"("value")"
                 : row.arity == Arity::kAttached ? R"("attached")"
                                                 : "null",
                 R"(,"harmless":)", row.Means(kHarmless) ? "true" : "false", "}"});
  }
}

// `before` is the words before its name. `rows` are those of the entries around it.
void Print(const Program& program, const std::string& before, std::string rows) {
  AppendRows(program.options, rows);
  AppendRows(program.shared_options, rows);
  for (const std::string_view name : SplitAtSpaces(program.names)) {
    const std::string words = Concat({before, name});
    if (program.only_looks)
      std::puts(Concat({R"({"words":)", JsonString(words), R"(,"options":[)", rows, "]}"}).c_str());
    for (const Program& subcommand : program.subcommands)
      Print(subcommand, words + " ", program.options_come_first ? "" : rows);
  }
}

}  // namespace
}  // namespace hookgate::shell

int main() {
  for (const hookgate::shell::Program& program : hookgate::shell::AllPrograms())
    hookgate::shell::Print(program, "", "");
}
