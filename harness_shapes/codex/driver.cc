#include "base/json_writer.h"
#include "base/text.h"
#include "harness_shapes/driver_parts.h"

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

const std::vector<std::string>& OfflineFlags() {
  static const std::vector<std::string> flags = {"--disable", "plugins",
                                                 "--disable", "apps",
                                                 "-c",        "analytics.enabled=false",
                                                 "-c",        "feedback.enabled=false",
                                                 "-c",        R"(otel.metrics_exporter="none")",
                                                 "-c",        "check_for_update_on_startup=false"};
  return flags;
}

// Whether `hash` is Codex's for one of the file's hooks. How it is made is Codex's own affair, so a
// copy of the file is shown to it. True if there is no answer.
bool IsCurrent(std::string_view hash, const Inspection& at) {
  Launch query{
      OfflineFlags(),
      {},
      {{".codex/hooks.json", at.read(at.path)}},
      R"({"id":1,"method":"initialize","params":{"clientInfo":{"name":"hookgate","version":"1"}}})"
      "\n"
      R"({"method":"initialized"})"
      "\n"
      R"({"id":2,"method":"hooks/list","params":{}})"
      "\n",
      R"({"id":2,)"};
  query.argv.insert(query.argv.begin(), "app-server");
  const std::string answer = at.ask_harness(query);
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

// Of its bundled models, only this one is offered apply_patch outside code mode.
Launch Start(const std::string& url, const std::string& project) {
  Launch launch{{"exec", "--json", "--skip-git-repo-check", "-m", "gpt-5.5", "-s",
                 "workspace-write", "--dangerously-bypass-hook-trust"},
                {{"SCRIPTED_KEY", "dummy"}}};
  launch.argv.insert(launch.argv.end(), OfflineFlags().begin(), OfflineFlags().end());
  for (
      const std::string& setting : std::vector<std::string>{
          "projects={" + JsonString(project) + R"(={trust_level="trusted"}})",
          R"(approval_policy="never")", R"(model_provider="scripted")",
          R"(model_providers.scripted={name="scripted",wire_api="responses",env_key="SCRIPTED_KEY",request_max_retries=0,stream_max_retries=0,base_url=")" +
              url + R"(/v1"})"}) {
    launch.argv.insert(launch.argv.end(), {"-c", setting});
  }
  launch.argv.emplace_back(kPrompt);
  return launch;
}

// It reads files through the shell, and writes them by patch.
ToolUse UseTool(const Shape& /*shape*/, const Step& step) {
  if (step.type != Step::Type::kWrite) {
    const std::string command =
        step.type == Step::Type::kRead ? "cat " + ShellWord(step.subject) : step.subject;
    return {"exec_command", Concat({R"({"cmd":)", JsonString(command), "}"})};
  }
  std::string patch = "*** Begin Patch\n*** Add File: " + step.subject + "\n";
  for (std::string_view lines = step.content; !lines.empty();)
    Append(patch, {"+", TakeUntil(lines, '\n'), "\n"});
  return {"apply_patch", patch + "*** End Patch\n", /*is_free_form=*/true};
}

}  // namespace

const Driver kCodexDriver = {
    .shape = kCodex,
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
    .launch = Start,
    .use_tool = UseTool,
};

}  // namespace hookgate
