#include <nlohmann/json.hpp>

#include "base/json_writer.h"
#include "base/text.h"
#include "fuzz/targets.h"
#include "rules/image/compile.h"
#include "rules/load.h"
#include "rules/pattern.h"
#include "rules/table.h"
#include "tests/reference.h"

namespace hookgate {
namespace {

// Turns bytes into choices. Once they run out, every choice is the first.
class Chooser {
 public:
  explicit Chooser(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }

  size_t Below(size_t count) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    return byte % count;
  }

  std::string Of(std::initializer_list<std::string_view> choices) {
    return std::string(choices.begin()[Below(choices.size())]);
  }

  // Few words, so that rules and calls often meet.
  std::string Word() {
    return Of({"git", "push", "cat", "rm", "sudo", "curl", "db/a.sql", "Main", "main", "a",
               "KEEPSAKES", "\u212Aeep\u017Fakes"});
  }

 private:
  std::string_view rest_;
};

std::string ChoosePredicate(Chooser& choose) {
  const std::string word = choose.Word();
  const std::string form = choose.Of({"equals", "contains", "regex", "glob"});
  std::string value = word;
  if (form == "regex")
    value = Concat({choose.Of({"", "^", "(?i)", "\\b", "x|", "[a-m]{3}|"}), word,
                    choose.Of({"", "$", "?", ".*a", "|\\d"})});
  if (form == "glob")
    value = Concat({choose.Of({"", "*", "**/", "~/"}), word, choose.Of({"", "*", "/**"})});
  return Concat({"{\"", form, "\":[", JsonString(value), choose.Of({"", ",\"main\""}), "]}"});
}

std::string ChooseMatch(Chooser& choose) {
  std::string run;
  const size_t parts = choose.Below(32);
  if ((parts & 1) != 0)
    run += ",\"program\":" + JsonString(choose.Of({"git", "cat", "rm", "sudo"}));
  if ((parts & 2) != 0)
    run += ",\"subcommand\":" + JsonString(choose.Of({"", "* ", "push "}) + choose.Word());
  if ((parts & 4) != 0)
    run += ",\"flags\":" + JsonString(choose.Of({"-f", "--force", "-rf", "--a=main", "--"}));
  if ((parts & 8) != 0)
    run += choose.Of({",\"operand\":", ",\"line\":", ",\"stdin\":"}) + ChoosePredicate(choose);
  std::string match = run.empty() ? "" : ",\"run\":{" + run.substr(1) + "}";
  if ((parts & 16) == 0 && !match.empty()) return "{" + match.substr(1) + "}";
  const std::string key =
      choose.Of({"path", "url", "cwd", "input", "kind", "tool", "event_contains", "harness"});
  const std::string value = key == "input" ? "{\"command\":" + ChoosePredicate(choose) + "}"
                            : key == "kind"
                                ? JsonString(choose.Of({"shell", "read", "write", "fetch"}))
                            : key == "tool"    ? JsonString(choose.Of({"bash", "Read"}))
                            : key == "harness" ? JsonString(choose.Of({"claude-code", "codex"}))
                            : key == "event_contains" ? JsonString(choose.Word())
                                                      : ChoosePredicate(choose);
  return Concat({"{\"", key, "\":", value, match, "}"});
}

std::string ChooseCommand(Chooser& choose) {
  std::string command = choose.Word();
  for (size_t words = choose.Below(10); words > 0; --words) {
    command += choose.Of(
        {" ", " ", " ", "; ", " | ", " >", " <<<", " -rf ", " --a ", " -- ", " $X", "; cd "});
    command += choose.Word();
  }
  return command;
}

void RequireAgreement(std::string_view rules, SampleCall& sample) {
  Arena arena;
  const Result<Ruleset> ruleset = LoadRuleset(rules, ImpliedPacks::kNone, arena);
  if (!ruleset) return;
  const Result<CompiledImage> compiled = CompileImage(*ruleset);
  if (!compiled) return;
  Image image(compiled->bytes);
  Require(ImageHits(image, sample.facts) ==
                  ReferenceHits(*ruleset, sample.facts, image.root().tests_units) &&
              !image.damaged(),
          "the image agrees with the reference", Concat({rules, "\n", sample.call.event_text}));
}

// RE2 takes seconds over large repeats of Unicode classes, which would starve the fuzzer.
bool IsCostly(std::string_view text) {
  return std::count(text.begin(), text.end(), '{') >
             1 + std::count(text.begin(), text.end(), ':') ||
         (Contains(text, "{") && (Contains(text, "\\p") || Contains(text, "\\P")));
}

}  // namespace

void FuzzPattern(std::string_view bytes) {
  const std::string_view pattern = TakeUntil(bytes, '\n');
  if (pattern.size() > 64 || IsCostly(pattern)) return;
  if (!FindSyntaxError(pattern)) {
    const std::optional<std::string> table = BuildTable({&pattern, 1}, 1 << 18);
    const auto searcher = BuildSearcher(pattern);
    Require(!table || !searcher || TableMatches(*table, bytes) == searcher(bytes),
            "the table agrees with RE2");
  }
  for (const std::string_view match :
       {R"("input":{"file_path":{"regex":%}})", R"("input":{"file_path":{"glob":%}})",
        R"("path":{"glob":%})"}) {
    const size_t hole = match.find('%');
    SampleCall sample(bytes, Kind::kRead);
    RequireAgreement(
        Concat({R"({"rules":[{"action":{"deny":{"message":""}},"match":{)", match.substr(0, hole),
                JsonString(pattern), match.substr(hole + 1), "}}]}"}),
        sample);
  }
}

void FuzzRuleset(std::string_view bytes) {
  Chooser choose(bytes);
  const bool is_shell = choose.Below(8) < 7;
  SampleCall sample(is_shell ? ChooseCommand(choose) : choose.Word(),
                    is_shell ? Kind::kShell : Kind::kRead);
  std::string rules;
  for (int count = 0; count < 12 && !choose.done(); ++count) {
    rules += (count == 0 ? "{\"match\":" : ",{\"match\":") + ChooseMatch(choose);
    if (choose.Below(4) == 1) rules += ",\"unless\":" + ChooseMatch(choose);
    rules += Concat({R"(,"action":{")", choose.Of({"deny", "allow"}), R"(":{"message":""}}})"});
  }
  RequireAgreement(
      Concat({"{\"rules\":[", rules, "]", choose.Of({"", R"(,"default":{"allow":{}})"}), "}"}),
      sample);
}

void FuzzLoader(std::string_view bytes) {
  Arena arena;
  const Result<Ruleset> ruleset = LoadRuleset(bytes, ImpliedPacks::kNone, arena);
  Require(ruleset || !ruleset.error().message.empty(), "a refusal has a message");
  if (!ruleset) return;
  Require(nlohmann::json::accept(SkipByteOrderMarks(bytes)), "what loads is JSON");
  if (IsCostly(bytes) || !ruleset->packs.empty()) return;
  const Result<CompiledImage> compiled = CompileImage(*ruleset);
  Require(!compiled || !Image(compiled->bytes).damaged(), "its image opens");
}

void FuzzImage(std::string_view bytes) {
  static const std::string intact = [] {
    Arena arena;
    Ruleset ruleset =
        LoadRuleset(R"({"packs":["git","filesystem"]})", ImpliedPacks::kNone, arena).OrAbort();
    // Half are compiled into the image, and half are linked.
    for (size_t i = 0; i < ruleset.rules.size(); i += 2) ruleset.rules[i].built_in = {};
    return CompileImage(ruleset).OrAbort().bytes;
  }();
  Chooser choose(bytes);
  SampleCall sample(
      choose.Of({"git push -f", "git checkout a.c", "rm -rf /usr", "dd of=/dev/sda", "ls"}));
  std::string damaged = intact;
  while (!choose.done() && !damaged.empty()) {
    const size_t high = choose.Below(256);
    const size_t at = damaged.size() - 1 - (high << 8 | choose.Below(256)) % damaged.size();
    const size_t how = choose.Below(256);
    if (how == 0) damaged.resize(at);
    if (how == 1) damaged.replace(at, 64, std::min<size_t>(64, damaged.size() - at), '\0');
    if (how > 1) damaged[at] = static_cast<char>(damaged[at] ^ how);
  }
  const auto describe = [&](Image& image) {
    std::string text;
    for (const Hit& hit : MatchRules(image, sample.facts, sample.facts.project()).hits)
      Append(text, {hit.rule->id, hit.rule->action.message.value_or("")});
    return text;
  };
  Image good(intact);
  Image bad(damaged);
  Require(bad.damaged() || describe(bad) == describe(good) || bad.damaged(),
          "damage is noticed, or changes nothing");
}

}  // namespace hookgate
