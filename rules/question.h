// What a key of a match is asked, and how it answers.
#ifndef HOOKGATE_RULES_QUESTION_H_
#define HOOKGATE_RULES_QUESTION_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/facts.h"

namespace hookgate {

struct Question {
  const Facts& facts;
  const Project& project;
  Unit unit{};
  std::string_view argument{};  // The name of an argument, a variable or an option.
  // Whether the unit's command only looks. It is found out once for all of the command's files.
  mutable std::optional<bool> only_looks{};
};

// One value of a subject. Unless it is known, it holds an unknown expansion.
struct Text {
  std::string_view text;
  bool known = true;
};

class TextList {
 public:
  std::span<const Text> texts() const { return texts_; }
  void Clear() { texts_.clear(); }
  void Reserve(size_t count) { texts_.reserve(count); }

  // The text must outlast the list.
  void Add(std::string_view text, bool known = true) { texts_.push_back({text, known}); }
  void AddTruth(bool truth) { Add(truth ? "true" : "false"); }

  // For texts that the list keeps until it is filled again. Call it once.
  void Keep(std::vector<std::string> texts, bool known) {
    kept_ = std::move(texts);
    Reserve(kept_.size());
    for (const std::string& text : kept_) Add(text, known);
  }

 private:
  std::vector<Text> texts_;
  std::vector<std::string> kept_;
};

}  // namespace hookgate

#endif  // HOOKGATE_RULES_QUESTION_H_
