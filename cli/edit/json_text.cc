#include "cli/edit/json_text.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"

namespace hookgate {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

std::string WithoutComments(std::string text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
      continue;
    }
    size_t end = at;
    if (text.compare(at, 2, "//") == 0) end = std::min(text.find_first_of("\r\n", at), text.size());
    if (text.compare(at, 2, "/*") == 0 && text.find("*/", at + 2) != kNotFound)
      end = text.find("*/", at + 2) + 2;
    for (size_t i = at; i < end; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
  }
  return text;
}

const Json* Before(const Json& container, const Json* child) {
  const Json* before = nullptr;
  for (const Json* at = container.first; at != child; at = at->next) before = at;
  return before;
}

}  // namespace

const Json& ParseOwnJson(std::string_view text, Arena& arena) {
  return *ParseStrictJson(Pad(text, arena), arena).OrAbort();
}

Result<JsonText> JsonText::Parse(std::string text) {
  JsonText json;
  json.arena_ = std::make_shared<Arena>();
  const PaddedText plain = Pad(WithoutComments(text), *json.arena_);
  json.plain_ = plain.text;
  json.text_ = std::move(text);
  if (Trim(SkipByteOrderMarks(json.text_)).empty()) return json;
  const Result<const Json*> root = ParseStrictJson(plain, *json.arena_);
  if (!root) return root.error();
  json.root_ = *root;
  return json;
}

size_t JsonText::Begin(const Json& node) const {
  return static_cast<size_t>(node.token.data() - plain_.data()) - (node.is_string() ? 1 : 0);
}

size_t JsonText::End(const Json& node) const {
  if (!node.is_object() && !node.is_array())
    return Begin(node) + node.token.size() + (node.is_string() ? 2 : 0);
  const Json* last = Before(node, nullptr);
  return plain_.find_first_not_of(kSpace, last == nullptr ? Begin(node) + 1 : End(*last)) + 1;
}

// Of its key, if it has one.
size_t JsonText::BeginOfChild(const Json& container, const Json& child) const {
  const Json* before = Before(container, &child);
  return plain_.find_first_not_of(
      kSpace, (before == nullptr ? Begin(container) : plain_.find(',', End(*before))) + 1);
}

JsonText::Style JsonText::StyleAt(size_t position, bool breaks_lines) const {
  if (!breaks_lines) return {};
  const auto indentation = [&](size_t at) {
    const size_t line = text_.rfind('\n', at) + 1;
    return text_.substr(line, text_.find_first_not_of(" \t", line) - line);
  };
  std::string step =
      root_ == nullptr || root_->first == nullptr ? "" : indentation(Begin(*root_->first));
  return {(absl::StrContains(text_, "\r\n") ? "\r\n" : "\n") +
              (root_ == nullptr ? "" : indentation(position)),
          step.empty() ? "  " : step};
}

std::string JsonText::FormatChildren(const Json& container, const Style& style) {
  std::string out;
  for (const Json& child : container) {
    if (&child != container.first)
      absl::StrAppend(&out, ",", style.line_break.empty() ? " " : style.line_break);
    absl::StrAppend(&out, container.is_object() ? JsonString(child.key) + ": " : "",
                    Format(child, style));
  }
  return out;
}

std::string JsonText::Format(const Json& node, const Style& style) {
  if (node.is_string()) return absl::StrCat("\"", node.token, "\"");
  if (!node.is_object() && !node.is_array()) return std::string(node.token);
  const std::string_view close = node.is_object() ? "}" : "]";
  if (node.is_array() && (node.first == nullptr || node.first->is_string()))
    return absl::StrCat("[", FormatChildren(node, {}), close);
  if (style.line_break.empty())
    return absl::StrCat(node.token, " ", FormatChildren(node, style), " ", close);
  const Style inner{style.line_break + style.step, style.step};
  return absl::StrCat(node.token, inner.line_break, FormatChildren(node, inner), style.line_break,
                      close);
}

std::string JsonText::Insert(const Json& container, std::string_view more) const {
  const Json& children = ParseOwnJson(more, *arena_);
  std::string out = text_;
  const size_t opening = Begin(container);
  const Json* last = Before(container, nullptr);
  if (last == nullptr) {
    const bool breaks_lines = &container == root_ || absl::StrContains(Trim(text_), "\n");
    return out.insert(opening + 1, FormatChildren(children, StyleAt(opening, breaks_lines)));
  }
  const size_t last_begin = BeginOfChild(container, *last);
  if (plain_.find('\n', opening) > last_begin)
    return out.insert(End(*last), ", " + FormatChildren(children, {}));
  // A comment after the last child stays with it, unless it leads up to the closing bracket.
  const Style style = StyleAt(last_begin, true);
  const bool closes_on_its_line = plain_.find('\n', End(*last)) >= End(container);
  out.insert(
      closes_on_its_line ? End(*last) : text_.find_last_not_of(kSpace, End(container) - 2) + 1,
      style.line_break + FormatChildren(children, style));
  return out.insert(End(*last), ",");
}

std::string JsonText::InsertRoot(std::string_view value) const {
  return text_ + Format(ParseOwnJson(value, *arena_), StyleAt(0, true));
}

std::string JsonText::Replace(const Json& node, std::string_view value) const {
  const size_t begin = Begin(node);
  const Style style = StyleAt(begin, plain_.find('\n', begin) < End(node));
  return std::string(text_).replace(begin, End(node) - begin,
                                    Format(ParseOwnJson(value, *arena_), style));
}

std::string JsonText::Remove(const Json& container, const Json& child) const {
  const size_t end = End(child);
  size_t begin = BeginOfChild(container, child);
  // The white space before it goes too, unless that ends a comment which would swallow the rest.
  const size_t previous = text_.find_last_not_of(kSpace, begin - 1);
  const bool line_goes_on = text_.find_first_not_of(" \t\r,", end) != text_.find('\n', end);
  if (text_[previous] == plain_[previous] || !line_goes_on) begin = previous + 1;
  std::string out = text_;
  if (child.next != nullptr) out.erase(plain_.find(',', end), 1);
  out.erase(begin, end - begin);
  const Json* before = Before(container, &child);
  if (child.next == nullptr && before != nullptr) out.erase(plain_.find(',', End(*before)), 1);
  return out;
}

std::string JsonText::RemoveRoot() const {
  return std::string(text_).erase(Begin(*root_), End(*root_) - Begin(*root_));
}

bool JsonText::IsMadeFor(const Json& container, const Json& child) const {
  const size_t begin = Begin(container);
  const size_t size = End(container) - begin;
  return container.first == &child && child.next == nullptr &&
         kSpace.find(text_[begin + 1]) != kNotFound &&
         text_.compare(begin, size, plain_, begin, size) == 0;
}

}  // namespace hookgate
