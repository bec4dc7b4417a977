#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/codex/offline.h"
#include "harness_shapes/driver_parts.h"
#include "harness_shapes/headless.h"

namespace hookgate {
namespace {

std::string Entry(const HookCommand& command) {
  return Concat({R"({"type":"command","command":)", ShellLineJson(command, kGitRoot),
                 R"(,"timeout":30,"onFailure":"block"})"});
}

std::string TrustStep(const Machine& machine, bool is_user) {
  return Concat(
      {"Codex skips a hook until you trust it, and again whenever its entry changes. Start `codex`",
       is_user ? "" : " in " + machine.project + ", accept its prompt to trust the folder",
       ", then type /hooks and trust the gate hook."});
}

// The values of a config.toml that stand on one line, by their dotted keys. Quotes are dropped.
Variables ReadConfig(std::string_view toml) {
  Variables values;
  std::string table;
  while (!toml.empty()) {
    std::string parts[2];  // The key, and the value.
    std::string* part = parts;
    char quote = 0;
    const std::string_view line = Trim(TakeUntil(toml, '\n'));
    for (const char c : line) {
      if (quote == 0 && c == '#') break;
      if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : '\0';
      } else if (quote == 0 && c == '=') {
        part = parts + 1;
      } else if (quote != 0 || std::string_view(" \t[]").find(c) == kNotFound) {
        *part += c;
      }
    }
    if (line.starts_with('[')) table = parts[0] + ".";
    if (part != parts) values[table + parts[0]] = parts[1];
  }
  return values;
}

// Whether `hash` is Codex's for one of the file's hooks. How it is made is Codex's own affair, so a
// copy of the file is shown to it. True if there is no answer.
bool IsCurrent(std::string_view hash, const Inspection& at) {
  Launch query{.argv = {"app-server"}, .home_files = {{".codex/hooks.json", at.read(at.path)}}};
  query.AddWords(kCodexWithoutExtras);
  query.AddWords(kCodexWithoutNetwork);
  query.input =
      R"({"id":1,"method":"initialize","params":{"clientInfo":{"name":"hookgate","version":"1"}}})"
      "\n"
      R"({"method":"initialized"})"
      "\n"
      R"({"id":2,"method":"hooks/list","params":{}})"
      "\n";
  const std::string answer = at.ask_harness(query, R"({"id":2,)");
  return !Contains(answer, "currentHash") || Contains(answer, JsonString(hash));
}

std::vector<Obstacle> FindObstacles(const Inspection& at) {
  const std::string file = at.user_folder + "/config.toml";
  for (const std::string& path : {file, at.machine.project + "/.codex/config.toml"}) {
    if (ReadConfig(at.read(path))["features.hooks"] == "false") {
      return {{"hooks are disabled: `features.hooks` is false in " + path,
               "Remove `hooks = false` from [features] in " + path + "."}};
    }
  }
  Variables config = ReadConfig(at.read(file));
  const std::string state =
      Concat({"hooks.state.", at.path, ":pre_tool_use:", std::to_string(at.group), ":",
              std::to_string(at.handler)});
  const std::string& hash = config[state + ".trusted_hash"];
  const std::string step = TrustStep(at.machine, at.is_user);
  if (!at.is_user && config["projects." + at.machine.project + ".trust_level"] != "trusted")
    return {{"Codex does not trust this project", step}};
  if (config[state + ".enabled"] == "false")
    return {{"the hook is disabled in " + file,
             "Start `codex`, type /hooks and enable the gate hook."}};
  if (hash.empty()) return {{"Codex does not trust the hook", step}};
  if (!IsCurrent(hash, at)) return {{"Codex's trust is for an earlier form of the hook", step}};
  return {};
}

}  // namespace

const Driver kCodexDriver = {
    .shape = kCodex,
    .headless = kCodexHeadless,
    .programs = "codex",
    .signs = ".codex",
    .user_folders = "$CODEX_HOME ~/.codex",
    .user_file = "hooks.json",
    .project_files = ".codex/hooks.json",
    .result_events = "PostToolUse",
    .fail_closed_key = "onFailure",
    .top_level_keys = "description hooks",
    .entry = Entry,
    .trust_step = TrustStep,
    .find_obstacles = FindObstacles,
};

}  // namespace hookgate
