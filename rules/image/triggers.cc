#include "rules/image/triggers.h"
#include "rules/shell/programs/program.h"

#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

namespace hookgate {
namespace {

// Rough odds that an everyday call fires a key. Its cost is that times the rules that share it.
constexpr double kGramOdds[] = {1, 4, 64, 4096};
constexpr double kWordOdds = 0.2;  // Also counts that looking up a word is cheaper than a scan.
constexpr double kShortVerbOdds = 0.8;  // Such as `run` or `view`, which many programs have.
constexpr double kGitOdds = 4;
constexpr double kCommonOdds = 4096;  // Nearly every call has one of few tools and kinds.
constexpr double kSieveCost = 2048;
constexpr double kSearcherCost = 1e12;

// One way to trigger a part of a rule.
struct Plan {
  double cost = std::numeric_limits<double>::infinity();
  std::vector<Trigger> triggers{};

  // Either plan would do.
  void Consider(Plan other) {
    if (other.cost < cost) *this = std::move(other);
  }

  // The part can hold by way of either plan, so both are needed.
  void Include(const Plan& other) {
    cost += other.cost;
    triggers.insert(triggers.end(), other.triggers.begin(), other.triggers.end());
  }
};

// Plans every rule twice: first to count how many could use each key, then to choose.
class Planner {
 public:
  Planner(const StockLookup& look_up, size_t rules) : look_up_(look_up) {
    counts_.reserve(8 * rules);
  }

  void StopCounting() { counting_ = false; }

  Plan ForRule(const Rule& rule) {
    rule_ = &rule;
    Plan all{0};
    if (!rule.built_in.empty()) return all;
    for (const Match& match : rule.matches) {
      Plan best;
      for (const Test& test : match) {
        for (const Form& form : test.forms) best.Consider(ForForm(test, form));
      }
      all.Include(best);
    }
    return all;
  }

 private:
  struct Count {
    uint32_t rules = 0;
    const Rule* last = nullptr;
  };

  double Sharers(Key key) {
    Count& count = counts_[key];
    if (counting_ && std::exchange(count.last, rule_) != rule_) ++count.rules;
    return count.rules;
  }

  Plan ForForm(const Test& test, const Form& form) {
    const Triggering triggering = KeyOf(test.subject).triggering;
    if (triggering == Triggering::kNever) return {};
    const uint64_t subject = SubjectId(test.subject, test.argument);
    Plan all{0};
    for (const std::string_view value : form.values) {
      if (test.subject == Subject::kSubcommand) {
        all.Include(ForSubcommand(value));
      } else if (form.is_pattern()) {
        all.Include(ForRegex(subject, value));
      } else if (form.op == Form::Op::kContains) {
        all.Include(ForLiteral(subject, value));
      } else {
        const bool is_common = triggering == Triggering::kCommon && value != kDeleteKind;
        const bool is_git = test.subject == Subject::kProgram &&
                            shell::FindProgram(value).role == shell::Role::kGit;
        all.Include(ForText(subject, value,
                            is_common ? kCommonOdds
                            : is_git  ? kGitOdds
                                      : kWordOdds));
      }
    }
    return all;
  }

  Plan ForText(uint64_t subject, std::string_view text, double odds) {
    const Key key = ExactKey(subject, text);
    return {odds * Sharers(key), {{Trigger::Type::kExact, subject, key}}};
  }

  Plan ForSubcommand(std::string_view words) {
    Plan best;
    while (!words.empty()) {
      const std::string_view word = TakeUntil(words, ' ');
      if (word != "*")
        best.Consider(ForText(SubjectId(Subject::kOperand), word,
                              word.size() <= 6 ? kShortVerbOdds : kWordOdds));
    }
    return best;
  }

  Plan ForLiteral(uint64_t subject, std::string_view literal) {
    constexpr size_t kMostBytes = 48;
    std::string folded;
    while (!literal.empty() && folded.size() < kMostBytes) {
      folded += static_cast<char>(TakeFoldedByte(literal));
    }
    size_t size_index = 0;
    while (kGramSizes[size_index] > folded.size()) ++size_index;
    const size_t size = kGramSizes[size_index];
    double least = std::numeric_limits<double>::infinity();
    Trigger best;
    uint64_t window = 0;
    for (size_t i = 0; i < folded.size(); ++i) {
      window = window << 8 | static_cast<uint8_t>(folded[i]);
      if (i + 1 < size) continue;
      const Key key = GramKey(subject, window, size);
      const double cost = kGramOdds[size_index] * Sharers(key);
      if (cost <= least) best = {Trigger::Type::kGram, subject, key, size_index, EndingOf(window)};
      least = std::min(least, cost);
    }
    return {least, {best}};
  }

  Plan ForRegex(uint64_t subject, std::string_view regex) {
    const StockedTable& stocked = look_up_(regex);
    Plan best{stocked.offset != StockedTable::kNoTable ? kSieveCost : kSearcherCost,
              {{.type = Trigger::Type::kSieve, .subject = subject, .regex = regex}}};
    for (const std::vector<std::string_view>& alternatives : stocked.literals) {
      Plan all{0};
      for (const std::string_view literal : alternatives) all.Include(ForLiteral(subject, literal));
      best.Consider(std::move(all));
    }
    return best;
  }

  const StockLookup& look_up_;
  bool counting_ = true;
  const Rule* rule_ = nullptr;  // The one that is being planned.
  std::unordered_map<Key, Count> counts_;
};

}  // namespace

std::vector<std::optional<std::vector<Trigger>>> ChooseTriggers(std::span<const Rule> rules,
                                                                const StockLookup& look_up) {
  Planner planner(look_up, rules.size());
  for (const Rule& rule : rules) planner.ForRule(rule);
  planner.StopCounting();
  std::vector<std::optional<std::vector<Trigger>>> chosen(rules.size());
  for (size_t i = 0; i < rules.size(); ++i) {
    Plan plan = planner.ForRule(rules[i]);
    if (std::isfinite(plan.cost)) chosen[i] = std::move(plan.triggers);
  }
  return chosen;
}

}  // namespace hookgate
