#include "cli/logs/filter.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace hookgate {

namespace {

// Abseil also reads `infinite-future`, and years of any length.
bool IsInCalendar(absl::Time time) {
  constexpr int64_t kYear10000 = 253'402'300'800;
  return time >= absl::UnixEpoch() && time < absl::FromUnixSeconds(kYear10000);
}

}  // namespace

std::optional<absl::Time> ParseTime(std::string_view text) {
  // As seconds, this would be in the year 5138.
  constexpr int64_t kLeastMilliseconds = 100'000'000'000;
  absl::Time time;
  if (int64_t number = 0; absl::SimpleAtoi(text, &number)) {
    time =
        number < kLeastMilliseconds ? absl::FromUnixSeconds(number) : absl::FromUnixMillis(number);
  } else if (!absl::ParseTime(absl::RFC3339_full, text, &time, nullptr)) {
    return {};
  }
  return IsInCalendar(time) ? std::optional(time) : std::nullopt;
}

Result<absl::Time> ParseSince(std::string_view text, absl::Time now) {
  constexpr std::pair<char, int64_t> kSeconds[] = {
      {'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86'400}, {'w', 604'800}};
  for (const auto& [unit, seconds] : kSeconds) {
    if (uint32_t count = 0;
        text.ends_with(unit) && absl::SimpleAtoi(text.substr(0, text.size() - 1), &count))
      return now - absl::Seconds(count * seconds);
  }
  const std::string plain = ReplaceAll(text, " ", "T");
  for (const char* format :
       {absl::RFC3339_full, "%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%dT%H:%M", "%Y-%m-%d"}) {
    if (absl::Time time; absl::ParseTime(format, plain, &time, nullptr) && IsInCalendar(time))
      return time;
  }
  return Error{absl::StrCat("`", text,
                            "` is no span such as 30m, 12h, 7d or 2w, no day such as 2026-01-31, "
                            "and no time such as 2026-01-31T12:00:00Z")};
}

bool Filter::TakesTime(std::string_view time) const { return !since || ParseTime(time) >= since; }

bool Filter::TakesHarness(std::string_view id) const {
  return harnesses.empty() || std::ranges::count(harnesses, id) > 0;
}

bool Filter::TakesProject(std::string_view root) const {
  return project.empty() || PathWithin(project, root);
}

bool Filter::TakesRule(std::string_view id, std::optional<int64_t> index) const {
  return rules.empty() || std::ranges::any_of(rules, [&](const std::string& rule) {
           return id == rule || id.starts_with(rule + ".") ||
                  (index && rule == std::to_string(*index));
         });
}

}  // namespace hookgate
