#include "rules/candidates.h"

#include <algorithm>

#include "base/sort.h"

namespace hookgate {
namespace {

// The spellings of a path differ only in their first two bytes and a slash at their end, so most of
// their grams need not be looked up again.
std::string_view PartWithNewGrams(std::span<const Text> spellings, size_t index) {
  const std::string_view text = spellings[index].text;
  const size_t half = spellings.size() / 2;
  const size_t longest = half > 0 && spellings[half].text.starts_with('/') ? half : 0;
  if (index <= longest) return index == longest ? text : "";
  const std::string_view start = text.substr(0, 2 + kGramSizes[0]);
  // Several bytes may fold into one.
  return std::any_of(start.begin(), start.end(), [](char c) { return (c & 0x80) != 0; }) ? text
                                                                                         : start;
}

}  // namespace

CandidateFinder::CandidateFinder(Image& image, const Facts& facts, const Project& project,
                                 Texts& texts, TriggerMemo* memo)
    : image_(image), texts_(texts) {
  constexpr size_t kUsualCount = 8;
  rules_.reserve(kUsualCount);
  sources_.reserve(kUsualCount);
  image.AddUntriggered(rules_);
  const auto add_of_call = [&](Subject subject, std::string_view argument) {
    if (Source source{subject, image.FindSubject(subject, argument)}; source.triggers)
      AddTriggered(source, argument);
  };
  if (const Json* input = facts.call().input) {
    for (const Json& argument : *input) add_of_call(Subject::kInput, argument.key);
  }
  for (const Subject subject : TriggersOfCall()) add_of_call(subject, {});
  SortUnique(rules_);
  of_call_ = rules_;
  AddSources(TriggersOfCommand(), facts, project, memo);
  AddSources(TriggersOfTarget(), facts, project, memo);
}

void CandidateFinder::AddSources(std::span<const Subject> subjects, const Facts& facts,
                                 const Project& project, TriggerMemo* memo) {
  for (const Subject subject : subjects) {
    Source source{subject, image_.FindSubject(subject)};
    if (!source.triggers) continue;
    if (memo != nullptr && source.triggers.linked != nullptr &&
        (!IsPath(subject) || project.SpellsAs(facts.project()))) {
      source.memo = &memo->offsets[static_cast<size_t>(subject)];
      source.is_remembered = !source.memo->empty();
      source.memo->reserve(16);
    }
    sources_.push_back(source);
  }
}

void CandidateFinder::AddTriggered(Source& source, std::string_view argument) {
  offsets_.clear();
  if (source.is_remembered) {
    for (const std::vector<uint32_t>& memo = *source.memo; memo[source.next++] != 0;)
      offsets_.push_back(memo[source.next - 1]);
  }
  if (!source.is_remembered || source.triggers.own != nullptr) {
    const std::span<const Text> texts = texts_.Of(source.subject, argument);
    for (size_t i = 0; i < texts.size(); ++i) {
      const std::string_view scanned =
          IsPath(source.subject) ? PartWithNewGrams(texts, i) : texts[i].text;
      image_.AddOwnTriggered(source.triggers, texts[i].text, scanned, offsets_);
      if (!source.is_remembered)
        image_.AddBuiltInTriggered(source.triggers, texts[i].text, scanned, offsets_);
      if (offsets_.size() > 4 * kMaxRules) SortUnique(offsets_);
    }
  }
  const bool remembers = source.memo != nullptr && !source.is_remembered;
  for (const uint32_t offset : offsets_) {
    image_.AddRule(offset, rules_);
    if (remembers && offset >= kBuiltInBase) source.memo->push_back(offset);
  }
  if (remembers) source.memo->push_back(0);
}

std::span<const RuleNumber> CandidateFinder::OfUnit(bool is_new_command) {
  if (is_new_command) {
    rules_ = of_call_;
    for (Source& source : sources_) {
      if (!IsOfTarget(source.subject)) AddTriggered(source, {});
    }
    if (rules_.size() > of_call_.size()) SortUnique(rules_);
    of_command_ = rules_;
  } else {
    rules_ = of_command_;
  }
  for (Source& source : sources_) {
    if (IsOfTarget(source.subject)) AddTriggered(source, {});
  }
  if (rules_.size() > of_command_.size()) SortUnique(rules_);
  return rules_;
}

}  // namespace hookgate
