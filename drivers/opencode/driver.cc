#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "base/digest.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "drivers/driver_parts.h"

namespace hookgate {
namespace {

constexpr std::string_view kPlugin =
#include "drivers/opencode/plugin.js.inc"

    ;
constexpr std::string_view kCommandStart = "\nconst COMMAND = ";
constexpr std::string_view kFailureStart = "\n  if (hook.error || ";

// The SHA-256 of each other plugin.js that has been released. Add to it when that file changes, or
// `doctor` takes what users have for edited.
constexpr std::string_view kReleasedPlugins[] = {
    "d6f7769d4ff129515c7ffd08bfc99105eb7b5b6503f861ebbd55736ba88cda1d",
    "f3095653b4fbb6952e7601f0039df1644b78d719ec7d9e1fc01337983a89aee9"};

std::string CommandLine(const HookCommand& command) {
  std::string words;
  for (const auto& [text, is_in_project] : command.argv) {
    absl::StrAppend(&words, words.empty() ? "" : ", ", is_in_project ? R"({"project": )" : "",
                    JsonString(text), is_in_project ? "}" : "");
  }
  return absl::StrCat(kCommandStart, "[", words, "];");
}

std::string AdviceAndFailureStart() {
  return absl::StrCat(
      "\n",
      R"(  if (hook.error && "code" in hook.error && hook.error.code === "ENOENT") throw new Error(")",
      kWhatToInstall, "\");", kFailureStart);
}

std::string Entry(const HookCommand& command) {
  const std::string text = ReplaceAll(kPlugin, CommandLine({}), CommandLine(command));
  return command.advises_install ? ReplaceAll(text, kFailureStart, AdviceAndFailureStart()) : text;
}

// Undoes Entry, and what git may do to line breaks, and compares what is left.
bool IsEdited(std::string_view text, const HookCommand& command) {
  std::string blank = ReplaceAll(text, "\r", "");
  blank = ReplaceAll(blank, CommandLine(command), CommandLine({}));
  blank = ReplaceAll(blank, AdviceAndFailureStart(), kFailureStart);
  return blank != kPlugin && std::ranges::count(kReleasedPlugins, Sha256(blank)) == 0;
}

HookCommand CommandIn(std::string_view text) {
  const size_t start = text.find(kCommandStart);
  std::string_view rest = start == kNotFound ? "" : text.substr(start + kCommandStart.size());
  const std::string_view line = TakeUntil(rest, '\n');
  Arena arena;
  const Result<const Json*> words =
      ParseStrictJson(Pad(line.substr(0, line.rfind(';')), arena), arena);
  if (!words) return {};
  HookCommand command;
  for (const Json& word : **words) {
    command.argv.push_back(
        {std::string(word.is_object() ? word.TextOf("project", arena) : word.Text(arena)),
         word.is_object()});
  }
  return command;
}

// Ours is known by the start of its first line, which says who wrote it.
std::optional<Plugin> ReadPlugin(std::string_view text) {
  if (!absl::StrContains(text, kPlugin.substr(0, kPlugin.find(',')))) return {};
  const HookCommand command = CommandIn(text);
  return Plugin{command, IsEdited(text, command)};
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
