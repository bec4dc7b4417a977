#include "cli/undo/file_losses.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>
#include <filesystem>

#include "base/enums.h"
#include "base/expand_paths.h"
#include "base/path.h"
#include "base/text.h"
#include "os/real_disk.h"
#include "rules/shell/programs/targets.h"

namespace hookgate {
namespace {

using shell::Breadth;
using shell::Role;

constexpr size_t kMostSearched = 1'000'000;

// Unlike AbsolutePath, this leaves `..` to the system.
std::string JoinPaths(std::string_view directory, std::string_view path) {
  return path.starts_with('/') ? std::string(path) : absl::StrCat(directory, "/", path);
}

std::string WithUnknownsAs(std::string_view value, std::string_view path) {
  std::string pattern;
  while (!path.empty()) {
    if (path.starts_with(shell::kUnknown)) {
      path.remove_prefix(shell::kUnknown.size());
    } else if (shell::TakeVariable(path).empty()) {
      pattern += path[0];
      path.remove_prefix(1);
      continue;
    }
    if (!pattern.ends_with('*')) pattern += value;
  }
  return pattern;
}

class FileLossFinder {
 public:
  FileLossFinder(const Unit& unit, bool is_promised, const Facts& facts, TrackedFiles& tracked,
                 Losses& losses)
      : command_(unit.command),
        target_(*unit.target),
        role_(command_ == nullptr ? Role::kNone : command_->arguments.program->role),
        is_promised_(is_promised),
        facts_(facts),
        tracked_(tracked),
        losses_(losses) {}

  Status Add() {
    if (!target_.known && facts_.project().places().Of(target_) == Place::kDisposable) return {};
    const std::string path = JoinPaths(target_.directory.path, target_.text);
    if (!target_.known && (PathOf(target_).starts_with("/$") || absl::StrContains(path, "/.."))) {
      losses_.has_tree = true;
      return {};
    }
    const bool overwrites = target_.effect == shell::Effect::kOverwrite;
    const bool overlays = overwrites && IsPlainCopy();
    if (overlays) RETURN_IF_ERROR(AddOverlays());
    if (overlays && target_.breadth != Breadth::kItself) return {};
    for (const auto& [pattern, breadth] : ReadingsOf(path)) {
      const Result<std::vector<std::string>> paths = Expand(pattern, breadth);
      if (!paths) return paths.error();
      for (const std::string& each : *paths)
        AddFound(each, overwrites, !overlays && ReachesTrees());
    }
    return {};
  }

 private:
  bool ReachesTrees() const {
    return target_.is_recursive || role_ == Role::kMove ||
           IsAnyOf(target_.breadth, Breadth::kSome, Breadth::kAll) ||
           (target_.may_be_tree && target_.effect == shell::Effect::kOverwrite);
  }

  // Each pattern that the target may turn out to be.
  std::vector<std::pair<std::string, Breadth>> ReadingsOf(const std::string& path) const {
    const Breadth breadth = target_.breadth;
    std::vector<std::pair<std::string, Breadth>> readings = {{path, breadth}};
    if (!target_.known)
      readings = {{WithUnknownsAs("*", path), Breadth::kSome}, {WithUnknownsAs("", path), breadth}};
    for (size_t i = 0, count = readings.size(); i < count; ++i) {
      const std::string text = readings[i].first;
      // A shell expands the file of a redirect too, and a search may start at a pattern.
      if (IsAnyOf(breadth, Breadth::kItself, Breadth::kAll) && HasWildcard(text))
        readings.emplace_back(text, Breadth::kGlob);
      if (breadth == Breadth::kAll)
        readings.emplace_back(absl::StripSuffix(text, "/"), Breadth::kGlob);
    }
    return readings;
  }

  Result<std::vector<std::string>> Expand(const std::string& path, Breadth breadth) const {
    if (IsAnyOf(breadth, Breadth::kItself, Breadth::kAll)) return std::vector{path};
    // A search for any name would take all of the history with it.
    const bool takes_any =
        absl::StrContains(path, "/**") && BaseName(path).find_first_not_of('*') == kNotFound;
    const auto enters = [&](const std::string& folder) {
      return !(takes_any && BaseName(folder) == ".git") &&
             (is_promised_ || !tracked_.IsSpareOutput(PhysicalPath(folder)));
    };
    const bool matches_dots =
        breadth != Breadth::kGlob || absl::StrContains(facts_.call().command, "dotglob");
    auto paths = ExpandPaths(path, kRealDisk, {kMostSearched, matches_dots, enters});
    if (!paths) return Error{absl::StrCat("`", path, "` reaches more than a million files")};
    if (takes_any || !target_.known)
      std::erase_if(*paths, [](const std::string& each) { return BaseName(each) == ".git"; });
    for (std::string& each : *paths) each += path.ends_with('/') ? "/" : "";
    // Where a search starts at a file, it may find that.
    if (const size_t deep = path.find("/**"); deep != kNotFound) {
      for (const std::string& start : ExpandPaths(path.substr(0, deep), kRealDisk, {kMostSearched})
                                          .value_or(std::vector<std::string>())) {
        if (kRealDisk.Look(start) != Disk::Entry::kFolder) paths->push_back(start);
      }
    }
    return std::move(*paths);
  }

  void AddFound(const std::string& found, bool overwrites, bool takes_trees) {
    const std::string path = PhysicalPath(found);
    AddPath(path, takes_trees, !overwrites);
    // What is written to a link goes where that leads.
    if (overwrites && kRealDisk.Look(path) == Disk::Entry::kLink)
      AddPath(kRealDisk.Resolve(path), false, false);
  }

  void AddPath(const std::string& path, bool takes_trees, bool deletes) {
    const Disk::Entry entry = kRealDisk.Look(path);
    if (entry == Disk::Entry::kMissing ||
        (entry == Disk::Entry::kFolder && !takes_trees &&
         !(deletes && kRealDisk.List(path).empty())) ||
        (!is_promised_ && tracked_.IsDisposable(path, facts_.project().places())))
      return;
    losses_.paths.push_back(
        {path, is_promised_, deletes, deletes && role_ == Role::kMove && !is_promised_});
  }

  // Then it is known which files of a folder it replaces.
  bool IsPlainCopy() const {
    return IsAnyOf(role_, Role::kCopy, Role::kMove, Role::kSync) && command_->directory.known &&
           command_->words.back().breadth == Breadth::kItself &&
           std::ranges::all_of(command_->words,
                               [](const shell::Word& word) {
                                 return word.known &&
                                        IsAnyOf(word.breadth, Breadth::kItself, Breadth::kGlob);
                               }) &&
           std::ranges::none_of(command_->arguments.rest(),
                                [](const shell::Operand& operand) {
                                  return absl::StrContains(operand.word->text, ':');
                                }) &&
           !command_->arguments.HasAny("--parents --relative --files-from");
  }

  Status AddOverlays() {
    const shell::Arguments& arguments = command_->arguments;
    std::span<const shell::Operand> sources = arguments.rest();
    const shell::Word* destination = arguments.Last(shell::kWrites);
    if (destination == nullptr && !sources.empty()) {
      destination = sources.back().word;
      sources = sources.first(sources.size() - 1);
    }
    if (destination == nullptr) return {};
    const std::string_view directory = command_->directory.path;
    const auto folders = Expand(JoinPaths(directory, destination->text), destination->breadth);
    if (!folders) return folders.error();
    for (const shell::Operand& source : sources) {
      const auto paths = Expand(JoinPaths(directory, source.word->text), source.word->breadth);
      if (!paths) return paths.error();
      for (const std::string& folder : *folders) {
        for (const std::string& path : *paths) AddCopy(path, folder);
      }
    }
    return {};
  }

  void AddCopy(const std::string& source, const std::string& folder) {
    const std::string_view name =
        BaseName(std::string_view(source).substr(0, source.find_last_not_of('/') + 1));
    const bool is_content =
        IsOneOf(name, ". ..") ||
        (role_ == Role::kSync ? source.ends_with('/')
                              : command_->arguments.HasAny("--no-target-directory"));
    AddOverlay(source, is_content ? folder : absl::StrCat(folder, "/", name));
  }

  // A source that is not there yet may hold anything.
  void AddOverlay(const std::string& source, const std::string& copy) {
    const Disk::Entry entry = kRealDisk.Look(source);
    if (kRealDisk.Look(copy) == Disk::Entry::kMissing) return;
    AddFound(copy, /*overwrites=*/true, /*takes_trees=*/entry == Disk::Entry::kMissing);
    if (entry != Disk::Entry::kFolder) return;
    for (const Disk::Name& name : kRealDisk.List(source))
      AddOverlay(absl::StrCat(source, "/", name.text), absl::StrCat(copy, "/", name.text));
  }

  const shell::Command* command_;
  const shell::Target& target_;
  Role role_;
  bool is_promised_;
  const Facts& facts_;
  TrackedFiles& tracked_;
  Losses& losses_;
};

}  // namespace

Status AddFileLosses(const Unit& unit, bool is_promised, const Facts& facts, TrackedFiles& tracked,
                     Losses& losses) {
  return FileLossFinder(unit, is_promised, facts, tracked, losses).Add();
}

std::string PhysicalPath(const std::string& path) {
  const std::string_view name = BaseName(path);
  const bool is_followed = name.empty() || IsOneOf(name, ". ..");
  std::error_code error;
  const std::string real = std::filesystem::canonical(is_followed ? path : ParentPath(path), error);
  return error ? AbsolutePath("/", path) : AbsolutePath(real, is_followed ? "" : name);
}

}  // namespace hookgate
