#include "cli/edit/preview.h"

#include <algorithm>
#include "base/text.h"

namespace hookgate {
namespace {

// Each keeps its line break.
std::vector<std::string_view> LinesOf(const std::optional<std::string>& file) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = file ? std::string_view(*file) : ""; !rest.empty();
       rest.remove_prefix(lines.back().size())) {
    lines.push_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
  }
  return lines;
}

// In the unified format.
std::string Diff(const Edit& edit) {
  constexpr size_t kContext = 3;
  if (!edit.changes()) return "";
  const std::vector<std::string_view> from = LinesOf(edit.before);
  const std::vector<std::string_view> to = LinesOf(edit.after);
  const auto head = static_cast<size_t>(
      std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin());
  size_t tail = 0;
  while (head + tail < std::min(from.size(), to.size()) &&
         from[from.size() - 1 - tail] == to[to.size() - 1 - tail])
    ++tail;
  const size_t first = head - std::min(head, kContext);
  const size_t hidden = tail - std::min(tail, kContext);
  const auto range = [&](size_t size) {
    return std::to_string(size == 0 ? 0 : first + 1) + "," + std::to_string(size - hidden - first);
  };
  std::string out = Concat({"--- ", edit.before ? edit.path : "/dev/null", "\n+++ ",
                            edit.after ? edit.path : "/dev/null", "\n@@ -", range(from.size()),
                            " +", range(to.size()), " @@\n"});
  const auto add = [&](std::string_view sign, const std::vector<std::string_view>& lines,
                       size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i)
      Append(out,
             {sign, lines[i], lines[i].ends_with('\n') ? "" : "\n\\ No newline at end of file\n"});
  };
  add(" ", from, first, head);
  add("-", from, head, from.size() - tail);
  add("+", to, head, to.size() - tail);
  add(" ", from, from.size() - tail, from.size() - hidden);
  return out;
}

std::string_view StatusOf(const Edit& edit) {
  return !edit.changes() ? "unchanged"
         : !edit.before  ? "created"
         : !edit.after   ? "removed"
                         : "updated";
}

}  // namespace

Data ReportEdit(std::string_view label, const Edit& edit, bool is_applied, Report& report) {
  const std::string diff = Diff(edit);
  report.Line(
      {label, edit.path, edit.changes() && !is_applied ? " would be " : " ", StatusOf(edit)});
  if (!is_applied) report.Verbatim(diff);
  return {{"path", edit.path}, {"status", StatusOf(edit)}, {"diff", diff}};
}

}  // namespace hookgate
