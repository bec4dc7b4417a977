#include "hook/saving.h"

#include "base/text.h"

namespace hookgate {
namespace {

// The line is "saved:ID:clean:risky:FAILURE", and each field but the first may be empty.
constexpr std::string_view kSavedPrefix = "saved:";

}  // namespace

std::string LineOf(const Saved& saved) {
  const std::string failure = saved.failure ? Printable(saved.failure->message) : "";
  return Concat({kSavedPrefix, saved.checkpoint, saved.is_clean ? ":clean" : ":",
                 saved.risks_work ? ":risky:" : "::", ReplaceAll(failure, "\n", "\\n")});
}

Result<Saved> ReadSavedLine(std::string_view line) {
  if (!line.starts_with(kSavedPrefix)) return Error{std::string(line)};
  line.remove_prefix(kSavedPrefix.size());
  Saved saved{std::string(TakeUntil(line, ':'))};
  saved.is_clean = !TakeUntil(line, ':').empty();
  saved.risks_work = !TakeUntil(line, ':').empty();
  if (!line.empty()) saved.failure = Error{std::string(line)};
  return saved;
}

Saved FailureToSave(const SaveRequest& request, Error cause) {
  return {.failure = std::move(cause), .risks_work = !request.units.empty()};
}

}  // namespace hookgate
