#include <gtest/gtest.h>

#include "cli/config/config.h"
#include "cli/config/environment.h"
#include "cli/config/keys.h"
#include "cli/config/layer.h"
#include "tests/unit/home.h"

namespace hookgate {
namespace {

TEST(ConfigKeys, AreFoundByTheirWholeName) {
  ASSERT_NE(FindKey(TopKeys(), "models"), nullptr);
  EXPECT_EQ(FindKey(TopKeys(), "models")->type, ConfigKey::Type::kTexts);
  EXPECT_EQ(FindKey(TopKeys(), "mod"), nullptr);
}

TEST(ConfigKeys, AVariantNamesItsHarness) {
  EXPECT_EQ(DriverNamed("codex:fast").OrAbort(), DriverNamed("codex").OrAbort());
  EXPECT_NE(DriverNamed("goose").OrAbort(), DriverNamed("codex").OrAbort());
  for (const char* id : {"", "Codex", "codex:", ":fast"})
    EXPECT_TRUE(Mentions(MessageOf(DriverNamed(id)), "the valid ids are: claude-code"));
}

TEST(ConfigKeys, LabelsHaveLimits) {
  EXPECT_TRUE(IsJson(ParseLabels({"a=1", "b.c=x=é", "a=2"}).OrAbort(), R"({"a":"2","b.c":"x=é"})"));
  EXPECT_EQ(MessageOf(CheckLabel(std::string(64, 'k'), std::string(256, 'v'))), "ok");
  for (const std::string& key : Strings{"", "-a", "a b", std::string(65, 'k')})
    EXPECT_TRUE(Mentions(MessageOf(CheckLabel(key, "v")), "1 to 64 letters"));
  for (const std::string& item : Strings{"a", "a=", "a=\n", "a=" + std::string(257, 'v')})
    EXPECT_TRUE(Mentions(MessageOf(ParseLabels({item})), "needs a value"));
}

TEST(ConfigKeys, TheSchemaHasEachKeyWhereItMayStand) {
  const Data top = ConfigSchema()["properties"];
  EXPECT_EQ(top.size(), TopKeys().size() + 1);
  EXPECT_TRUE(top.contains("extends"));
  EXPECT_TRUE(IsJson(top["run_mode"]["enum"], R"(["fallback", "parallel"])"));
  const Data& harness = top["harness"]["additionalProperties"]["properties"];
  const Data& variant = harness["variant"]["additionalProperties"]["properties"];
  EXPECT_FALSE(harness.contains("env_file"));
  EXPECT_TRUE(variant.contains("env_file"));
  EXPECT_FALSE(variant.contains("variant"));
}

class ConfigFiles : public InHome {
 protected:
  Config Loaded(std::string_view text) const {
    Put("hookgate.toml", text);
    return LoadConfig({}, "").OrAbort();
  }

  Result<VariableChanges> VariablesOfVariant(const std::string& keys) const {
    const Config config = Loaded("[harness.codex.variant.v]\n" + keys);
    return ConfiguredVariables(config, config.SectionOf("codex:v").OrAbort(), project);
  }

  void PutPrivate(const std::string& name, std::string_view text) const {
    std::filesystem::permissions(Put(name, text), std::filesystem::perms::owner_all);
  }
};

TEST_F(ConfigFiles, AnErrorNamesTheFileTheLineAndWhatIsWanted) {
  for (const auto& [text, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"model = ", ""},
           {"modle = 'a'", "unknown key `modle`; the keys here are: all, harnesses"},
           {"stream = 'yes'", "`stream` must be true or false"},
           {"timeout = -1", "`timeout` must be a whole number"},
           {"timeout = 1.5", "`timeout` must be a whole number"},
           {"timeout = 1000000001", "`timeout` must be a whole number"},
           {"model = 1", "`model` must be a string"},
           {"run_mode = 'both'", "`run_mode` must be one of: fallback, parallel"},
           {"models = ['a', 1]", "`models` must be a list of strings"},
           {"harnesses = ['nobody']", "unknown harness `nobody`"},
           {"env = {A = 1}", "`env` must be a table of strings"},
           {"env = {'A=B' = ''}", "`A=B` cannot be the name of a variable"},
           {"history_labels = {a = ''}", "the label `a` needs a value"},
           {"hooks = {}", "`hooks` must be a list of tables"},
           {"hooks = [1]", "this must be a table"},
           {"hooks = [{command = ' '}]", "a hook needs a `command`"},
           {"hooks = [{command = 'a', plugin_name = '../b'}]", "`plugin_name` must be a plain"},
           {"hooks = [{command = 'a', harnesses = ['codex:v']}]", "a hook is for a harness"},
           {"harness = 1", "`harness` must be a table"},
           {"[harness.nobody]", "unknown harness `nobody`"},
           {"[harness.codex.variant.'a b']", "a variant's name is"},
           {"harness.codex.env_file = 'a'", "unknown key `env_file`"},
           {"harness.goose.allowed_tools = []", "goose has no setting that `allowed_tools`"},
           {"extends = 1", "`extends` must be a path"},
           {"all = true\nharnesses = []", "`all` cannot be used with `harnesses`"}}) {
    const std::string path = Put("a.toml", std::string("# A comment\n") + text);
    EXPECT_TRUE(Mentions(MessageOf(ReadConfigFile(path)), path + ":2: " + cause));
  }
}

TEST_F(ConfigFiles, RawSettingsKeepEveryTypeOfValue) {
  const Config config = Loaded(
      "[harness.claude-code.settings]\n"
      "a = [1, 1.5, true, {b = 'c'}, 2026-01-02, 03:04:05, 2026-01-02T03:04:05Z]");
  EXPECT_TRUE(
      IsJson(config.SectionOf("claude-code").OrAbort()["settings"]["a"],
             R"([1, 1.5, true, {"b": "c"}, "2026-01-02", "03:04:05", "2026-01-02T03:04:05Z"])"));
}

TEST_F(ConfigFiles, AFileComesAfterThoseThatItExtends) {
  const std::string base = Put("../base.toml", "model = 'base'\nsystem = 'base'");
  const std::string team = Put("team/a.toml", "extends = '~/base.toml'\nmodel = 'team'");
  const Config config = Loaded("extends = 'team/a.toml'");
  EXPECT_EQ(config.files, (Strings{base, team, project + "/hookgate.toml"}));
  EXPECT_TRUE(IsJson(config.values, R"({"model": "team", "system": "base"})"));
}

TEST_F(ConfigFiles, ALoopAndAMissingParentAreErrors) {
  const std::string first = Put("a.toml", "extends = 'sub/b.toml'");
  EXPECT_TRUE(Mentions(MessageOf(ReadConfigFile(first)), first + " extends "));
  Put("sub/b.toml", "extends = '../a.toml'");
  EXPECT_TRUE(Mentions(MessageOf(ReadConfigFile(first)), first + " extends itself"));
}

TEST_F(ConfigFiles, TheProjectOverridesTheUserAndTheEnvironmentBoth) {
  const std::string users =
      Put("../.config/hookgate/config.toml",
          "model = 'u'\nsystem = 'u'\nreasoning = 'u'\nmodels = ['u']\n"
          "env = {A = 'u', B = 'u'}\nharness.codex = {bin = 'u', model = 'u'}");
  SetVariable("ONEHARNESS_MODEL", "e");
  const Config config =
      Loaded("model = 'p'\nsystem = 'p'\nmodels = ['p']\nenv.B = 'p'\nharness.codex.model = 'p'");
  EXPECT_TRUE(IsJson(config.values, R"({"model": "e", "system": "p", "reasoning": "u",
      "models": ["p"], "env": {"A": "u", "B": "p"},
      "harness": {"codex": {"bin": "u", "model": "p"}}})"));
  const Data described = config.Describe();
  EXPECT_EQ(described["model"]["source"], "environment");
  EXPECT_EQ(described["env"]["A"]["source"], users);
  EXPECT_EQ(described["harness"]["codex"]["model"]["source"], project + "/hookgate.toml");
  EXPECT_TRUE(IsJson(described["stream"], R"({"value": false, "source": "default"})"));
  EXPECT_TRUE(IsJson(described["timeout"], R"({"value": null, "source": null})"));
}

TEST_F(ConfigFiles, AHookIsDescribedWithTheKeysThatItLacks) {
  EXPECT_TRUE(IsJson(Loaded("hooks = [{command = 'a'}]").Describe()["hooks"]["value"], R"([
      {"command": "a", "matcher": null, "timeout": null, "plugin_name": null, "harnesses": null}])"));
}

TEST_F(ConfigFiles, AllAndHarnessesAreOneChoice) {
  Put("../.config/oneharness/config.toml", "all = true");
  EXPECT_TRUE(IsJson(Loaded("").values, R"({"all": true})"));
  EXPECT_TRUE(IsJson(Loaded("harnesses = ['codex']").values, R"({"harnesses": ["codex"]})"));
}

TEST_F(ConfigFiles, ANamedFileStandsAloneAndNoConfigReadsNone) {
  Put("hookgate.toml", "broken");
  EXPECT_EQ(LoadConfig({.file = Put("b.toml", "")}, "").OrAbort().files,
            Strings{project + "/b.toml"});
  EXPECT_EQ(LoadConfig({.is_ignored = true}, "").OrAbort().files, Strings());
  SetVariable("ONEHARNESS_NO_CONFIG", "TRUE");
  EXPECT_EQ(LoadConfig({}, "").OrAbort().files, Strings());
}

TEST_F(ConfigFiles, TheNearestIsFoundAndTwoInOneFolderAreRefused) {
  const std::string outer = Put(".oneharness.toml", "");
  Put("a/b/file", "");
  EXPECT_EQ(FindProjectConfig(project + "/a/b/").OrAbort(), outer);
  Put("a/hookgate.toml", "");
  EXPECT_EQ(FindProjectConfig("a/b").OrAbort(), "a/hookgate.toml");
  Shell("ln -s hookgate.toml a/oneharness.toml");
  EXPECT_EQ(MessageOf(FindProjectConfig("a/b")), "ok");
  Put("a/.hookgate.toml", "");
  EXPECT_TRUE(Mentions(MessageOf(FindProjectConfig("a/b")), "keep one"));
  EXPECT_TRUE(Mentions(MessageOf(FindProjectConfig("a/b/file")), "names no directory"));
}

TEST_F(ConfigFiles, VariablesAreReadByTheTypeOfTheirKey) {
  SetVariable("ONEHARNESS_STREAM", "True");
  SetVariable("ONEHARNESS_BYPASS", "0");
  SetVariable("ONEHARNESS_TIMEOUT", "30");
  SetVariable("ONEHARNESS_HARNESSES", "codex, goose,");
  SetVariable("ONEHARNESS_HISTORY_LABELS", "a=1,b=2");
  SetVariable("ONEHARNESS_MODEL", "");
  SetVariable("ONEHARNESS_ALLOWED_TOOLS", "Bash");
  EXPECT_TRUE(IsJson(ReadConfigVariables().OrAbort().values,
                     R"({"stream": true, "bypass": false, "timeout": 30,
      "harnesses": ["codex", "goose"], "history_labels": {"a": "1", "b": "2"}})"));
  SetVariable("ONEHARNESS_ALL", "1");
  EXPECT_TRUE(Mentions(MessageOf(ReadConfigVariables()), "cannot be used with"));
  SetVariable("ONEHARNESS_TIMEOUT", "soon");
  EXPECT_TRUE(Mentions(MessageOf(LoadConfig({}, "")), "ONEHARNESS_TIMEOUT: `timeout` must be"));
}

TEST_F(ConfigFiles, AVariantReplacesItsHarnesssKeys) {
  const Config config = Loaded(
      "[harness.codex]\nmodel = 'a'\nbin = 'b'\nenv.A = '1'\n"
      "[harness.codex.variant.v]\nmodel = 'c'\nenv.A = '2'");
  EXPECT_TRUE(IsJson(config.SectionOf("codex").OrAbort(),
                     R"({"model": "a", "bin": "b", "env": {"A": "1"}})"));
  EXPECT_TRUE(
      IsJson(config.SectionOf("codex:v").OrAbort(),
             R"({"model": "c", "bin": "b", "env": {"A": "1"}, "variant_env": {"A": "2"}})"));
  EXPECT_TRUE(IsJson(config.SectionOf("goose").OrAbort(), "{}"));
  EXPECT_TRUE(Mentions(MessageOf(config.SectionOf("goose:v")), "[harness.goose.variant.v]"));
}

TEST_F(ConfigFiles, EachSourceOfVariablesOverridesThoseBeforeIt) {
  PutPrivate("vars", "# A comment\n\nC=\"$file\"\r\nD=file\n");
  SetVariable("OTHER", "from");
  const Config config = Loaded(R"(
      env = {A = "top", B = "top"}
      [harness.codex]
      env = {B = "harness", C = "harness"}
      [harness.codex.variant.v]
      env_file = "vars"
      env = {D = "variant", E = "variant", F = "variant"}
      env_from = {E = "OTHER"}
      unset_env = ["F", "G"])");
  const VariableChanges changes =
      ConfiguredVariables(config, config.SectionOf("codex:v").OrAbort(), project).OrAbort();
  EXPECT_EQ(changes.AppliedTo({{"A", "own"}, {"G", "own"}, {"H", "own"}}),
            (Variables{{"A", "top"},
                       {"B", "harness"},
                       {"C", "\"$file\""},
                       {"D", "variant"},
                       {"E", "from"},
                       {"H", "own"}}));
}

TEST_F(ConfigFiles, AFileOfVariablesIsPrivateAndNeverQuotedInAnError) {
  EXPECT_TRUE(Mentions(MessageOf(VariablesOfVariant("env_file = '~/vars'")), home + "/vars"));
  PutPrivate("../vars", "A=1\nexport KEY=secret\n");
  EXPECT_EQ(MessageOf(VariablesOfVariant("env_file = '~/vars'")),
            home + "/vars:2: expected NAME=VALUE");
  Shell("chmod 640 ../vars");
  EXPECT_TRUE(Mentions(MessageOf(VariablesOfVariant("env_file = '~/vars'")), "chmod 600"));
  EXPECT_EQ(MessageOf(VariablesOfVariant("env_from.A = 'MISSING'")),
            "`env_from` takes A from MISSING, which is not set");
}

}  // namespace
}  // namespace hookgate
