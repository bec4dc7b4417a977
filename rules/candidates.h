// The rules that a unit may match, by the prefilter of rules/image/keys.h.
#ifndef HOOKGATE_RULES_CANDIDATES_H_
#define HOOKGATE_RULES_CANDIDATES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "rules/image/image.h"
#include "rules/texts.h"

namespace hookgate {

// What the units of one call trigger among the built-in rules. That is the same for each layer, so
// only the first has to look, as long as all are given the same units.
struct TriggerMemo {
  // For each subject, and each time that it was asked: the offsets of the rules, and then a zero.
  std::vector<uint32_t> offsets[kSubjectCount];
};

// It must be asked about each unit in turn, once `texts` has moved there.
class CandidateFinder {
 public:
  // `memo` may be null.
  CandidateFinder(Image& image, const Facts& facts, const Project& project, Texts& texts,
                  TriggerMemo* memo);

  // In the order that they are tried. They last until the next call.
  std::span<const RuleNumber> OfUnit(bool is_new_command);

 private:
  // A subject that triggers some rule of the image.
  struct Source {
    Subject subject;
    Image::Triggers triggers;
    std::vector<uint32_t>* memo = nullptr;
    bool is_remembered = false;  // An earlier layer has filled `memo`.
    uint32_t next = 0;           // The place in that.
  };

  void AddSources(std::span<const Subject> subjects, const Facts& facts, const Project& project,
                  TriggerMemo* memo);
  void AddTriggered(Source& source, std::string_view argument);

  Image& image_;
  Texts& texts_;
  std::vector<Source> sources_;  // Those of a command, and then those of a target.
  std::vector<uint32_t> offsets_;
  std::vector<RuleNumber> of_call_;
  std::vector<RuleNumber> of_command_;
  std::vector<RuleNumber> rules_;
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_CANDIDATES_H_
