// Shell text as a tree, by bash's grammar and zsh's short forms. Quotes are removed, and nothing is
// expanded.
//
// All of it lives in one Arena. Its lists are linked, so that none is ever copied to grow.
#ifndef HOOKGATE_RULES_SHELL_SYNTAX_TREE_H_
#define HOOKGATE_RULES_SHELL_SYNTAX_TREE_H_

#include <cstdint>
#include <string_view>

namespace hookgate::shell::syntax {

// Of bytes in the text.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
};

// Items that are linked by their `next`.
template <typename T>
struct Chain {
  struct Iterator {
    const T& operator*() const { return *at; }
    void operator++() { at = at->next; }
    bool operator==(const Iterator&) const = default;

    const T* at;
  };

  Iterator begin() const { return {first}; }
  Iterator end() const { return {nullptr}; }
  bool empty() const { return first == nullptr; }

  T* first = nullptr;
};

struct Node;
struct Word;

struct Part {
  enum class Type : uint8_t {
    kText,        // `text` is its value.
    kTilde,       // `text` is what follows the `~`: a user, `+`, `-` or nothing.
    kVariable,    // `text` is all of it, as written. `words` has what follows its operator.
    kCommand,     // `$(script)`, or backticks.
    kProcess,     // `<(script)` or `>(script)`.
    kArithmetic,  // `words` has the expression.
    kArray,       // The `(words)` of an assignment.
    kPattern,     // The parentheses of an extended glob: as written in `text`, and in `words`.
  };

  // For a variable. The name may be a number, `@` or `*`, and is empty for the likes of `$?` and
  // `${#a}`. The operator is such as `:-` or `%%`, and empty if there is none or it is of another
  // kind.
  std::string_view name() const;
  std::string_view operation() const;

  Type type = Type::kText;
  bool is_quoted = false;
  std::string_view text{};
  Chain<Word> words{};
  const Node* script = nullptr;
  Part* next = nullptr;
};

struct Word {
  std::string_view plain{};  // All of a word that has no parts. Most have nothing to expand.
  Chain<Part> parts{};
  Range source{};
  Word* next = nullptr;
};

struct Assignment {
  std::string_view name{};
  bool appends = false;
  Chain<Word> subscript{};
  Word value{};
  Range source{};
  Assignment* next = nullptr;
};

struct Redirect {
  enum class Type : uint8_t {
    kRead,
    kWrite,
    kAppend,       // Or `<>`, which keeps the content too.
    kText,         // `target` is the here-document or here-string.
    kDescriptor,   // `<&`
    kJoinOutputs,  // `>&`, whose target is a descriptor or a file.
  };

  Type type = Type::kRead;
  bool is_stdin = false;
  bool is_stdout = false;
  bool strips_tabs = false;
  Word target{};
  Redirect* next = nullptr;
};

struct Node {
  enum class Type : uint8_t {
    kCommand,   // A simple one, of `assignments`, `words` and `redirects`.
    kList,      // Its children run one after another.
    kAndOr,     // Each of its two or more children runs if its `condition` holds.
    kPipeline,  // Of two or more children.
    kGroup,     // Braces around one list.
    kSubshell,  // Parentheses around one list.
    kIf,        // Lists: pairs of a test and a body, then any `else`.
    kWhile,     // Lists: the test and the body.
    kUntil,
    kFor,       // Or `select`. `words` are the variable, then its values. One list.
    kCount,     // `for ((word))`, and one list.
    kCase,      // The word, and a kCaseItem for each branch.
    kCaseItem,  // The patterns as `words`, and one list.
    kTest,      // `[[ words ]]` or `((word))`.
    kFunction,  // The name as its word, and the body.
  };
  enum class Condition : uint8_t { kAlways, kAfterSuccess, kAfterFailure };

  Type type = Type::kCommand;
  Condition condition = Condition::kAlways;
  bool is_negated = false;
  bool is_background = false;
  bool has_values = false;    // A kFor has an `in`.
  bool is_separable = false;  // A command's words can be cut out of the text; not so in backticks.
  uint8_t depth = 0;          // How many levels of nesting are around it.
  uint32_t begin = 0;
  Chain<Assignment> assignments{};
  Chain<Word> words{};
  Chain<Redirect> redirects{};  // Any compound command may have them too.
  Chain<Node> children{};
  Node* next = nullptr;
};

// The size of the variable's name that starts `text`, else 0.
size_t NameSize(std::string_view text);

// The same, or that of the number, `@` or `*` which stands for arguments.
size_t ParameterSize(std::string_view text);

// The size of the operator that starts `text`, which follows the name in `${name...}`, else 0.
size_t OperatorSize(std::string_view text);

}  // namespace hookgate::shell::syntax

#endif  // HOOKGATE_RULES_SHELL_SYNTAX_TREE_H_
