#ifndef HOOKGATE_RULES_IMAGE_IMAGE_H_
#define HOOKGATE_RULES_IMAGE_IMAGE_H_

#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "rules/image/format.h"
#include "rules/image/keys.h"

namespace hookgate {

// Reads a compiled ruleset in place. Any bytes are safe to read. Once damaged() is true, nothing
// that this has returned can be trusted: compile again, and start over.
class Image {
 public:
  explicit Image(std::string_view bytes);

  bool damaged() const { return damaged_; }
  const Root& root() const { return root_; }

  // Null if no rule is triggered by this subject.
  const IndexedSubject* FindSubject(Subject subject, std::string_view argument = {}) const;

  // Adds the rules that `text` triggers, in no order and perhaps more than once.
  void AddCandidates(const IndexedSubject& subject, std::string_view text,
                     std::vector<uint32_t>& rules);

  // The reference lasts as long as the Image.
  const Rule& RuleAt(uint32_t offset);

  bool PatternMatches(uint32_t table, std::string_view text);

 private:
  struct Pattern {
    std::string_view table;
    std::function<bool(std::string_view)> searcher;
  };

  std::string_view Record(uint32_t offset, uint64_t seed = 0);
  void AddRules(Key key, std::vector<uint32_t>& rules);
  std::vector<Key> FindGrams(const IndexedSubject& subject, std::string_view text) const;

  std::string_view bytes_;
  bool damaged_ = false;
  Root root_;
  std::map<uint32_t, Rule> rules_;
  std::map<uint32_t, Pattern> patterns_;
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_IMAGE_IMAGE_H_
