#include "rules/shell/programs/viewers.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"
#include "rules/shell/programs/tables/viewers.h"

namespace hookgate::shell {
namespace {

Error Doubt(std::string_view what, std::string_view word) {
  return {Concat({what, " `", word.substr(0, 80), "` is not known to only look"})};
}

class ViewingReader {
 public:
  ViewingReader(const Viewer& viewer, std::span<const Word> words)
      : viewer_(viewer), rest_(words), viewing_{&viewer} {}

  Result<Viewing> Read() && {
    for (bool has_options = !viewer_.takes_anything; !rest_.empty();) {
      const Word& word = Take();
      if (!has_options || !word.text.starts_with('-') || word.text == "-") {
        viewing_.files.push_back(word);
      } else if (word.text == "--") {
        has_options = false;
      } else if (!ReadOption(word)) {
        return Doubt("the option", word.text);
      }
    }
    return Conclude();
  }

  Result<Viewing> ReadFind() && {
    while (!rest_.empty() && !rest_[0].text.starts_with('-') && !IsOneOf(rest_[0].text, "( !"))
      viewing_.files.push_back(Take());
    while (!rest_.empty()) {
      const std::string_view name = Take().text;
      if (!IsOneOf(name, viewer_.switches) &&
          !(IsOneOf(name, viewer_.values) && ReadValue(name, {})))
        return Doubt("the option", name);
    }
    return std::move(viewing_);
  }

 private:
  const Word& Take() { return *std::exchange(rest_, rest_.subspan(1)).data(); }

  bool ReadSwitch(std::string_view name) {
    const bool is_recursive = IsOneOf(name, viewer_.recursive);
    viewing_.is_recursive = viewing_.is_recursive || is_recursive;
    has_needed_ = has_needed_ || IsOneOf(name, viewer_.needs);
    lists_files_ = lists_files_ || name == "--files";
    return is_recursive || (name != "-#" && IsOneOf(name, viewer_.switches));
  }

  // Without an attached value it takes the next word, which must stay one.
  bool ReadValue(std::string_view name, std::optional<Word> value) {
    const bool is_pattern = IsOneOf(name, viewer_.patterns);
    const bool is_filter = IsOneOf(name, viewer_.filters);
    if (!is_pattern && !is_filter && !IsOneOf(name, viewer_.values)) return false;
    if (!value && (rest_.empty() || rest_[0].breadth != Breadth::kItself)) return false;
    if (!value) value = Take();
    // BSD's programs take no option after an operand, so this may be a file, and that a script.
    if (!viewing_.files.empty() && viewer_.is_safe_pattern != nullptr) return false;
    if (!viewing_.files.empty() && *viewer_.recursive == '\0' &&
        viewer_.most_operands == UINT8_MAX && viewer_.values != kGitLogValues &&
        &viewer_ != &kFindViewer)
      viewing_.files.push_back(*value);
    if (is_pattern) patterns_.push_back(*value);
    if (is_filter) viewing_.filters.push_back(*value);
    return true;
  }

  bool ReadOption(const Word& word) {
    const std::string_view text = word.text;
    if (ReadSwitch(text)) return true;
    if (text.starts_with("--")) {
      const std::string_view name = text.substr(0, text.find('='));
      return IsOneOf(Concat({name, "="}), viewer_.switches) ||
             ReadValue(name,
                       name == text ? std::nullopt : std::optional(Suffix(word, name.size() + 1)));
    }
    if (std::all_of(text.begin() + 1, text.end(), IsDigit)) return IsOneOf("-#", viewer_.switches);
    // git's `-U3` has no value in a word of its own.
    if (viewer_.switches == kGitLogSwitches && text.size() == 3 && text[1] == 'U')
      return IsDigit(text[2]);
    for (size_t at = 1; at < text.size(); ++at) {
      const std::string name = {'-', text[at]};
      if (!ReadSwitch(name))
        return ReadValue(
            name, at + 1 == text.size() ? std::nullopt : std::optional(Suffix(word, at + 1)));
    }
    return true;
  }

  Result<Viewing> Conclude() {
    std::vector<Word>& files = viewing_.files;
    if (*viewer_.patterns != '\0' && patterns_.empty() && !files.empty() && !lists_files_) {
      patterns_.push_back(files[0]);
      files.erase(files.begin());
    }
    for (const Word& pattern : patterns_) {
      if (pattern.breadth != Breadth::kItself ||
          (viewer_.is_safe_pattern != nullptr && !viewer_.is_safe_pattern(pattern.text)))
        return Doubt("the script", pattern.text);
    }
    const size_t most = *viewer_.needs != '\0' && !has_needed_ ? 0 : viewer_.most_operands;
    for (size_t i = 0; i < files.size() && most != UINT8_MAX; ++i) {
      if (i >= most || files[i].breadth != Breadth::kItself) return Doubt("the operand", files[i].text);
    }
    viewing_.is_recursive = !lists_files_ && (viewing_.is_recursive || *viewer_.recursive == '*');
    if (viewer_.shows == Shows::kNothing) files.clear();
    return std::move(viewing_);
  }

  const Viewer& viewer_;
  std::span<const Word> rest_;
  Viewing viewing_;
  std::vector<Word> patterns_;
  bool has_needed_ = false;
  bool lists_files_ = false;
};

const Viewer* FindViewer(std::span<const Viewer> viewers, std::string_view name) {
  const auto found = std::find_if(viewers.begin(), viewers.end(), [&](const Viewer& viewer) {
    return IsOneOf(name, viewer.names);
  });
  return found == viewers.end() ? nullptr : &*found;
}

Result<Viewing> ReadGitViewing(std::span<const Word> words) {
  while (words.size() > 1 && IsOneOf(words[0].text, "--no-pager -P --no-optional-locks -C")) {
    if (words[1].breadth != Breadth::kItself) return Doubt("the word", words[1].text);
    words = words.subspan(words[0].text == "-C" ? 2 : 1);
  }
  if (words.empty()) return Doubt("the program", "git");
  const Viewer* of_two = words.size() > 1
                             ? FindViewer(kGitViewers, Concat({words[0].text, "+", words[1].text}))
                             : nullptr;
  const Viewer* viewer = of_two != nullptr ? of_two : FindViewer(kGitViewers, words[0].text);
  if (viewer == nullptr || Contains(words[0].text, "+"))
    return Doubt("the command", Concat({"git ", words[0].text}));
  return ViewingReader(*viewer, words.subspan(of_two != nullptr ? 2 : 1)).Read();
}

}  // namespace

bool IsViewer(const Command& command) {
  const std::vector<Operand>& operands = command.arguments.operands;
  if (command.program != "git")
    return command.program == "find" || FindViewer(kViewers, command.program) != nullptr;
  const Viewer* viewer =
      operands.empty() ? nullptr : FindViewer(kGitViewers, operands[0].word->text);
  return viewer != nullptr && viewer->shows != Shows::kNothing;
}

Result<Viewing> ReadViewing(const Command& command) {
  if (command.words.empty()) return Error{"a redirect stands without a command"};
  const std::string_view name = command.words[0].text;
  const Viewer* viewer = FindViewer(kViewers, name);
  if (viewer == nullptr && !IsOneOf(name, "git find")) return Doubt("the program", name);
  for (const Word& word : command.words) {
    if (!word.known)
      return Error{Concat({"the value of `", word.text.substr(0, 80), "` is not known"})};
  }
  const std::span<const Word> words = command.words.subspan(1);
  if (viewer != nullptr) return ViewingReader(*viewer, words).Read();
  return name == "git" ? ReadGitViewing(words) : ViewingReader(kFindViewer, words).ReadFind();
}

}  // namespace hookgate::shell
