#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <random>

#include "cli/store/upkeep.h"
#include "tests/unit/checkpoints.h"

namespace hookgate {
namespace {

TEST(StoreFormat, ASummaryKeepsBytesThatAreNotUtf8) {
  const Summary written{.time = "2026-01-02T03:04:05.678Z",
                        .harness = "codex",
                        .command = "rm a\nrm b",
                        .projects = {"/outer", "/outer/caf\xe9"},
                        .files = 3,
                        .left_out = 1};
  const std::string message = MessageOf(written);
  EXPECT_FALSE(Mentions(message, "\n"));
  const Summary read = ReadSummary(7, message).OrAbort();
  EXPECT_EQ(read.id, 7U);
  EXPECT_EQ(read.projects, written.projects);
  EXPECT_EQ(MessageOf(read), message);
}

TEST(StoreFormat, ADamagedSummaryIsNamedByItsId) {
  for (const char* message : {"", "{", "[]", R"({"time": 1})"})
    EXPECT_TRUE(Mentions(MessageOf(ReadSummary(4, message)), "checkpoint 4 is damaged: "));
  EXPECT_EQ(MessageOf(ReadSummary(4, MessageOf(Summary()))),
            "checkpoint 4 is damaged: it names no project");
}

TEST(StoreFormat, NamesThatGitRefusesAreMarkedAndNoneIsTakenForAbout) {
  for (const char* name : {".git", ".GitHub", "GIT~1", "%a", "%about"}) {
    EXPECT_EQ(StoredName(name), std::string("%") + name);
    EXPECT_EQ(RealName(StoredName(name)), name);
  }
  for (const char* name : {"git", "a.git", "50%", "about"}) EXPECT_EQ(StoredName(name), name);
}

TEST(StoreFormat, ARemarkKeepsAnyName) {
  std::string about;
  AppendRemark(about, {" a\n\xff ", Keeping::kLinked, 0100600, 5, Time(std::chrono::seconds(-2)),
                       true, "linked-1"});
  const std::vector<Remark> remarks = ReadRemarks(about).OrAbort();
  ASSERT_EQ(remarks.size(), 1U);
  EXPECT_EQ(remarks[0].name, " a\n\xff ");
  std::string again;
  AppendRemark(again, remarks[0]);
  EXPECT_EQ(again, about);
  EXPECT_NE(MessageOf(ReadRemarks("strange 1 2 3")), "ok");
}

TEST(StoreEviction, TakesLargeBeforeSmallFromTheProjectPastItsShare) {
  constexpr uint64_t kMib = 1 << 20;
  const std::vector<Holding> holdings = {{1, "notes", kMib, 1, {{"photo", kMib, false}}},
                                         {2, "models", kMib, 1, {{"deleted", 90 * kMib, true}}},
                                         {3, "models", kMib, 1, {{"older", 4 * kMib, false}}},
                                         {4, "models", kMib, 1, {{"newer", 4 * kMib, false}}},
                                         {5, "models", kMib, 1, {{"newest", 4 * kMib, false}}}};
  EXPECT_EQ(ChooseEviction(holdings, {.total_mib = 20}).large, Strings{});
  const Eviction some = ChooseEviction(holdings, {.total_mib = 18});
  EXPECT_EQ(some.large, Strings{"older"});
  EXPECT_EQ(some.checkpoints, Ids{});
  const Eviction most = ChooseEviction(holdings, {.total_mib = 6});
  EXPECT_EQ(most.large, (Strings{"older", "newer"}));
  EXPECT_EQ(most.checkpoints, (Ids{3, 4}));
  EXPECT_EQ(ChooseEviction(holdings, {.count = 4}).checkpoints, Ids{3});
}

using TheStore = Checkpoints;

TEST_F(TheStore, IsMadeOnlyToWriteAndForItsOwnerAlone) {
  EXPECT_EQ(StorePath(), home + "/.local/state/hookgate/checkpoints");
  EXPECT_FALSE(Store::Open().OrAbort().has_value());
  EXPECT_FALSE(std::filesystem::exists(StorePath()));
  EXPECT_EQ(MessageOf(Store::Lock()), "ok");
  EXPECT_EQ(IdsInStore(), Ids{});
  EXPECT_EQ(std::filesystem::status(StorePath()).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(TheStore, NeedsAPlace) {
  SetVariable("XDG_STATE_HOME", Put("a file", ""));
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "a file"));
  SetVariable("XDG_STATE_HOME", "relative");
  SetVariable("HOME", "");
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "HOME is not set"));
  EXPECT_FALSE(Store::Open().OrAbort().has_value());
}

TEST_F(TheStore, OfALaterVersionIsRefused) {
  Put(StorePath() + "/hookgate-version", "3\n");
  EXPECT_TRUE(Mentions(MessageOf(Store::Open()), "upgrade hookgate"));
  EXPECT_TRUE(Mentions(MessageOf(Store::Lock()), "upgrade hookgate"));
}

TEST_F(TheStore, OrdersIdsAsNumbersAlsoOnceGitHasPackedThem) {
  Put("a", "text");
  Put(StorePath() + "/notes/last-id", "8");
  EXPECT_EQ(SaveAt("a"), 9U);
  EXPECT_EQ(SaveAt("a"), 10U);
  Shell("cd ~/.local/state/hookgate/checkpoints; git pack-refs --all; rm notes/tally");
  EXPECT_EQ(SaveAt("a"), 11U);
  EXPECT_EQ(MessageOf(Store::Lock().OrAbort().RemoveCheckpoints({10})), "ok");
  EXPECT_EQ(IdsInStore(), (Ids{9, 11}));
}

TEST_F(TheStore, FreesWhatIsRemovedAndNeverUsesItsIdAgain) {
  Put("a", "text");
  SaveAt("a");
  SaveAt("a");
  {
    Store store = Store::Lock().OrAbort();
    for (const uint64_t id : {2U, 1U}) {
      EXPECT_EQ(MessageOf(store.RemoveCheckpoints({id})), "ok");
      EXPECT_EQ(Compact(store).OrAbort(), 0U);
      EXPECT_EQ(store.tally().bytes == 0, id == 1);
    }
  }
  EXPECT_EQ(SaveAt("a"), 3U);
}

TEST_F(TheStore, ATornNoteIsEmptyAndAShorterOneIsWhole) {
  const Store store = Store::Lock().OrAbort();
  store.WriteNote("note", "a long text");
  store.WriteNote("note", "short");
  EXPECT_EQ(store.ReadNote("note"), "short");
  Shell("sed -i s/short/shirt/ ~/.local/state/hookgate/checkpoints/notes/note");
  EXPECT_EQ(store.ReadNote("note"), "");
}

TEST_F(TheStore, IsRidOfWhatAKilledWriterLeft) {
  Put("a", "text");
  SaveAt("a");
  Store::Lock().OrAbort().BeginChange();
  const Strings litter = {Put(StorePath() + "/objects/pack/pack-1.pack", ""),
                          Put(StorePath() + "/tmp_large", "")};
  EXPECT_EQ(SaveAt("a"), 2U);
  for (const std::string& path : litter) EXPECT_FALSE(std::filesystem::exists(path)) << path;
}

TEST_F(TheStore, GitAgreesWithEachPackThatIsWritten) {
  std::mt19937 random(1);
  PackWriter writer;
  std::map<std::string, size_t> sizes;
  for (const size_t size : {0U, 15U, 16U, 2047U, 2048U, 40'000U, 40'001U, 300'000U}) {
    std::string content(size, 'a');
    if (size % 2 == 0) std::ranges::generate(content, [&] { return static_cast<char>(random()); });
    writer.Add(IdOf(ObjectType::kBlob, content), ObjectType::kBlob, content);
    sizes[HexOf(IdOf(ObjectType::kBlob, content))] = size;
  }
  const std::string pack =
      project + "/" + writer.WriteInto(project, /*must_outlast_power_loss=*/false).OrAbort().name;
  const std::string listing = Shell("git verify-pack -v " + pack + ".idx | tr -s ' '");
  const std::vector<PackedObject> objects = ReadPackIndex(pack).OrAbort();
  EXPECT_EQ(objects.size(), sizes.size());
  for (const PackedObject& object : objects)
    EXPECT_TRUE(
        Mentions(listing, absl::StrCat(HexOf(object.id), " blob ", sizes.at(HexOf(object.id)), " ",
                                       object.size, " ", object.offset)));
}

}  // namespace
}  // namespace hookgate
