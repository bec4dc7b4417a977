#include "hook/rules_file.h"

#include <map>
#include <tuple>

#include <unordered_set>
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "hook/last_resort.h"
#include "os/environment.h"
#include "rules/embedded.h"
#include "rules/image/compile.h"
#include "rules/pack_list.h"
#include "rules/packs.h"

namespace hookgate {
namespace {

constexpr std::string_view kEmptyRuleset = R"({"rules":[]})";

constexpr size_t kLargestShortText = 4096;

Stamp StampOf(const FileInfo& info, ImpliedPacks implied) {
  return {info.device, info.inode,    kImageBuildId + static_cast<uint64_t>(implied),
          info.size,   info.modified, info.changed};
}

std::string PathBeside(std::string_view rules_path, std::string_view name) {
  return Concat({rules_path.substr(0, rules_path.rfind('/') + 1), name});
}

// A file that is missing counts too.
[[gnu::noinline]] void AddToStamp(const RulesFile& rules, std::string_view name, Stamp& stamp) {
  Stamp other =
      StampOf(TryInfoOf(PathBeside(rules.path, name)).value_or(FileInfo()), rules.implied);
  other.others = stamp.others;
  stamp.others = Hash({reinterpret_cast<const char*>(&other), sizeof other});
  stamp.changed = std::max(stamp.changed, other.changed);
}

// False if the image is damaged.
bool TryImage(std::string_view bytes, const std::function<void(Image&)>& use) {
  Image image(bytes);
  if (!image.damaged()) use(image);
  return !image.damaged();
}

// False unless the file only names built-in packs.
bool TryPackList(const RulesFile& rules, const FileInfo& info,
                 const std::function<void(Image&)>& use) {
  if (info.type != FileType::kRegular || info.size > kLongestPackList) return false;
  std::optional<std::vector<std::string_view>> packs;
  if (const Result<File> file = OpenIfPresent(rules.path, Links::kFollow); file && *file) {
    // One byte more shows whether it has grown.
    std::string text(info.size + 1, '\0');
    if (ReadSome(*file, text).Or(0) == info.size)
      packs = ReadPackList({text.data(), info.size}, rules.implied);
  }
  if (!packs) return false;
  Image image(*packs);
  use(image);
  return true;
}

// A rules file as it was at one moment.
struct Snapshot {
  File file{};
  Time time = Now();  // From before it was read.
  Stamp stamp{};
  bool is_cacheable = true;  // A pipe is not.
  std::string text{};
};

// All that an image is made from: a snapshot, and the files beside it that are read through this.
class Inputs {
 public:
  Inputs(const RulesFile& rules, const Snapshot& snapshot)
      : stamp(snapshot.stamp), text(snapshot.text), rules_(rules) {}

  Result<std::string> operator()(const std::string& name) {
    auto found = read_.find(name);
    if (found != read_.end()) return found->second;
    AddToStamp(rules_, name, stamp);
    found = read_.emplace(name, BesideOf(rules_)(name)).first;
    const Result<std::string>& content = found->second;
    constexpr std::string_view kNul("\0", 1);
    Append(names, {name, kNul});
    Append(text,
           {kNul, name, content ? Concat({" ", Decimal(content->size()), " ", *content}) : ""});
    return content;
  }

  Stamp stamp;
  std::string text;
  std::string names;

 private:
  const RulesFile& rules_;
  std::map<std::string, Result<std::string>> read_;
};

Result<Snapshot> TakeSnapshot(const RulesFile& rules) {
  Snapshot snapshot;
  Result<File> file = OpenToRead(rules.path);
  const Result<FileInfo> info = file ? InfoOf(*file) : file.error();
  if (!info) return CannotReadFile(info.error());
  snapshot.file = std::move(*file);
  Result<std::string> text = ReadUsersFile(snapshot.file);
  if (!text) return text.error();
  snapshot.text = std::move(*text);
  snapshot.is_cacheable = info->type == FileType::kRegular;
  snapshot.stamp = StampOf(*info, rules.implied);
  return snapshot;
}

// Uses the cached image if it was made from the same text.
bool TryByContent(const RulesFile& rules, const Snapshot& snapshot, Cache& cache,
                  const std::function<void(Image&)>& use, ImageUse& result) {
  const std::optional<CacheEntry> entry = cache.Find(snapshot.stamp);
  if (!entry) return false;
  Inputs inputs(rules, snapshot);
  for (std::string_view rest = entry->others; !rest.empty();)
    std::ignore = inputs(std::string(TakeUntil(rest, '\0')));
  if (entry->text != inputs.text || !TryImage(entry->image, use)) return false;
  result.settled = inputs.stamp.SettledAt();
  if (entry->stamp != inputs.stamp) {
    cache.Store(inputs.stamp, snapshot.time, entry->text, entry->image, inputs.names).IgnoreError();
  } else if (snapshot.time > result.settled) {
    entry->MarkVerified(snapshot.time);
  }
  return true;
}

[[gnu::noinline]] Stamp WithOthers(const RulesFile& rules, std::string_view names, Stamp stamp) {
  while (!names.empty()) AddToStamp(rules, TakeUntil(names, '\0'), stamp);
  return stamp;
}

[[gnu::cold]] Result<ImageUse> UseByContent(const RulesFile& rules, Cache& cache,
                                            const std::function<void(Image&)>& use) {
  StartDeadline();
  const Result<Snapshot> snapshot = TakeSnapshot(rules);
  if (!snapshot) return snapshot.error();
  ImageUse result;
  if (snapshot->is_cacheable) {
    if (TryByContent(rules, *snapshot, cache, use, result)) return result;
    // Of many hooks that start at once, one compiles and the rest wait for it. If they all
    // compiled a large file, none would finish in time.
    constexpr size_t kLargestQuickText = 64 << 10;
    if (cache.Prepare()) {
      TryLock(snapshot->file,
              snapshot->text.size() > kLargestQuickText ? 2 * kDeadline : std::chrono::seconds(4))
          .IgnoreError();
      if (TryByContent(rules, *snapshot, cache, use, result)) return result;
    }
  }
  // Only a file that is long has tables enough to be worth finding again.
  const bool is_long = snapshot->text.size() > kLargestShortText;
  const std::string path = is_long ? AbsolutePath(WorkingDirectory(), rules.path) : "";
  const std::string_view earlier = is_long ? cache.LastImageOf(path, snapshot->stamp) : "";
  std::unordered_set<std::string_view> known;
  for (const StockedTable& table : Image(earlier).Stock()) known.insert(table.regexes);
  const Shortcuts shortcuts{PlaceholdersOfPack,
                            [&known](std::string_view regex) { return known.contains(regex); }};
  Arena arena;
  std::optional<Inputs> inputs;
  const auto load = [&] {
    return LoadRuleset(snapshot->text, rules.implied, arena,
                       std::ref(inputs.emplace(rules, *snapshot)), shortcuts);
  };
  Result<Ruleset> ruleset = load();
  // A source may have been switched between the reading of its lock and of its packs.
  if (!ruleset && inputs->stamp != WithOthers(rules, inputs->names, snapshot->stamp))
    ruleset = load();
  if (!ruleset) return ruleset.error();
  result.settled = inputs->stamp.SettledAt();
  const Result<CompiledImage> image = CompileImage(*ruleset, earlier);
  if (!image) return image.error();
  if (snapshot->is_cacheable) {
    result.cached =
        cache.Store(inputs->stamp, snapshot->time, inputs->text, image->bytes, inputs->names);
    if (is_long && result.cached) cache.NoteLast(path, inputs->stamp);
  }
  if (!TryImage(image->bytes, use))
    return Error{"its new image is unreadable; this is a bug in hookgate"};
  return result;
}

}  // namespace

Result<std::string> ReadRulesText(const RulesFile& file) {
  return file.path.empty() ? std::string(kEmptyRuleset) : ReadUsersFile(file.path);
}

ReadBeside BesideOf(const RulesFile& file) {
  return [path = file.path](const std::string& name) -> Result<std::string> {
    const Result<File> opened = OpenToRead(PathBeside(path, name));
    const Result<FileInfo> info = opened ? InfoOf(*opened) : opened.error();
    if (!info) return CannotReadFile(info.error());
    if (info->type != FileType::kRegular) return Error{"it is not a regular file"};
    return ReadUsersFile(*opened);
  };
}

Result<ImageUse> UseImage(const RulesFile& file, Cache& cache,
                          const std::function<void(Image&)>& use) {
  if (file.path.empty()) {
    Image image(kDefaultPacks);
    use(image);
    return ImageUse();
  }
  const Result<FileInfo> info = file.info ? *file.info : InfoOf(file.path);
  if (!info) {
    RETURN_IF_ERROR(CheckLinks(file.path));
    return CannotReadFile(info.error());
  }
  if (TryPackList(file, *info, use)) return ImageUse();
  Stamp stamp = StampOf(*info, file.implied);
  if (const std::optional<CacheEntry> entry = cache.Find(stamp)) {
    if (!entry->others.empty()) stamp = WithOthers(file, entry->others, stamp);
    if (entry->stamp == stamp && entry->verified > stamp.SettledAt() && TryImage(entry->image, use))
      return ImageUse();
  }
  return UseByContent(file, cache, use);
}

}  // namespace hookgate
