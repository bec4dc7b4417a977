#include "rules/shell/programs/plain.h"

#include <algorithm>
#include <vector>

#include "base/enums.h"
#include "base/path.h"
#include "base/text.h"
#include "rules/shell/programs/program.h"
#include "rules/shell/syntax/parse.h"
#include "rules/shell/syntax/tree.h"

namespace hookgate::shell {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Redirect;

Error Has(std::string_view what) { return {Concat({"it has ", what})}; }

bool ChangesFolder(const Node& node) {
  if (node.type != Node::Type::kCommand || node.words.empty()) return false;
  const syntax::Word& name = *node.words.first;
  return !name.parts.empty() || ChangesDirectory(FindProgram(name.plain).builtin);
}

// Evaluation takes a command to succeed. So one that changes the shell must surely run, or else all
// that follows it must depend on it.
struct Freedom {
  bool may_set = true;
  bool may_change_folder = true;
  bool is_last = true;  // Nothing follows it in its shell.
};

Freedom FreedomOf(const Node& child, const Node& parent, Freedom outer, bool has_or) {
  using enum Node::Type;
  if (parent.type == kSubshell) return {};
  if (parent.type == kPipeline) return {.may_change_folder = false, .is_last = false};
  const bool is_sure =
      parent.type != kAndOr || &child == parent.children.first || (outer.is_last && !has_or);
  const bool is_flat = IsAnyOf(parent.type, kList, kAndOr);
  return {outer.may_set && is_sure, outer.may_change_folder && is_sure && is_flat,
          outer.is_last && is_flat && child.next == nullptr};
}

class PlainChecker {
 public:
  explicit PlainChecker(std::string_view text) : text_(text) {}

  Status CheckNode(const Node& node, Freedom freedom) {
    using enum Node::Type;
    if (!IsAnyOf(node.type, kCommand, kList, kAndOr, kPipeline, kSubshell, kIf, kFor))
      return Has("a `while`, a `case`, a `[[`, a group or a function");
    if (node.is_background || node.is_negated) return Has("an `&` or a `!`");
    if (ChangesFolder(node) && (!freedom.may_change_folder || !node.redirects.empty()))
      return Has("a `cd` that may not run");
    if (node.type == kFor) {
      if (!node.has_values || Contains(text_, "select "))
        return Has("a loop over words that are not known");
      RETURN_IF_ERROR(CheckSet(node.words.first->plain, freedom));
    }
    for (const syntax::Assignment& assignment : node.assignments)
      RETURN_IF_ERROR(CheckAssignment(assignment, node, freedom));
    for (const syntax::Word& word : node.words) RETURN_IF_ERROR(CheckWord(word));
    for (const Redirect& redirect : node.redirects) RETURN_IF_ERROR(CheckRedirect(redirect));
    bool has_or = false;
    for (const Node& child : node.children)
      has_or = has_or || child.condition == Node::Condition::kAfterFailure;
    for (const Node& child : node.children)
      RETURN_IF_ERROR(CheckNode(child, FreedomOf(child, node, freedom, has_or)));
    return {};
  }

 private:
  Status CheckSet(std::string_view name, Freedom freedom) {
    constexpr size_t kMostNames = 64;
    if (!IsScratchVariable(name) || !freedom.may_set || set_.size() == kMostNames ||
        std::count(set_.begin(), set_.end(), name) > 0)
      return Error{Concat({"it sets `", name, "`"})};
    set_.push_back(name);
    return {};
  }

  Status CheckAssignment(const syntax::Assignment& assignment, const Node& command,
                         Freedom freedom) {
    const bool is_simple = assignment.subscript.empty() && !assignment.appends;
    if (is_simple && IsHarmlessVariable(assignment.name) && assignment.value.parts.empty() &&
        !Contains(assignment.value.plain, "/"))
      return {};
    freedom.may_set = freedom.may_set && is_simple && command.words.empty();
    RETURN_IF_ERROR(CheckSet(assignment.name, freedom));
    // A shell expands a `~` after a colon here.
    return Contains(assignment.value.plain, "~") ? Has("a `~` in a value")
                                                 : CheckWord(assignment.value);
  }

  // zsh takes what follows a bare name for a modifier or a subscript.
  static bool IsPlainVariable(const Part& part) {
    if (part.text == "$?") return true;
    const std::string_view name = part.name();
    if (name.empty() || syntax::NameSize(name) != name.size()) return false;
    if (part.text.starts_with("${")) return part.text.size() == name.size() + 3;
    return part.next == nullptr ||
           !(part.next->text.starts_with(':') || part.next->text.starts_with('['));
  }

  Status CheckWord(const syntax::Word& word) {
    for (const Part& part : word.parts) {
      if (part.type == Part::Type::kCommand && part.script != nullptr && !Contains(text_, "`")) {
        RETURN_IF_ERROR(CheckNode(*part.script, {}));
      } else if (part.type == Part::Type::kVariable
                     ? !IsPlainVariable(part)
                     : part.type != Part::Type::kText &&
                           (part.type != Part::Type::kTilde || !part.text.empty())) {
        return Has("an expansion that is not plain");
      }
    }
    // zsh puts the path of a program for `=NAME`.
    return word.plain.size() > 1 && word.plain[0] == '=' && IsLetter(word.plain[1])
               ? Has("a word that zsh expands")
               : Status();
  }

  Status CheckRedirect(const Redirect& redirect) {
    const std::string_view file = redirect.target.plain;
    if (redirect.type == Redirect::Type::kText) return CheckWord(redirect.target);
    const bool is_plain =
        redirect.type == Redirect::Type::kRead
            ? !file.empty() && !HasWildcard(file) && !file.starts_with("/dev/") &&
                  !Contains(file, "{")
            : redirect.type == Redirect::Type::kJoinOutputs && IsOneOf(file, "1 2");
    return is_plain || file == "/dev/null" ? Status() : Has("a redirect to or from a file");
  }

  std::string_view text_;
  std::vector<std::string_view> set_;
};

}  // namespace

Status CheckPlain(std::string_view text, Arena& arena) {
  if (std::any_of(text.begin(), text.end(), [](char c) {
        return (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t') || c == '\x7f';
      }))
    return Has("a control character");
  // `{PATH}>x` sets a variable.
  if (Contains(text, "}>") || Contains(text, "}<"))
    return Has("a redirect that may set a variable");
  for (const std::string_view quote : {"$'", "$\""}) {
    for (size_t at = text.find(quote); at != kNotFound; at = text.find(quote, at + 1)) {
      // At the end of a word it closes a pattern, as in `'\.c$'`.
      const bool ends_word = at > 0 && text[at - 1] != ' ' &&
                             (at + 2 == text.size() || IsAnyOf(text[at + 2], ' ', '\n', ';', ')'));
      if (!ends_word || text.find('\\', at) != kNotFound)
        return Has("quotes that shells read differently");
    }
  }
  syntax::Progress progress;
  const syntax::Tree tree = syntax::Parse(text, progress, arena);
  return progress.ending == syntax::Ending::kComplete ? PlainChecker(text).CheckNode(tree.root, {})
                                                      : Has("a syntax error");
}

bool IsHarmlessVariable(std::string_view name) {
  return IsOneOf(name,
                 "CI NO_COLOR FORCE_COLOR LC_ALL LANG TZ COLUMNS NODE_ENV RUST_BACKTRACE RUST_LOG");
}

bool IsScratchVariable(std::string_view name) {
  if (name.size() == 1) return IsLetter(name[0]);
  if (name != Lowered(name))
    return name.ends_with("_SHA") ||
           IsOneOf(name,
                   "DIR FILE FILES BASE ROOT SRC SHA REV REF COMMIT BRANCH REPO PR RUN ID LOG OUT");
  // zsh has many of its own, most with an underscore.
  const size_t last = name.rfind('_');
  if (last != kNotFound)
    return IsOneOf(name.substr(last + 1), "file dir id sha ref branch num number repo author");
  return !name.empty() && !name.ends_with("path") &&
         !IsOneOf(name,
                  "argv status pipestatus options commands functions aliases galiases saliases "
                  "builtins modules parameters "
                  "history historywords histchars prompt psvar watch signals dirstack nameddirs "
                  "userdirs usergroups fignore "
                  "jobdirs jobstates jobtexts keymaps widgets reswords patchars termcap terminfo "
                  "funcstack functrace mapfile");
}

}  // namespace hookgate::shell
