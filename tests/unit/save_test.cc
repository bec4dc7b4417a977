#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "cli/store/reader.h"
#include "tests/unit/checkpoints.h"

namespace hookgate {
namespace {

class Saving : public Checkpoints {
 protected:
  static SavedItems ItemsOf(uint64_t id) { return ReadItems(OpenStore(), id).OrAbort(); }

  Strings FilesOf(uint64_t id) const {
    std::vector<SavedItem> files = ItemsOf(id).files;
    std::erase_if(files, [](const SavedItem& item) { return IsFolderMode(item.mode); });
    return NamesOf(files);
  }
};

TEST_F(Saving, KeepsFilesLinksAndFoldersAndNothingElse) {
  Shell(
      "mkdir -p d/empty; printf 'a\\0b' >'d/\"odd\\'; chmod 600 d/*odd*; ln -s gone d/link; mkfifo "
      "d/pipe");
  const SavedItems items = ItemsOf(SaveAt("d"));
  ASSERT_EQ(NamesOf(items.files), (Strings{"d", "d/\"odd\\", "d/empty", "d/link"}));
  EXPECT_EQ(items.files[0].mode, 040755U);
  EXPECT_EQ(items.files[1].mode, 0100600U);
  EXPECT_EQ(items.files[3].mode, 0120000U);
  const auto is_right = [](std::string_view bytes) {
    return bytes == std::string_view("a\0b", 3) ? Status() : Error{"wrong"};
  };
  EXPECT_EQ(MessageOf(WithContent(OpenStore(), items.files[1], is_right)), "ok");
  EXPECT_NE(MessageOf(ReadItems(OpenStore(), 2)), "ok");
}

TEST_F(Saving, SeesAChangeAtTheSameSizeAndTimeAndRepeatsWithoutOne) {
  Shell("echo one >a; touch -d 2001-01-01 a");
  EXPECT_EQ(SaveProject(), 1U);
  EXPECT_EQ(SaveProject(), 1U);
  Shell("echo two >a; touch -d 2001-01-01 a");
  EXPECT_EQ(SaveProject(), 2U);
  EXPECT_EQ(MessageOf(Store::Lock().OrAbort().RemoveCheckpoints({2})), "ok");
  EXPECT_EQ(SaveProject(), 3U);
}

TEST_F(Saving, ALaterScanFindsWhatAFirstOneWould) {
  Shell("mkdir $(seq 40); for n in $(seq 20); do touch $(seq -f %g/$n 40); done");
  SaveProject();
  for (const char* change : {"rm 1/1; echo >2/2", "rm -r 3; touch 3", "rm 3; mkdir 3",
                             "mv 4 5/moved", "mv 6 x; ln -s x 6", "chmod 700 7 8/8", "rm 9/*"}) {
    Shell(change);
    const uint64_t later = SaveProject();
    Shell("rm ~/.local/state/hookgate/checkpoints/notes/*.tree");
    const std::string trees =
        Shell("git -C ~/.local/state/hookgate/checkpoints rev-parse refs/checkpoints/" +
              std::to_string(later) + "^{tree} refs/checkpoints/" + std::to_string(SaveProject()) +
              "^{tree} | uniq");
    EXPECT_FALSE(Mentions(trees, "\n")) << change;
  }
}

TEST_F(Saving, SmallFilesGetRoomFirstAndTheRestCatchUp) {
  Shell("for n in 1 2 3; do head -c 60${n}K /dev/urandom >large$n; done; echo >small; sleep 0.05");
  const uint64_t first = SaveProject({.call_mib = 1});
  EXPECT_EQ(FilesOf(first), (Strings{"large1", "small"}));
  EXPECT_EQ(NamesOf(ItemsOf(first).left_out), (Strings{"large2", "large3"}));
  EXPECT_EQ(NamesOf(ItemsOf(SaveProject({.call_mib = 1})).left_out), Strings{"large3"});
}

TEST_F(Saving, TakesAFileAsItIsWhenItIsRead) {
  Shell("touch gone grown linked");
  const SavedItems items =
      ItemsOf(SaveProject({}, "rm gone; echo more >grown; ln -sf grown linked"));
  ASSERT_EQ(items.files.size(), 2U);
  EXPECT_EQ(items.files[1].size, 5U);
  EXPECT_EQ(NamesOf(items.left_out), Strings{"linked"});
}

TEST_F(Saving, ADatabaseThatNeverHoldsStillIsMarkedWithItsLog) {
  Shell("head -c 4M /dev/zero >a.db; touch a.db-wal calm");
  std::atomic<bool> is_done = false;
  std::thread writer([&] {
    for (std::ofstream log(project + "/a.db-wal", std::ios::app),
         db(project + "/a.db", std::ios::app);
         !is_done;) {
      log << 'x' << std::flush;
      db << 'x' << std::flush;
    }
  });
  // On a busy machine the writer may not get to run.
  std::vector<SavedItem> files;
  for (int tries = 0; tries < 50 && (files.empty() || !files[1].is_unsteady); ++tries)
    files = ItemsOf(SaveProject()).files;
  is_done = true;
  writer.join();
  EXPECT_TRUE(files[1].is_unsteady && files[2].is_unsteady);
  EXPECT_FALSE(files[3].is_unsteady);
  EXPECT_FALSE(ItemsOf(SaveProject()).files[1].is_unsteady);
}

TEST_F(Saving, NeverEntersTheStore) {
  Put("a", "text");
  SetVariable("XDG_STATE_HOME", project + "/state");
  SaveProject();
  EXPECT_EQ(FilesOf(SaveProject()), Strings{"a"});
}

TEST_F(Saving, LinksGitsLargePacksAndLeavesOutItsLocks) {
  Shell(
      "git init -q; head -c 2M /dev/urandom >a; git add a; git commit -qm A; git gc -q; touch "
      ".git/index.lock");
  const Strings names = FilesOf(SaveProject());
  EXPECT_EQ(std::ranges::count(names, ".git/index.lock"), 0);
  EXPECT_EQ(Shell("stat -c %h a .git/objects/pack/*.pack"), "1\n2");
}

}  // namespace
}  // namespace hookgate
