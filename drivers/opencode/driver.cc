#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include "base/json_writer.h"
#include "base/text.h"
#include "drivers/driver_parts.h"

namespace hookgate {
namespace {

constexpr std::string_view kPlugin =
#include "drivers/opencode/plugin.js.inc"

    ;
constexpr std::string_view kCommandStart = "\nconst COMMAND = ";

constexpr std::string_view kFailureStart = "  if (hook.error || ";

std::string Entry(const HookCommand& command) {
  std::string words;
  for (const auto& [text, is_in_project] : command.argv) {
    absl::StrAppend(&words, words.empty() ? "" : ", ", is_in_project ? R"({"project": )" : "",
                    JsonString(text), is_in_project ? "}" : "");
  }
  std::string text(kPlugin);
  for (size_t at = text.find("warnings"); at != kNotFound && !command.carries_warnings;
       at = text.find("warnings")) {
    const size_t start = text.rfind('\n', at);
    text.erase(start, text.find('\n', at) - start);
  }
  if (command.advises_install) {
    text.insert(
        text.find(kFailureStart),
        absl::StrCat(
            R"(  if (hook.error && "code" in hook.error && hook.error.code === "ENOENT") throw new Error(")",
            kWhatToInstall, "\");\n"));
  }
  return text.insert(text.find(kCommandStart) + kCommandStart.size() + 1, words);
}

std::optional<HookCommand> ReadPlugin(std::string_view text) {
  if (!absl::StrContains(text, kPlugin.substr(0, kPlugin.find(',')))) return {};
  HookCommand command{.advises_install = absl::StrContains(text, kWhatToInstall),
                      .carries_warnings = absl::StrContains(text, "const warnings")};
  const size_t start = text.find(kCommandStart);
  std::string_view rest = start == kNotFound ? "" : text.substr(start + kCommandStart.size());
  const std::string_view line = TakeUntil(rest, '\n');
  Arena arena;
  const Result<const Json*> words =
      ParseStrictJson(Pad(line.substr(0, line.rfind(';')), arena), arena);
  if (!words) return command;
  for (const Json& word : **words) {
    command.argv.push_back(
        {std::string(word.is_object() ? word.TextOf("project", arena) : word.Text(arena)),
         word.is_object()});
  }
  return command;
}

std::vector<Obstacle> FindObstacles(const Inspection& at) {
  return FindSetVariable(
      at.machine, at.is_user ? "OPENCODE_PURE" : "OPENCODE_PURE OPENCODE_DISABLE_PROJECT_CONFIG");
}

std::string FindPlugin(const Inspection& at) {
  Arena arena;
  for (const char* name : {"/opencode.json", "/opencode.jsonc"}) {
    for (const Json& folder : ContainerAt(at.read_json(at.user_folder + name), "plugin")) {
      std::string file =
          absl::StrCat(absl::StripPrefix(folder.Text(arena), "file://"), "/hookgate.js");
      if (ReadPlugin(at.read(file))) return file;
    }
  }
  return "";
}

}  // namespace

const Driver kOpenCodeDriver = {
    .shape = kOpenCode,
    .detection = {.programs = "opencode",
                  .project_signs = ".opencode opencode.json opencode.jsonc",
                  .agent_variable = "OPENCODE"},
    .files = {.user_folders = "$OPENCODE_CONFIG_DIR $XDG_CONFIG_HOME/opencode ~/.config/opencode",
              .user_file = "plugins/hookgate.js",
              .project_files = ".opencode/plugins/hookgate.js",
              .searches_without_git = true},
    .entries = {.layout = EntryForm::Layout::kPlugin, .write = Entry, .read_plugin = ReadPlugin},
    .doctor = {.find_obstacles = FindObstacles,
               .find_plugin = FindPlugin,
               .other_tools = "question skill task todowrite websearch"},
    .managed = {.folder = "/etc/opencode",
                .folder_on_macos = "/Library/Application Support/opencode",
                .file = "plugins/hookgate.js",
                .pin_file = "opencode.json",
                .pin = R"({"plugin":["./plugins/hookgate.js"]})",
                .gap = "--pure, OPENCODE_PURE and OPENCODE_TEST_MANAGED_CONFIG_DIR"},
    .syncing = {.files = "opencode.json", .plugin_folder = "plugin"},
    .sessions = kOpenCodeSessions,
    .headless = &kOpenCodeHeadless,
};

}  // namespace hookgate
