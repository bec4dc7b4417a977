#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "cli/undo/comparison.h"
#include "cli/undo/format.h"
#include "cli/undo/reader.h"
#include "cli/undo/refs.h"
#include "cli/undo/restore.h"
#include "cli/undo/scan.h"
#include "cli/undo/store.h"
#include "cli/undo/writer.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

TEST(UndoFormat, ASummaryKeepsBytesThatAreNotUtf8) {
  const Summary written{
      .time = "2026-01-02T03:04:05.678Z",
      .harness = "codex",
      .command = "rm a\nrm b",
      .projects = {"/outer", "/outer/caf\xe9"},
      .files = 3,
      .repositories = {{"/outer/\xff/.git", {{"refs/heads/\xfe", "abc", "\"\\"}}}}};
  const std::string message = MessageOf(written);
  EXPECT_FALSE(Mentions(message, "\n"));
  const Summary read = ReadSummary(7, message).OrAbort();
  EXPECT_EQ(read.id, 7U);
  EXPECT_EQ(read.projects, written.projects);
  EXPECT_EQ(read.repositories.at(0).repository, "/outer/\xff/.git");
  EXPECT_EQ(read.repositories.at(0).refs.at(0).name, "refs/heads/\xfe");
  EXPECT_EQ(MessageOf(read), message);
}

TEST(UndoFormat, ADamagedSummaryIsNamedByItsId) {
  for (const char* message : {"", "{", "[]", R"({"time": 1})"})
    EXPECT_TRUE(Mentions(MessageOf(ReadSummary(4, message)), "checkpoint 4 is damaged: "));
  EXPECT_EQ(MessageOf(ReadSummary(4, MessageOf(Summary()))),
            "checkpoint 4 is damaged: it names no project");
}

TEST(UndoFormat, NamesThatGitRefusesAreMarked) {
  EXPECT_EQ(StoredPath("files", "/a/.git/HEAD"), "files/a/%.git/HEAD");
  EXPECT_EQ(StoredPath("tree", "/.GitHub/GIT~1/%a"), "tree/%.GitHub/%GIT~1/%%a");
  EXPECT_EQ(StoredPath("files", "/git/a.git/50%"), "files/git/a.git/50%");
}

TEST(UndoFormat, EveryStoredPathLeadsBack) {
  const Strings parts = {"%", ".git", "git~", "a", "\n", "\xff"};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string path;
    for (int depth = 0; depth < 3; ++depth) {
      path += "/" + parts[random() % parts.size()];
      if (random() % 2 == 0) path += parts[random() % parts.size()];
    }
    EXPECT_EQ(RealPath(StoredPath("staged", path)), path);
  }
}

class Checkpoints : public InHome {
 protected:
  // The project's entries at and below `name`.
  std::vector<DiskEntry> EntriesAt(const std::string& name) {
    std::vector<DiskEntry> entries;
    EXPECT_TRUE(Scanner(tracked, 1000).Add({project + "/" + name}, entries).OrAbort());
    return entries;
  }

  // Sorted, and from the project.
  template <typename Entry>
  Strings NamesOf(const std::vector<Entry>& entries) const {
    Strings names;
    for (const Entry& entry : entries) names.push_back(entry.path.substr(project.size() + 1));
    std::ranges::sort(names);
    return names;
  }

  // The id, or 0 if it is past the limit.
  uint64_t SaveContents(Contents contents, uint64_t most_bytes = 10 << 20) const {
    contents.summary.projects = {project};
    return WriteCheckpoint(Store::Lock().OrAbort(), std::move(contents), most_bytes)
        .OrAbort()
        .value_or(0);
  }

  uint64_t SaveAt(const std::string& name) { return SaveContents({.files = EntriesAt(name)}); }

  static Store OpenStore() { return Store::Open().OrAbort().value(); }

  static Result<Report> Undo(uint64_t id, const RestoreOptions& options,
                             const CheckpointLimits& limits = {}) {
    const Store store = OpenStore();
    for (const Summary& summary : store.Summaries().OrAbort()) {
      if (summary.id == id) return Restore(store, summary, options, limits);
    }
    return Error{"the test has no such checkpoint"};
  }

  TrackedFiles tracked;
};

using Ids = std::vector<uint64_t>;
using UndoStore = Checkpoints;

TEST_F(UndoStore, IsMadeOnlyToWriteAndForItsOwnerAlone) {
  EXPECT_EQ(StorePath(), home + "/.local/state/hookgate/checkpoints");
  EXPECT_FALSE(Store::Open().OrAbort().has_value());
  EXPECT_FALSE(std::filesystem::exists(StorePath()));
  EXPECT_EQ(Store::Lock().OrAbort().NextId(), 1U);
  EXPECT_TRUE(OpenStore().Summaries().OrAbort().empty());
  EXPECT_EQ(std::filesystem::status(StorePath()).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(UndoStore, NeedsAPlace) {
  SetVariable("XDG_STATE_HOME", Put("a file", ""));
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "a file"));
  SetVariable("XDG_STATE_HOME", "relative");
  SetVariable("HOME", "");
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "HOME is not set"));
  EXPECT_FALSE(Store::Open().OrAbort().has_value());
}

TEST_F(UndoStore, OfALaterVersionIsRefused) {
  Put(StorePath() + "/hookgate-version", "2\n");
  EXPECT_TRUE(Mentions(MessageOf(Store::Open()), "upgrade hookgate"));
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "upgrade hookgate"));
}

TEST_F(UndoStore, OrdersIdsAsNumbersAlsoOnceGitHasPackedThem) {
  Put("a", "text");
  Store::Lock().OrAbort().WriteNote("last-id", "8");
  EXPECT_EQ(SaveAt("a"), 9U);
  EXPECT_EQ(SaveAt("a"), 10U);
  Shell("git -C ~/.local/state/hookgate/checkpoints pack-refs --all");
  EXPECT_EQ(SaveAt("a"), 11U);
  EXPECT_EQ(OpenStore().Ids(), (Ids{9, 10, 11}));
  const std::vector<Summary> summaries = OpenStore().Summaries().OrAbort();
  EXPECT_EQ(summaries.front().id, 11U);
  EXPECT_EQ(summaries.back().id, 9U);
}

TEST_F(UndoStore, FreesWhatIsRemovedAndNeverUsesItsIdAgain) {
  Put("a", "text");
  SaveAt("a");
  SaveAt("a");
  const Store store = Store::Lock().OrAbort();
  EXPECT_EQ(store.Size().packs, 2U);
  EXPECT_EQ(MessageOf(store.Remove({2})), "ok");
  EXPECT_EQ(MessageOf(store.Compact()), "ok");
  EXPECT_EQ(store.Size().packs, 1U);
  EXPECT_EQ(MessageOf(store.Remove({1})), "ok");
  EXPECT_EQ(MessageOf(store.Compact()), "ok");
  EXPECT_EQ(store.Size().bytes, 0U);
  EXPECT_EQ(store.NextId(), 3U);
}

TEST_F(UndoStore, TrimsTheOldestAndAlwaysKeepsTheNewest) {
  for (const char* text : {"1", "2", "3", "4"}) {
    Put("a", text);
    SaveAt("a");
  }
  const Store store = Store::Lock().OrAbort();
  EXPECT_EQ(MessageOf(store.Trim({})), "ok");
  EXPECT_EQ(store.Ids(), (Ids{1, 2, 3, 4}));
  EXPECT_EQ(MessageOf(store.Trim({.count = 3})), "ok");
  EXPECT_EQ(store.Ids(), (Ids{2, 3, 4}));
  EXPECT_EQ(MessageOf(store.Trim({.total_files = 1})), "ok");
  EXPECT_EQ(store.Ids(), Ids{4});
}

TEST_F(UndoStore, IsRidOfWhatAKilledWriterLeft) {
  Put("a", "text");
  SaveAt("a");
  const Strings litter = {Put(StorePath() + "/objects/pack/tmp_pack_1", ""),
                          Put(StorePath() + "/refs/checkpoints/2.lock", "")};
  EXPECT_EQ(SaveAt("a"), 2U);
  for (const std::string& path : litter) EXPECT_FALSE(std::filesystem::exists(path)) << path;
}

using UndoScan = Checkpoints;

TEST_F(UndoScan, SeesFilesLinksAndFoldersAndNothingElse) {
  Shell("mkdir d; printf abc >d/file; chmod 640 d/file; ln -s .. d/link; mkfifo d/pipe");
  EXPECT_EQ(NamesOf(EntriesAt("d")), (Strings{"d", "d/file", "d/link"}));
  const DiskEntry file = LookAt(project + "/d/file").value_or(DiskEntry());
  EXPECT_EQ(file.mode, 0100640U);
  EXPECT_EQ(file.size, 3U);
  EXPECT_TRUE(EntriesAt("d/pipe").empty());
  EXPECT_TRUE(EntriesAt("missing").empty());
}

TEST_F(UndoScan, AStampChangesWithTheContentAtTheSameSize) {
  const uint64_t before = LookAt(Put("a", "one")).value_or(DiskEntry()).stamp;
  EXPECT_NE(LookAt(Put("a", "two")).value_or(DiskEntry()).stamp, before);
}

TEST_F(UndoScan, CountsEachEntryOnceAgainstItsLimit) {
  Shell("mkdir d; touch d/a d/b other");
  Scanner scanner(tracked, 3);
  std::vector<DiskEntry> entries;
  for (const char* name : {"/d/a", "/d", "/d"})
    EXPECT_TRUE(scanner.Add({project + name}, entries).OrAbort());
  EXPECT_EQ(NamesOf(entries), (Strings{"d", "d/a", "d/b"}));
  EXPECT_FALSE(scanner.Add({project + "/other"}, entries).OrAbort());
  EXPECT_FALSE(Scanner(tracked, 2).Add({project + "/d"}, entries).OrAbort());
}

TEST_F(UndoScan, FindsAllOfManyFoldersThatThreadsShare) {
  Shell("mkdir d; cd d; mkdir $(seq 100); touch $(seq -f %g/a 100)");
  EXPECT_EQ(EntriesAt("d").size(), 201U);
}

TEST_F(UndoScan, LeavesOutBuildOutputUnlessGitTracksSome) {
  Shell(
      "git init -q; mkdir -p d/build d/node_modules; touch d/build/make.sh d/node_modules/a;"
      "git add d/build");
  EXPECT_EQ(NamesOf(EntriesAt("d")), (Strings{"d", "d/build", "d/build/make.sh"}));
}

TEST_F(UndoScan, NeverEntersTheStore) {
  Put("a", "text");
  SaveAt("a");
  std::vector<DiskEntry> entries;
  EXPECT_TRUE(Scanner(tracked, 1000).Add({home + "/.local/state"}, entries).OrAbort());
  EXPECT_TRUE(Scanner(tracked, 1000).Add({StorePath()}, entries).OrAbort());
  ASSERT_EQ(entries.size(), 1U);
  EXPECT_EQ(entries[0].path, home + "/.local/state");
}

TEST_F(UndoScan, ATreeLacksItsHistoryAndLargeIgnoredFiles) {
  Shell(
      "git init -q; printf '*.log\\nnotes/\\n' >.gitignore; mkdir notes; touch notes/a small.log;"
      "truncate -s 9M large.log large.data");
  const auto tree = [&](bool is_lean) {
    std::vector<DiskEntry> entries;
    EXPECT_TRUE(Scanner(tracked, 1000).AddTree(project, is_lean, entries).OrAbort());
    return NamesOf(entries);
  };
  EXPECT_EQ(tree(false), (Strings{".gitignore", "large.data", "notes", "notes/a", "small.log"}));
  EXPECT_EQ(tree(true), (Strings{".gitignore", "large.data", "small.log"}));
}

using UndoWriter = Checkpoints;

TEST_F(UndoWriter, WhatItWritesIsReadBack) {
  Shell("mkdir -p d/empty; printf 'a\\0b' >'d/\"odd\\'; chmod 600 d/*odd*; ln -s gone d/link");
  const uint64_t id = SaveContents({.files = EntriesAt("d"), .staged = {{project + "/s", "12"}}});
  const Store store = OpenStore();
  EXPECT_EQ(store.Summaries().OrAbort().at(0).files, 2U);
  const SavedItems items = ReadItems(store, id).OrAbort();
  ASSERT_EQ(NamesOf(items.files), (Strings{"d", "d/\"odd\\", "d/empty", "d/link"}));
  EXPECT_EQ(items.files[0].mode, 040755U);
  EXPECT_EQ(items.files[1].mode, 0100600U);
  EXPECT_EQ(items.files[3].mode, 0120000U);
  ASSERT_EQ(NamesOf(items.staged), Strings{"s"});
  const SavedItem* const wanted[] = {&items.files[1], &items.files[3], &items.staged[0]};
  Strings contents(3);
  const auto keep = [&](size_t index, const std::string& bytes) { contents.at(index) = bytes; };
  EXPECT_EQ(MessageOf(ForEachContent(store, wanted, keep)), "ok");
  EXPECT_EQ(contents, (Strings{std::string("a\0b", 3), "gone", "12"}));
  EXPECT_NE(MessageOf(ReadItems(store, id + 1)), "ok");
}

TEST_F(UndoWriter, AFileThatIsInTheTreeTooCountsOnce) {
  Put("a", "text");
  const uint64_t id = SaveContents({.files = EntriesAt("a"), .tree = EntriesAt("a")});
  EXPECT_EQ(OpenStore().Summaries().OrAbort().at(0).files, 1U);
  EXPECT_EQ(NamesOf(ReadItems(OpenStore(), id).OrAbort().files), Strings{"a"});
}

TEST_F(UndoWriter, WritesNothingPastItsLimit) {
  Put("a", "12345");
  const Contents contents{.files = EntriesAt("a"), .staged = {{project + "/a", "123"}}};
  EXPECT_EQ(BytesOf(contents), 8U);
  EXPECT_EQ(SaveContents(contents, 7), 0U);
  EXPECT_EQ(SaveContents(contents, 8), 1U);
}

TEST_F(UndoWriter, ARepeatGetsTheLastIdWhileThatCheckpointIsThere) {
  Put("a", "text");
  const Contents contents{.files = EntriesAt("a"), .may_repeat = true};
  EXPECT_EQ(SaveContents(contents), 1U);
  EXPECT_EQ(SaveContents(contents), 1U);
  EXPECT_EQ(MessageOf(Store::Lock().OrAbort().Remove({1})), "ok");
  EXPECT_EQ(SaveContents(contents), 2U);
}

TEST_F(UndoWriter, ATreeReadsOnlyWhatHasChanged) {
  Shell("mkdir d; printf 0123456789 >d/same; printf 1 >d/changed; printf 1 >d/gone");
  std::vector<DiskEntry> tree = EntriesAt("d");
  SaveContents({.tree = tree});
  std::erase_if(tree, [](const DiskEntry& entry) {
    return entry.path.ends_with("gone") || entry.path.ends_with("changed");
  });
  Put("d/changed", "22");
  tree.push_back(EntriesAt("d/changed").at(0));
  ASSERT_EQ(SaveContents({.tree = tree}, /*most_bytes=*/2), 2U);
  Undo(2, {.to = "../copy", .apply = true}).OrAbort();
  EXPECT_EQ(Shell("cd ../copy/d; grep . *"), "changed:22\nsame:0123456789");
}

TEST_F(UndoWriter, AFileThatHasGoneIsLeftOutButOneThatBecameALinkIsAnError) {
  Shell("mkdir d; touch d/a d/b");
  const Contents contents{.summary = {.projects = {project}}, .files = EntriesAt("d")};
  Shell("rm d/a");
  const uint64_t id = SaveContents(contents);
  EXPECT_EQ(NamesOf(ReadItems(OpenStore(), id).OrAbort().files), (Strings{"d", "d/b"}));
  Shell("ln -s b d/a");
  EXPECT_TRUE(Mentions(MessageOf(WriteCheckpoint(Store::Lock().OrAbort(), contents, 100)),
                       "cannot read " + project + "/d/a"));
}

TEST_F(UndoWriter, APathThatIsNotNormalIsRefusedOnReading) {
  const uint64_t id = SaveContents({.files = {{project + "/../elsewhere", 040755}}});
  EXPECT_TRUE(Mentions(MessageOf(ReadItems(OpenStore(), id)), "checkpoint 1 is damaged"));
}

class UndoComparison : public Checkpoints {
 protected:
  using State = Difference::State;

  // How `d/a` differs after `change`, once `d` was saved.
  Difference After(const std::string& change, const std::string& make = "echo old >d/a") {
    Shell("rm -rf d; mkdir d; " + make);
    const uint64_t id = SaveAt("d");
    items_ = ReadItems(OpenStore(), id).OrAbort();
    Shell(change);
    std::vector<Difference> differences = {{&items_.files.at(1), project + "/d/a"}};
    EXPECT_EQ(MessageOf(Compare(OpenStore(), /*wants_diffs=*/true, differences)), "ok");
    return differences[0];
  }

 private:
  SavedItems items_;
};

TEST_F(UndoComparison, GoesByContentAndModeAndNotByTime) {
  EXPECT_EQ(After("touch -d 2001-01-01 d/a").state, State::kSame);
  EXPECT_EQ(After("rm -r d").state, State::kMissing);
  EXPECT_EQ(After("chmod 600 d/a").state, State::kChanged);
  EXPECT_EQ(After("echo new >d/a").state, State::kChanged);
  EXPECT_EQ(After("ln -sf one d/a", "ln -s one d/a").state, State::kSame);
  EXPECT_EQ(After("ln -sf two d/a", "ln -s one d/a").state, State::kChanged);
}

TEST_F(UndoComparison, ShowsADiffOnlyOfText) {
  EXPECT_TRUE(Mentions(After("echo newer >d/a").diff, "-newer\n+old\n"));
  const Difference binary = After("printf 'a\\0' >d/a");
  EXPECT_EQ(binary.state, State::kChanged);
  EXPECT_EQ(binary.diff, "");
}

TEST_F(UndoComparison, NamesWhatIsInTheWay) {
  EXPECT_EQ(After("rm d/a; mkdir d/a").obstacle, "a folder is in its place");
  EXPECT_EQ(After("rm d/a; mkfifo d/a").obstacle, "a special file is in its place");
  EXPECT_EQ(After("rm -r d; touch d").obstacle, project + "/d is no longer a folder");
  const Difference linked = After("mv d e; ln -s e d");
  EXPECT_EQ(linked.state, State::kBlocked);
  EXPECT_EQ(linked.obstacle, project + "/d is now a symbolic link");
}

using UndoRestore = Checkpoints;

TEST_F(UndoRestore, PlacesBytesModesLinksAndEmptyFoldersButOnlyUnderApply) {
  Shell(
      "mkdir -p d/empty d/.git; echo a >d/.git/HEAD; echo b >d/run; ln -s nowhere d/link;"
      "chmod 751 d/run; chmod 700 d/empty");
  const std::string listing = "find d -printf '%p %M %l\\n' | sort; cat d/.git/HEAD d/run";
  const std::string before = Shell(listing);
  const uint64_t id = SaveAt("d");
  Shell("rm -r d");
  EXPECT_TRUE(Mentions(Undo(id, {}).OrAbort().text, "--apply restores 6 items."));
  EXPECT_FALSE(std::filesystem::exists("d"));
  EXPECT_TRUE(Mentions(Undo(id, {.apply = true}).OrAbort().text, "Restored 6 items."));
  EXPECT_EQ(Shell(listing), before);
  EXPECT_TRUE(Mentions(Undo(id, {}).OrAbort().text, "All is as the checkpoint has it."));
}

TEST_F(UndoRestore, FirstSavesWhatItOverwritesAndDeletesNothing) {
  Shell("mkdir -p d/sub; echo old >d/a");
  const uint64_t id = SaveAt("d");
  Shell("echo new >d/a; echo added >d/b; rmdir d/sub; echo file >d/sub");
  EXPECT_EQ(Undo(id, {.apply = true}).OrAbort().data["overwritten_in"], "2");
  EXPECT_EQ(Shell("test -d d/sub; cat d/a d/b"), "old\nadded");
  Undo(2, {.to = "../copy", .apply = true}).OrAbort();
  EXPECT_EQ(Shell("cd ../copy/d; cat a sub"), "new\nfile");
}

TEST_F(UndoRestore, OverwritesNothingThatItCannotSave) {
  Put("a", "old");
  const uint64_t id = SaveAt("a");
  Put("a", "new");
  EXPECT_TRUE(Mentions(MessageOf(Undo(id, {.apply = true}, {.call_mib = 0})), "max_call_mib"));
  EXPECT_EQ(TextOf("a"), "new");
}

TEST_F(UndoRestore, PlacesNothingThroughALinkAndStillPlacesTheRest) {
  Shell("mkdir -p d/sub ../outside; echo a >d/a; echo b >d/sub/b; echo theirs >../outside/a");
  const uint64_t id = SaveAt("d");
  Shell("rm -r d/a d/sub; ln -s ../../outside/a d/a; ln -s ../../outside d/sub");
  const Report report = Undo(id, {.apply = true}).OrAbort();
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(ColumnOf(report.data["entries"], "state"), (Strings{"changed", "blocked", "blocked"}));
  EXPECT_EQ(Shell("test ! -L d/a; cat d/a ../outside/*"), "a\ntheirs");
}

TEST_F(UndoRestore, WhatCannotBePlacedIsNamedAndLeavesNoDraft) {
  const std::string too_long = project + "/d/" + std::string(300, 'n');
  Put("d/a", "text");
  const uint64_t id = SaveAt("d");
  const Report report = Undo(id, {.to = too_long, .apply = true}).OrAbort();
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(ColumnOf(report.data["entries"], "state"), (Strings{"blocked", "blocked"}));
  EXPECT_TRUE(Mentions(report.text, "too long"));
  EXPECT_EQ(Shell("ls -A d"), "a");
}

TEST_F(UndoRestore, AStagedVersionIsShownAndNotPlaced) {
  const uint64_t id = SaveContents({.staged = {{project + "/a", "staged"}}});
  const Report report = Undo(id, {.apply = true}).OrAbort();
  const std::string object = report.data["staged"].at(0)["object"];
  EXPECT_EQ(Shell("git -C ~/.local/state/hookgate/checkpoints show " + object), "staged");
  EXPECT_FALSE(std::filesystem::exists("a"));
}

TEST_F(UndoRestore, IsNarrowedByWholeNames) {
  Shell("mkdir -p d/a d/ab; touch d/a/1 d/ab/2");
  const uint64_t id = SaveAt("d");
  Shell("rm -r d");
  Undo(id, {.paths = {"d/a"}, .apply = true}).OrAbort();
  EXPECT_EQ(Shell("find d"), "d\nd/a\nd/a/1");
  EXPECT_EQ(MessageOf(Undo(id, {.paths = {"d/c"}})),
            "checkpoint 1 holds nothing at " + project + "/d/c");
}

TEST_F(UndoRestore, ShortensALongListOnlyInItsText) {
  Shell("mkdir d; cd d; touch $(seq 1000 1249)");
  const uint64_t id = SaveAt("d");
  Shell("rm d/*");
  const Report report = Undo(id, {}).OrAbort();
  EXPECT_EQ(report.data["entries"].size(), 250U);
  EXPECT_TRUE(Mentions(report.text, "d/1199\n  ... 250 in all"));
}

class UndoRefs : public Checkpoints {
 protected:
  UndoRefs() {
    Shell(
        "git init -q -b main; echo 0 >a; git add a; git commit -qm Start;"
        "git checkout -qb topic/one; echo 1 >a; git commit -qam One; git checkout -q main");
  }

  std::vector<DoomedRefs> Doom(const Strings& names) const {
    std::vector<DoomedRefs> doomed;
    EXPECT_EQ(MessageOf(AddDoomedRefs(Git::OfUser(project).OrAbort(), names, doomed)), "ok");
    return doomed;
  }

  uint64_t SaveRefs(const Strings& names) const {
    const DoomedRefs doomed = Doom(names).at(0);
    return SaveContents(
        {.summary = {.repositories = {doomed.saved}}, .packs = {PackOf(doomed).OrAbort()}});
  }

  static void Forget() { Shell("git reflog expire --expire=now HEAD; git gc -q --prune=now"); }
};

TEST_F(UndoRefs, ANameStandsForOthersOnlyIfItEndsInASlash) {
  EXPECT_TRUE(Doom({"refs/heads/topic"}).empty());
  const SavedRefs saved = Doom({"refs/heads/topic/", "refs/heads/topic/one"}).at(0).saved;
  EXPECT_EQ(saved.repository, project + "/.git");
  ASSERT_EQ(saved.refs.size(), 1U);
  EXPECT_EQ(saved.refs[0].object, Shell("git rev-parse topic/one"));
  Shell("rm -rf .git");
  EXPECT_TRUE(Doom({"refs/"}).empty());
}

TEST_F(UndoRefs, ABranchComesBackAfterGitHasForgottenIt) {
  const DoomedRefs doomed = Doom({"refs/heads/topic/one"}).at(0);
  const std::string pack = PackOf(doomed).OrAbort();
  EXPECT_EQ(StatesOf(doomed.saved).OrAbort(), std::vector{RefState::kThere});
  Shell("git branch -qD topic/one");
  Forget();
  EXPECT_EQ(StatesOf(doomed.saved).OrAbort(), std::vector{RefState::kGone});
  EXPECT_EQ(MessageOf(RestoreRefs(doomed.saved, pack)), "ok");
  EXPECT_EQ(Shell("git show topic/one:a"), "1");
}

TEST_F(UndoRefs, ANameInUseStaysButTheOldCommitComesBack) {
  const std::string old = Shell("git rev-parse topic/one");
  const uint64_t id = SaveRefs({"refs/heads/topic/one"});
  Shell("git branch -qD topic/one; git branch topic/one main");
  Forget();
  EXPECT_TRUE(Mentions(Undo(id, {.apply = true}).OrAbort().text, "git branch NAME " + old));
  EXPECT_EQ(Shell("git show topic/one:a " + old + ":a"), "0\n1");
}

TEST_F(UndoRefs, AStashEntryGetsItsOldPlaceBelowNewerOnes) {
  Shell("for n in 1 2 3; do echo $n >a; git stash push -qm $n; done");
  const uint64_t id = SaveRefs({"refs/stash"});
  Shell("git stash drop -q 'stash@{1}'; echo 4 >a; git stash push -qm 4");
  Forget();
  EXPECT_TRUE(Undo(id, {.apply = true}).OrAbort().ok);
  EXPECT_EQ(Shell("git stash list --format=%gs"), "On main: 4\nOn main: 3\nOn main: 2\nOn main: 1");
}

TEST_F(UndoRefs, ABranchThatGitCannotMakeFailsTheReport) {
  const uint64_t id = SaveRefs({"refs/heads/topic/one"});
  Shell("git branch -qD topic/one; git branch topic");
  const Report report = Undo(id, {.apply = true}).OrAbort();
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(ColumnOf(report.data["refs"], "state"), Strings{"blocked"});
}

TEST_F(UndoRefs, ARepositoryThatIsGoneFailsTheReport) {
  const uint64_t id = SaveRefs({"refs/heads/"});
  Shell("rm -rf .git");
  const Report report = Undo(id, {.apply = true}).OrAbort();
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(ColumnOf(report.data["refs"], "state"), (Strings{"blocked", "blocked"}));
  EXPECT_TRUE(Mentions(report.text, "/.git is gone"));
}

}  // namespace
}  // namespace hookgate
