#include "cli/store/format.h"

#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <charconv>
#include "base/text.h"
#include "cli/core/libraries.h"
#include "cli/core/report.h"

namespace hookgate {
namespace {

// JSON holds no bytes that are not UTF-8, so paths and names have C's escapes.
std::string Unescaped(const Data& text) {
  std::string bytes;
  absl::CUnescape(text.get<std::string>(), &bytes);
  return bytes;
}

struct KeepingWords {
  std::string_view name;
  std::string_view reason{};
};

// In the order of Keeping.
constexpr KeepingWords kKeepingWords[] = {
    {"undecided"},
    {"git"},
    {"copied"},
    {"linked"},
    {"shared"},
    {"disposable", "it is build output, dependencies or a cache"},
    {"no-room", "it did not fit within `checkpoints.max_call_mib` and the room on the disk"},
    {"too-many", "it has more files than `checkpoints.max_call_files` allows"},
    {"unreadable", "it cannot be read"},
    {"dropped", "the store no longer holds it as it was"}};

template <typename Number>
bool TakeField(std::string_view& record, Number& number, int base = 10) {
  const std::string_view field = TakeUntil(record, ' ');
  return std::from_chars(field.data(), field.data() + field.size(), number, base).ec == std::errc();
}

}  // namespace

std::string HexOf(const ObjectId& id) {
  return absl::BytesToHexString({reinterpret_cast<const char*>(id.data()), id.size()});
}

std::optional<ObjectId> ParseObjectId(std::string_view hex) {
  ObjectId id{};
  if (hex.size() != 2 * id.size() ||
      std::ranges::any_of(hex, [](char c) { return HexValue(c) < 0; }))
    return {};
  std::ranges::copy(absl::HexStringToBytes(hex), id.begin());
  return id;
}

std::string_view NameOf(Keeping keeping) {
  return kKeepingWords[static_cast<size_t>(keeping)].name;
}

std::string_view ReasonFor(Keeping keeping) {
  return kKeepingWords[static_cast<size_t>(keeping)].reason;
}

std::string LargeName(Keeping keeping, const ObjectId& key) {
  return absl::StrCat(NameOf(keeping), "-", HexOf(key));
}

void AppendRemark(std::string& about, const Remark& remark) {
  absl::StrAppendFormat(&about, "%s %o %d %d %d %s %s%c", NameOf(remark.keeping), remark.mode,
                        remark.size, remark.modified.time_since_epoch().count(),
                        remark.is_unsteady ? 1 : 0, remark.large, remark.name, '\0');
}

Result<std::vector<Remark>> ReadRemarks(std::string_view about) {
  std::vector<Remark> remarks;
  for (std::string_view record : absl::StrSplit(about, '\0', absl::SkipEmpty())) {
    Remark& remark = remarks.emplace_back();
    const auto* words =
        std::ranges::find(kKeepingWords, TakeUntil(record, ' '), &KeepingWords::name);
    int64_t modified = 0;
    if (words == std::end(kKeepingWords) || !TakeField(record, remark.mode, 8) ||
        !TakeField(record, remark.size) || !TakeField(record, modified))
      return Error{"a folder's `%about` cannot be read"};
    remark.keeping = static_cast<Keeping>(words - kKeepingWords);
    remark.modified = Time(std::chrono::nanoseconds(modified));
    remark.is_unsteady = TakeUntil(record, ' ') == "1";
    remark.large = TakeUntil(record, ' ');
    remark.name = record;
  }
  return remarks;
}

uint32_t ModeOf(const FileInfo& info) {
  if (info.type == FileType::kRegular) return kFileMode | info.permissions;
  if (info.type == FileType::kFolder) return kFolderMode | info.permissions;
  return info.type == FileType::kLink ? kLinkMode | info.permissions : 0;
}

std::string MessageOf(const Summary& summary) {
  Data data = {{"time", summary.time},         {"harness", summary.harness},
               {"command", summary.command},   {"files", summary.files},
               {"left_out", summary.left_out}, {"projects", Data::array()}};
  for (const std::string& project : summary.projects)
    data["projects"].push_back(absl::CEscape(project));
  if (!summary.session.empty()) data["session"] = summary.session;
  if (!summary.is_of_call) data["is_of_call"] = false;
  return Dump(data);
}

Result<Summary> ReadSummary(uint64_t id, std::string_view message) {
  Result<Summary> read = CatchLibraryErrors([&]() -> Result<Summary> {
    const Data data = Data::parse(message);
    Summary summary{id,
                    data.at("time"),
                    data.at("harness"),
                    data.at("command"),
                    {},
                    data.at("files"),
                    data.value("left_out", uint64_t{0})};
    summary.session = data.value("session", "");
    summary.is_of_call = data.value("is_of_call", true);
    for (const Data& project : data.at("projects")) summary.projects.push_back(Unescaped(project));
    if (summary.projects.empty()) return Error{"it names no project"};
    for (const Data& repository : data.value("repositories", Data::array())) {
      SavedRefs& saved =
          summary.repositories.emplace_back(SavedRefs{Unescaped(repository.at("path"))});
      for (const Data& ref : repository.at("refs"))
        saved.refs.push_back(
            {Unescaped(ref.at("name")), ref.at("object"), Unescaped(ref.at("message"))});
    }
    return summary;
  });
  return read ? read
              : Error{absl::StrCat("checkpoint ", id, " is damaged: ", read.error().message)};
}

std::string StoredName(std::string_view name) {
  const bool is_marked = name.starts_with('%') || absl::StartsWithIgnoreCase(name, ".git") ||
                         absl::StartsWithIgnoreCase(name, "git~");
  return absl::StrCat(is_marked ? "%" : "", name);
}

std::string_view RealName(std::string_view stored) {
  return stored.substr(stored.starts_with('%') ? 1 : 0);
}

}  // namespace hookgate
