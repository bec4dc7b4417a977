#include "rules/pattern.h"

#include <re2/prog.h>
#include <re2/re2.h>
#include <re2/regexp.h>

#include <algorithm>
#include <memory>

#include "base/text.h"
#include "rules/table.h"

namespace hookgate {
namespace {

using re2::Regexp;
using Literals = std::vector<std::string>;

struct Unreference {
  void operator()(Regexp* regexp) const { regexp->Decref(); }
};
using OwnedRegexp = std::unique_ptr<Regexp, Unreference>;

constexpr Regexp::ParseFlags kFlags = Regexp::LikePerl;  // RE2's defaults.

OwnedRegexp Parse(std::string_view regex, re2::RegexpStatus* status = nullptr) {
  return OwnedRegexp(Regexp::Parse({regex.data(), regex.size()}, kFlags, status));
}

// Without case, RE2 turns k and s into classes, as each has a third form outside ASCII.
char FoldedLetterOf(re2::CharClass& set) {
  if (set.size() != 3) return 0;
  if (set.Contains('k') && set.Contains('K') && set.Contains(0x212a)) return 'k';
  return set.Contains('s') && set.Contains('S') && set.Contains(0x17f) ? 's' : 0;
}

size_t ShortestOf(const Literals& literals) {
  size_t shortest = SIZE_MAX;
  for (const std::string& literal : literals) shortest = std::min(shortest, literal.size());
  return shortest;
}

// Walks a regex from left to right, growing a run of adjacent literal characters.
class LiteralFinder {
 public:
  std::vector<Literals> Find(Regexp& regexp, std::string run, int depth) {
    run_ = std::move(run);
    Walk(regexp, depth);
    EndRun();
    return std::move(found_);
  }

 private:
  void EndRun() {
    if (!run_.empty()) found_.push_back({run_});
    run_.clear();
  }

  void Walk(Regexp& regexp, int depth) {
    constexpr int kDeepest = 24;
    if (depth > kDeepest) return EndRun();
    const std::span<Regexp*> subs(regexp.sub(), static_cast<size_t>(regexp.nsub()));
    switch (regexp.op()) {
      case re2::kRegexpLiteral:
        return AppendUtf8(run_, static_cast<char32_t>(regexp.rune()));
      case re2::kRegexpLiteralString:
        for (const int rune : std::span(regexp.runes(), static_cast<size_t>(regexp.nrunes()))) {
          AppendUtf8(run_, static_cast<char32_t>(rune));
        }
        return;
      case re2::kRegexpCharClass:
        if (const char letter = FoldedLetterOf(*regexp.cc())) return run_.push_back(letter);
        return EndRun();
      case re2::kRegexpConcat:
      case re2::kRegexpCapture:
        for (Regexp* sub : subs) Walk(*sub, depth + 1);
        return;
      case re2::kRegexpAlternate:
        return WalkAlternatives(subs, depth);
      case re2::kRegexpRepeat:
      case re2::kRegexpPlus:
        if (regexp.op() == re2::kRegexpPlus || regexp.min() > 0) Walk(*subs[0], depth + 1);
        return EndRun();
      case re2::kRegexpEmptyMatch:
      case re2::kRegexpBeginLine:
      case re2::kRegexpEndLine:
      case re2::kRegexpBeginText:
      case re2::kRegexpEndText:
      case re2::kRegexpWordBoundary:
      case re2::kRegexpNoWordBoundary:
        return;
      default:
        return EndRun();
    }
  }

  // Each branch continues the run, since RE2 moves their common prefix out in front.
  void WalkAlternatives(std::span<Regexp*> branches, int depth) {
    const std::string prefix = run_.size() <= 16 ? run_ : "";
    EndRun();
    Literals any;
    for (Regexp* branch : branches) {
      const std::vector<Literals> found = LiteralFinder().Find(*branch, prefix, depth + 1);
      const auto best = std::max_element(found.begin(), found.end(), [](auto& a, auto& b) {
        return ShortestOf(a) < ShortestOf(b);
      });
      if (best == found.end()) return;
      any.insert(any.end(), best->begin(), best->end());
    }
    found_.push_back(std::move(any));
  }

  std::string run_;
  std::vector<Literals> found_;
};

}  // namespace

std::optional<std::string> FindSyntaxError(std::string_view regex) {
  re2::RegexpStatus status;
  if (Parse(regex, &status) != nullptr) return {};
  const bool lookaround = status.code() == re2::kRegexpBadPerlOp;
  return Concat({status.Text(), lookaround ? " (RE2 has no look-around; use `unless`)" : ""});
}

std::optional<std::string> BuildTable(std::span<const std::string_view> regexes, int64_t budget) {
  // The leading \A\C* searches without RE2's ordering of starting points, which would multiply
  // the states. The trailing \C* keeps `$` inside the automaton, and merges all matching states.
  std::vector<Regexp*> branches;
  branches.reserve(regexes.size());
  for (const std::string_view regex : regexes) branches.push_back(Parse(regex).release());
  Regexp* parts[] = {
      Parse(R"(\A)").release(), Parse(R"(\C*)").release(),
      Regexp::AlternateNoFactor(branches.data(), static_cast<int>(branches.size()), kFlags),
      Parse(R"(\C*)").release()};
  const OwnedRegexp whole(Regexp::Concat(parts, std::size(parts), kFlags));
  const std::unique_ptr<re2::Prog> program(whole->CompileToProg(budget));
  if (program == nullptr) return {};

  Automaton automaton;
  automaton.byte_classes = {program->bytemap(), 256};
  automaton.columns = static_cast<size_t>(program->bytemap_range()) + 1;
  bool complete = true;
  program->BuildEntireDFA(re2::Prog::kLongestMatch, [&](const int* next, bool matched) {
    complete = next != nullptr;
    if (!complete) return;
    automaton.next.insert(automaton.next.end(), next, next + automaton.columns);
    automaton.matched.push_back(matched);
  });
  if (!complete) return {};
  return EncodeTable(automaton);
}

std::function<bool(std::string_view)> BuildSearcher(std::string_view regex) {
  auto compiled = std::make_shared<RE2>(re2::StringPiece(regex.data(), regex.size()), RE2::Quiet);
  if (!compiled->ok()) return {};
  return [compiled](std::string_view text) {
    return RE2::PartialMatch({text.empty() ? "" : text.data(), text.size()}, *compiled);
  };
}

std::vector<Literals> RequiredLiterals(std::string_view regex) {
  return LiteralFinder().Find(*Parse(regex), "", 0);
}

}  // namespace hookgate
