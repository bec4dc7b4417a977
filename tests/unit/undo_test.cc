#include <gtest/gtest.h>

#include "cli/undo/comparison.h"
#include "tests/unit/checkpoints.h"

namespace hookgate {
namespace {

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
    Compare(OpenStore(), differences);
    AddDiffs(OpenStore(), RestoreOptions().is_secret, differences);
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
  EXPECT_TRUE(Mentions(Undo(id, {}).OrAbort().text, "What the checkpoint holds is unchanged."));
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
  Shell("ln -sf new a");
  EXPECT_TRUE(Mentions(MessageOf(Undo(id, {.apply = true}, {.call_mib = 0})), "max_call_mib"));
  EXPECT_EQ(Shell("readlink a"), "new");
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

  static void Forget() { Shell("git reflog expire --expire=now HEAD; git gc -q --prune=now"); }
};

TEST_F(UndoRefs, ABranchComesBackAfterGitHasForgottenItAndLaterCommitsStay) {
  const uint64_t id = SaveProject();
  Shell("git branch -qD topic/one; git commit -q --allow-empty -m Later");
  Forget();
  const Report report = Undo(id, {.apply = true}).OrAbort();
  EXPECT_EQ(ColumnOf(report.data["refs"], "name"), Strings{"refs/heads/topic/one"});
  EXPECT_EQ(Shell("git fsck; git show topic/one:a; git log -1 --format=%s"), "1\nLater");
}

TEST_F(UndoRefs, ANameInUseStaysButTheOldCommitComesBack) {
  const std::string old = Shell("git rev-parse topic/one");
  const uint64_t id = SaveProject();
  Shell("git branch -qD topic/one; git branch topic/one main");
  Forget();
  EXPECT_TRUE(Mentions(Undo(id, {.apply = true}).OrAbort().text, "git branch NAME " + old));
  EXPECT_EQ(Shell("git show topic/one:a " + old + ":a"), "0\n1");
}

TEST_F(UndoRefs, AStashEntryGetsItsOldPlaceBelowNewerOnes) {
  Shell("for n in 1 2 3; do echo $n >a; git stash push -qm $n; done");
  const uint64_t id = SaveProject();
  Shell("git stash drop -q 'stash@{1}'; echo 4 >a; git stash push -qm 4");
  Forget();
  EXPECT_TRUE(Undo(id, {.apply = true}).OrAbort().ok);
  EXPECT_EQ(Shell("git stash list --format=%gs"), "On main: 4\nOn main: 3\nOn main: 2\nOn main: 1");
}

TEST_F(UndoRefs, ABranchThatGitCannotMakeFailsTheReport) {
  const uint64_t id = SaveProject();
  Shell("git branch -qD topic/one; git branch topic");
  const Report report = Undo(id, {.apply = true}).OrAbort();
  EXPECT_FALSE(report.ok);
  EXPECT_EQ(ColumnOf(report.data["refs"], "state"), Strings{"blocked"});
}

TEST_F(UndoRefs, ARepositoryThatIsGoneOrDamagedComesBack) {
  const uint64_t id = SaveProject();
  for (const char* harm : {"rm -rf .git", "rm -rf .git/objects/??", "rm .git/index .git/config"}) {
    Shell(harm);
    EXPECT_TRUE(Undo(id, {.apply = true}).OrAbort().ok) << harm;
    EXPECT_EQ(Shell("git fsck; git status --short; git show topic/one:a"), "1") << harm;
  }
}

}  // namespace
}  // namespace hookgate
