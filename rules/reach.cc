#include "rules/reach.h"

#include <algorithm>

#include "base/expand_paths.h"
#include "base/path.h"
#include "base/text.h"
#include "rules/searched.h"
#include "rules/shell/programs/targets.h"
#include "rules/shell/programs/viewers.h"

namespace hookgate {
namespace {

constexpr size_t kMostReached = 20'000;

// With one of these in its configuration, git runs a program to show a change or a status.
constexpr std::string_view kRunningKeys =
    "fsmonitor external textconv command pager program showsignature worktree clean process "
    "[pager] [include] [includeif";

class ReachFinder {
 public:
  explicit ReachFinder(ParsedCall& parsed) : parsed_(parsed), disk_(parsed.disk()) {}

  Result<std::vector<Unit>> Find() && {
    const shell::Command* last = nullptr;
    for (const Unit& unit : parsed_.Units()) {
      command_ = unit.command;
      if (command_ != nullptr && command_->standing == shell::Standing::kInFile) continue;
      directory_ = parsed_.DirectoryOf(unit).path;
      root_ = parsed_.ProjectOf(directory_);
      if (command_ == nullptr) RETURN_IF_ERROR(CheckTool(unit));
      if (command_ != nullptr && std::exchange(last, command_) != command_)
        RETURN_IF_ERROR(AddCommand());
      const shell::Target* target = unit.target;
      if (target != nullptr && target->kind != Kind::kFetch && target->breadth != shell::Breadth::kSome)
        RETURN_IF_ERROR(
            AddWord({target->text, true, target->breadth}, *target, /*is_judged=*/true, nullptr));
    }
    return std::move(units_);
  }

 private:
  Status CheckTool(const Unit& unit) const {
    if (parsed_.call().kind == Kind::kRead &&
        (unit.target == nullptr ||
         disk_.Look(disk_.Resolve(PathOf(*unit.target))) == Disk::Entry::kFolder))
      return Error{"a file tool's search is left to the harness"};
    return CheckRoot();
  }

  // Where the harness does not say where it was started, any folder would pass for a project.
  Status CheckRoot() const {
    if (root_.empty() || parsed_.is_root_trusted() || Holds(root_, "/.git") ||
        Holds(root_, "/.hookgate"))
      return {};
    return Error{Concat({root_, " is not known to be a project"})};
  }

  bool Holds(std::string_view folder, std::string_view name) const {
    return disk_.Look(Concat({folder, name})) != Disk::Entry::kMissing;
  }

  // As the system would find it, but spelled from the project's root while it is below that.
  std::string RealPath(const std::string& path) const {
    std::string normal = AbsolutePath("/", path);
    bool is_plain = !root_.empty() && !Contains(path, "/..") && PathWithin(root_, normal);
    for (std::string_view part = normal; is_plain && part.size() > root_.size();
         part = ParentPath(part))
      is_plain = disk_.Look(part) != Disk::Entry::kLink;
    if (is_plain) return normal;
    std::string real = AbsolutePath("/", disk_.Resolve(path));
    const std::optional<std::string_view> rest =
        root_.empty() ? std::nullopt : PathWithin(disk_.Resolve(root_), real);
    return rest ? Concat({root_, *rest}) : real;
  }

  void Add(std::string_view path, const shell::Target& like) {
    shell::Target& target = *parsed_.arena().New<shell::Target>() = like;
    target.text = parsed_.arena().Keep(path);
    target.breadth = shell::Breadth::kItself;
    units_.push_back({command_, &target});
  }

  Status AddPath(const std::string& path, const shell::Target& like, bool is_judged,
                 const shell::Viewing* search) {
    const std::string normal = AbsolutePath("/", path);
    const std::string real = RealPath(path);
    if (!is_judged) Add(normal, like);
    if (real != normal) Add(real, like);
    const Disk::Entry entry =
        search != nullptr || like.kind == Kind::kWrite ? disk_.Look(real) : Disk::Entry::kFile;
    if (entry == Disk::Entry::kLink && real != root_)
      return Error{Concat({real, " is a symbolic link to nothing"})};
    if (search == nullptr || entry == Disk::Entry::kFile) return {};
    if (parsed_.ProjectOf(real).empty())
      return Error{Concat({"it searches ", real, ", outside the project"})};
    std::vector<std::string> files;
    RETURN_IF_ERROR(AddSearchedFiles(*command_, *search, real, root_, disk_, room_, files));
    for (const std::string& file : files) Add(file, {.directory = like.directory});
    return {};
  }

  Status AddWord(const shell::Word& word, const shell::Target& like, bool is_judged,
                 const shell::Viewing* search) {
    const std::string path = word.text.starts_with('/')
                                 ? std::string(word.text)
                                 : Concat({like.directory.path, "/", word.text});
    // A pattern that matches nothing stands for itself.
    RETURN_IF_ERROR(AddPath(path, like, is_judged, search));
    if (word.breadth != shell::Breadth::kGlob) return {};
    for (std::string_view rest = word.text; !rest.empty();) {
      const std::string_view name = TakeUntil(rest, '/');
      if (Contains(name, "[") ||
          (name.starts_with('.') && HasWildcard(name) && FitsPattern(name, "..")))
        return Error{Concat({"shells differ on the pattern `", word.text, "`"})};
    }
    for (const bool is_deep : {false, true}) {
      if (is_deep && !Contains(path, "**")) break;
      Expansion expansion{room_};
      if (is_deep) expansion.enters = [](const std::string& /*folder*/) { return true; };
      const auto paths = ExpandPaths(path, disk_, expansion);
      if (!paths) return Error{Concat({"`", word.text, "` reaches more than 20,000 files"})};
      room_ -= std::min(room_, paths->size());
      for (const std::string& each : *paths) {
        if (Contains(each, "/-")) return Error{Concat({each, " could be taken for an option"})};
        RETURN_IF_ERROR(AddPath(each, like, /*is_judged=*/false, search));
      }
    }
    return {};
  }

  // A clone can bring a bare repository with it, and an archive any, with a configuration that runs
  // code.
  Status CheckRepository() const {
    std::string_view folder = directory_;
    for (; folder.size() > root_.size() && folder != "/"; folder = ParentPath(folder)) {
      if (Holds(folder, "/HEAD") || Holds(folder, "/.git"))
        return Error{Concat({folder, " is a repository of its own"})};
    }
    const std::optional<std::string> config = disk_.Read(Concat({folder, "/.git/config"}), 1 << 20);
    if (!config && !Holds(folder, "/.git") &&
        (Holds(folder, "/HEAD") || disk_.FindAbove(folder, ".git")))
      return Error{"the repository is not the project's own"};
    const std::string text =
        ReplaceAll(ReplaceAll(Lowered(config.value_or("")), "=", " "), "]", "] ");
    for (const std::string_view word : SplitAtSpaces(text)) {
      if (IsOneOf(word, kRunningKeys))
        return Error{
            Concat({"the repository's configuration has `", word, "`, which may run a program"})};
    }
    return {};
  }

  // `REV:PATH` names a file from the repository's root.
  Status AddGitFile(const shell::Word& word, const shell::Target& like) {
    const size_t colon = word.text.find(':');
    if (colon == 0) return Error{Concat({"`", word.text, "` may name any file"})};
    const std::string_view path = word.text.substr(colon + 1);
    if (colon != kNotFound)
      Add(AbsolutePath(path.starts_with("./") || path.starts_with("../") ? directory_ : root_,
                       path),
          like);
    // git expands a pattern that the shell has not.
    return HasWildcard(word.text) && word.breadth == shell::Breadth::kItself &&
                   word.text.starts_with('.')
               ? AddWord({word.text, true, shell::Breadth::kGlob}, like, false, nullptr)
               : Status();
  }

  Status AddCommand() {
    const shell::Command& command = *command_;
    const shell::Target like{.directory = command.directory, .may_be_tree = true};
    RETURN_IF_ERROR(CheckRoot());
    if (command.program == "git") RETURN_IF_ERROR(CheckRepository());
    if (command.program == "git" && command.arguments.HasAny("-C") &&
        std::any_of(command.words.begin(), command.words.end(), [](const shell::Word& word) {
          return Contains(word.text, "../") || word.text.ends_with("..");
        }))
      return Error{"git is sent to a folder by way of `..`"};
    if (!root_.empty() && RealPath(std::string(directory_)) != directory_)
      return Error{Concat({"a symbolic link leads to ", directory_})};
    if (command.arguments.program->role == shell::Role::kChangeDirectory)
      RETURN_IF_ERROR(CheckEntered(command));
    const Result<shell::Viewing> viewing = ReadViewing(command);
    const bool is_search = viewing && viewing->is_recursive;
    for (const shell::Word& word : command.words) {
      const bool is_filter = word.text.starts_with("--") && Contains(word.text, "=");
      if (word.breadth == shell::Breadth::kGlob && !is_filter)
        RETURN_IF_ERROR(AddWord(word, like, /*is_judged=*/true, nullptr));
    }
    if (!viewing) return AddLinkedOperands(like);
    for (const shell::Word& word : viewing->files) {
      if (command.program == "git") RETURN_IF_ERROR(AddGitFile(word, like));
      const bool is_judged =
          std::any_of(command.targets.begin(), command.targets.end(),
                      [&](const shell::Target& target) { return target.text == word.text; });
      if (!is_judged || is_search)
        RETURN_IF_ERROR(AddWord(word, like, is_judged, is_search ? &*viewing : nullptr));
    }
    // git takes an operand for a commit if it can, and then searches the whole folder.
    const bool searches_here =
        is_search && command.program != "diff" &&
        (viewing->files.empty() || (command.program == "git" &&
                                    !Holds(directory_, Concat({"/", viewing->files.back().text}))));
    return searches_here ? AddPath(std::string(directory_), like, /*is_judged=*/true, &*viewing)
                         : Status();
  }

  Status CheckEntered(const shell::Command& command) const {
    if (command.program == "cd" && command.words.size() == 2 &&
        !command.words[1].text.starts_with('-') &&
        disk_.Look(AbsolutePath(directory_, command.words[1].text) + "/.") ==
            Disk::Entry::kFolder &&
        disk_.Look(command.words[1].text.starts_with('/')
                       ? std::string(command.words[1].text)
                       : Concat({directory_, "/", command.words[1].text})) == Disk::Entry::kFolder)
      return {};
    return Error{"it is not sure where `cd` leads"};
  }

  // Any operand of another program may be a file.
  Status AddLinkedOperands(const shell::Target& like) {
    for (const shell::Operand& operand : command_->arguments.rest()) {
      const std::string_view text = operand.word->text;
      if (!text.starts_with('/') && !text.empty())
        RETURN_IF_ERROR(
            AddPath(Concat({directory_, "/", text}), like, /*is_judged=*/true, nullptr));
    }
    return {};
  }

  ParsedCall& parsed_;
  const Disk& disk_;
  const shell::Command* command_ = nullptr;
  std::string_view directory_;
  std::string_view root_;  // Empty outside the project.
  size_t room_ = kMostReached;
  std::vector<Unit> units_;
};

}  // namespace

Result<std::vector<Unit>> FindReachedUnits(ParsedCall& parsed) {
  return ReachFinder(parsed).Find();
}

}  // namespace hookgate
