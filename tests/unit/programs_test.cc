// Runs the examples in rules/shell/programs/tables/, and checks that the tables are sound.
//
// An example is "COMMAND => EFFECTS". The effects are these, in this order, or `nothing`:
//
//   looks                    CheckOnlyLooks holds
//   in FOLDER                it runs there
//   read, write, overwrite, delete or fetch, and a file or a URL
//   discards                 it is a git command that may discard work
//   run WORDS                it runs that command in its turn
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/path.h"
#include "base/text.h"
#include "rules/load.h"
#include "rules/packs.h"
#include "rules/shell/evaluate/evaluate.h"
#include "rules/shell/programs/looking.h"
#include "rules/shell/programs/targets.h"

namespace hookgate::shell {
namespace {

std::string FromProject(const std::string& path) {
  return path.starts_with("/app/") ? path.substr(5) : path;
}

std::string DescribeUse(const Target& target) {
  if (target.kind == Kind::kFetch) return Concat({"fetch ", target.text});
  return Concat({target.effect == Effect::kDelete      ? "delete"
                 : target.effect == Effect::kOverwrite ? "overwrite"
                                                       : NameOf(target.kind),
                 " ", FromProject(PathOf(target))});
}

std::string DescribeEffects(const Script& script, Arena& arena) {
  const Command& command = script.commands.at(0);
  std::vector<std::string_view> effects;
  const auto add = [&](const std::string& effect) { effects.push_back(arena.Keep(effect)); };
  if (CheckOnlyLooks(command)) add("looks");
  if (CheckOnlyReadsService(command)) add("asks");
  if (command.directory.path != "/app")
    add("in " + FromProject(std::string(command.directory.path)));
  for (const Target& target : command.targets) add(DescribeUse(target));
  if (command.arguments.Discarded() != Discards::kNothing) add("discards");
  for (const Command& next : script.commands) {
    if (next.run_by && !next.words.empty()) add(Concat({"run ", Joined(next.words, arena).text}));
  }
  return effects.empty() ? "nothing" : Join(effects, ", ");
}

void AddWithSubcommands(const Program& program, std::vector<const Program*>& entries) {
  entries.push_back(&program);
  for (const Program& subcommand : program.subcommands) AddWithSubcommands(subcommand, entries);
}

std::vector<const Program*> AllEntries() {
  std::vector<const Program*> entries;
  for (const Program& program : AllPrograms()) AddWithSubcommands(program, entries);
  return entries;
}

std::vector<const Option*> RowsOf(const Program& program) {
  std::vector<const Option*> rows;
  for (const Option& row : program.options) rows.push_back(&row);
  for (const Option& row : program.shared_options) rows.push_back(&row);
  return rows;
}

// Calls `use` with what each example's command comes to, and the effects that it names.
template <typename Use>
void ForEachExample(Use use) {
  for (const Program* entry : AllEntries()) {
    for (const std::string_view example : entry->examples) {
      SCOPED_TRACE(example);
      const size_t arrow = example.find(" => ");
      ASSERT_NE(arrow, kNotFound);
      Arena arena;
      use(Evaluate(example.substr(0, arrow), {"/app"}, "/home/u", arena), example.substr(arrow + 4),
          arena);
    }
  }
}

TEST(Programs, DoWhatTheirExamplesSay) {
  ForEachExample([](const Script& script, std::string_view effects, Arena& arena) {
    EXPECT_EQ(DescribeEffects(script, arena), effects);
  });
}

TEST(Programs, HaveAnExampleForEachEffect) {
  std::set<std::string_view> shown;  // The names of entries and of rows.
  ForEachExample([&](const Script& script, std::string_view /*effects*/, Arena& /*arena*/) {
    const Arguments& arguments = script.commands.at(0).arguments;
    shown.insert({arguments.root->names, arguments.program->names});
    for (const Flag& flag : arguments.flags) {
      if (flag.option != nullptr) shown.insert(flag.option->names);
    }
  });
  for (const Program& program : AllPrograms())
    EXPECT_TRUE(program.role == Role::kNone || shown.contains(program.names)) << program.names;
  for (const Program* entry : AllEntries()) {
    EXPECT_TRUE(!entry->only_looks || shown.contains(entry->names)) << entry->names;
    for (const Option* row : RowsOf(*entry)) {
      EXPECT_TRUE(!row->Means(kReads | kWrites | kDirectory | kScript) ||
                  shown.contains(row->names))
          << entry->names << ": " << row->names;
    }
  }
}

TEST(Programs, NameNothingTwice) {
  const auto expect_new = [](std::string_view names, std::set<std::string_view>& seen) {
    for (const std::string_view name : SplitAtSpaces(names))
      EXPECT_TRUE(seen.insert(name).second) << name;
  };
  std::set<std::string_view> programs;
  for (const Program& program : AllPrograms()) expect_new(program.names, programs);
  for (const Program* entry : AllEntries()) {
    SCOPED_TRACE(entry->names);
    std::set<std::string_view> names;
    for (const Option* row : RowsOf(*entry)) expect_new(row->names, names);
    for (const Program& subcommand : entry->subcommands) expect_new(subcommand.names, names);
  }
}

TEST(Programs, CallNothingHarmlessThatActs) {
  constexpr Meaning kActs = kReads | kWrites | kScript | kRuns | kEdits | kDeletes | kDiscards;
  for (const Program* entry : AllEntries()) {
    for (const Option* row : RowsOf(*entry))
      EXPECT_FALSE(row->Means(kHarmless) && row->Means(kActs))
          << entry->names << ": " << row->names;
  }
}

// The entry for the first program and subcommand that a match names.
Arguments ArgumentsNamedBy(const Match& match, Arena& arena) {
  std::map<Subject, std::string_view> named;
  for (const hookgate::Test& test : match) {
    if (!test.forms[0].values.empty()) named[test.subject] = test.forms[0].values[0];
  }
  std::vector<Word> words;
  AddSplit({named[Subject::kSubcommand]}, words);
  return ParseArguments(named[Subject::kProgram], Keep(words, arena), arena);
}

TEST(Packs, NameEachOptionOnce) {
  size_t described = 0;
  for (const std::string_view pack : PackNames()) {
    Arena arena;
    for (const Rule& rule : LoadPack(pack, arena).OrAbort().rules) {
      for (const Match& match : rule.matches) {
        const Program& entry = *ArgumentsNamedBy(match, arena).program;
        for (const hookgate::Test& test : match) {
          std::set<const Option*> rows;
          for (const std::string_view name : test.forms[0].values) {
            const Option* row = test.subject == Subject::kFlag ? FindOption(entry, name) : nullptr;
            EXPECT_TRUE(row == nullptr || rows.insert(row).second) << rule.id << ": " << name;
          }
          described += rows.size();
        }
      }
    }
  }
  EXPECT_GT(described, 20);
}

}  // namespace
}  // namespace hookgate::shell
