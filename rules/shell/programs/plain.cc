#include "rules/shell/programs/plain.h"

#include <algorithm>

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

Status CheckPlainWord(const syntax::Word& word) {
  for (const Part& part : word.parts) {
    if (part.type != Part::Type::kText && (part.type != Part::Type::kTilde || !part.text.empty()))
      return Has("a variable or a substitution");
  }
  // zsh puts the path of a program for `=NAME`.
  return word.plain.size() > 1 && word.plain[0] == '=' && IsLetter(word.plain[1])
             ? Has("a word that zsh expands")
             : Status();
}

Status CheckPlainRedirect(const Redirect& redirect) {
  const std::string_view file = redirect.target.plain;
  if (redirect.type == Redirect::Type::kText) return CheckPlainWord(redirect.target);
  const bool is_plain = redirect.type == Redirect::Type::kRead
                            ? !file.empty() && !HasWildcard(file) && !file.starts_with("/dev/") &&
                                  !Contains(file, "{")
                            : redirect.type == Redirect::Type::kJoinOutputs && IsOneOf(file, "1 2");
  return is_plain || file == "/dev/null" ? Status() : Has("a redirect to or from a file");
}

bool ChangesFolder(const Node& node) {
  if (node.type != Node::Type::kCommand || node.words.empty()) return false;
  const syntax::Word& name = *node.words.first;
  return !name.parts.empty() || ChangesDirectory(FindProgram(name.plain).builtin);
}

// A `cd` is taken to succeed. So one must surely run, or else all that follows it must depend on
// it.
Status CheckPlainNode(const Node& node, bool may_change_folder) {
  using enum Node::Type;
  if (!IsAnyOf(node.type, kCommand, kList, kAndOr, kPipeline, kSubshell))
    return Has("a loop, a branch, a group or a function");
  if (node.is_background || node.is_negated) return Has("an `&` or a `!`");
  if (ChangesFolder(node) && (!may_change_folder || !node.redirects.empty()))
    return Has("a `cd` that may not run");
  for (const syntax::Assignment& assignment : node.assignments) {
    if (!IsHarmlessVariable(assignment.name) || !assignment.subscript.empty() ||
        !assignment.value.parts.empty() || Contains(assignment.value.plain, "/"))
      return Error{Concat({"it sets `", assignment.name, "`"})};
  }
  for (const syntax::Word& word : node.words) RETURN_IF_ERROR(CheckPlainWord(word));
  for (const Redirect& redirect : node.redirects) RETURN_IF_ERROR(CheckPlainRedirect(redirect));
  bool has_or = false;
  for (const Node& child : node.children)
    has_or = has_or || child.condition == Node::Condition::kAfterFailure;
  for (const Node& child : node.children) {
    const bool is_sure =
        node.type != kPipeline &&
        (node.type != kAndOr || &child == node.children.first || (node.next == nullptr && !has_or));
    RETURN_IF_ERROR(CheckPlainNode(child, is_sure));
  }
  return {};
}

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
  return progress.ending == syntax::Ending::kComplete ? CheckPlainNode(tree.root, true)
                                                      : Has("a syntax error");
}

bool IsHarmlessVariable(std::string_view name) {
  return IsOneOf(name,
                 "CI NO_COLOR FORCE_COLOR LC_ALL LANG TZ COLUMNS NODE_ENV RUST_BACKTRACE RUST_LOG");
}

}  // namespace hookgate::shell
