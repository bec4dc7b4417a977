#include "rules/shell/languages/functions.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace hookgate::shell {
namespace {

constexpr Function kEffects[] = {
    {"rmtree remove_tree rm_rf rm_r remove_dir remove_entry remove_entry_secure removeSync rimraf "
     "rimrafSync send2trash",
     Purpose::kDeleteTree},
    {"emptyDir emptyDirSync", Purpose::kDeleteContent, Language::kJavaScript},
    {"remove", Purpose::kDeleteTree, Language::kJavaScript, "fs-extra fs fse Deno"},
    {"rm rmSync rmdir rmdirSync unlink unlinkSync rm_f removedirs", Purpose::kDelete},
    {"remove", Purpose::kDelete, Language::kPython, "os"},
    {"delete", Purpose::kDelete, Language::kRuby, "File Dir"},

    {"system popen execSync getoutput getstatusoutput", Purpose::kRun},
    {"exec", Purpose::kRun, Language::kJavaScript, "child_process cp childProcess"},
    {"exec spawn capture2 capture2e capture3 popen3", Purpose::kRun, Language::kRuby},
    {"exec", Purpose::kRun, Language::kPerl},
    {"spawn spawnSync execFile execFileSync", Purpose::kSpawn, Language::kJavaScript},
    {"run call check_call check_output Popen", Purpose::kSpawn, Language::kPython, "subprocess sp"},
};

// Nearly every name in a script is none of those, which this tells without a search.
constexpr size_t SlotOfName(std::string_view name) {
  return (name.size() * 97 + static_cast<uint8_t>(name[0]) * 31U +
          static_cast<uint8_t>(name.back()) * 7U + static_cast<uint8_t>(name[1])) %
         512;
}

constexpr std::array<bool, 512> kEffectSlots = [] {
  std::array<bool, 512> slots{};
  for (const Function& function : kEffects) {
    for (std::string_view names = function.names; !names.empty();) {
      const std::string_view name = names.substr(0, names.find(' '));
      names.remove_prefix(std::min(name.size() + 1, names.size()));
      slots[SlotOfName(name)] = true;
    }
  }
  return slots;
}();

constexpr Function kPaths[] = {
    {"str String fspath abspath realpath normpath absolute normalize as_posix to_s require",
     Purpose::kSame},
    {"Path PurePath PosixPath Pathname joinpath catfile catdir", Purpose::kJoin},
    {"new", Purpose::kJoin, Language::kRuby, "Pathname"},
    {"resolve", Purpose::kJoin},
    {"join", Purpose::kJoin, Language::kNone, "path File  posix"},
    {"expanduser expand_path glob", Purpose::kExpandUser},
    {"dirname parent", Purpose::kParent},
    {"home homedir", Purpose::kHome, Language::kNone, "os Path Dir "},
    {"getcwd cwd pwd getwd __dirname", Purpose::kDirectory},
    {"mkdtemp mkdtempSync TemporaryDirectory mktmpdir tempdir", Purpose::kTemporary},
    {"gettempdir tmpdir", Purpose::kTemporaryFolder, Language::kNone, "tempfile os Dir "},
    {"getenv", Purpose::kVariable},
    {"get fetch", Purpose::kVariable, Language::kNone, "environ ENV"},
    {"chdir", Purpose::kChangeDirectory},
};

}  // namespace

Purpose PurposeOf(std::string_view owner, std::string_view name, Language language,
                  std::string_view code) {
  constexpr size_t kImports = 4096;
  for (const auto table :
       {std::span<const Function>(kEffects), std::span<const Function>(kPaths)}) {
    for (const Function& function : table) {
      if (!IsAnyOf(function.language, Language::kNone, language) || !IsOneOf(name, function.names))
        continue;
      std::string_view owners = function.owners;
      if (owners.empty() || IsOneOf(owner.starts_with("node:") ? owner.substr(5) : owner, owners) ||
          (owner.empty() && Contains(code.substr(0, kImports), TakeUntil(owners, ' '))))
        return function.purpose;
    }
  }
  return Purpose::kNone;
}

bool MayHaveEffect(std::string_view name) {
  return name.size() > 1 && kEffectSlots[SlotOfName(name)] &&
         std::any_of(std::begin(kEffects), std::end(kEffects),
                     [&](const Function& function) { return IsOneOf(name, function.names); });
}

}  // namespace hookgate::shell
