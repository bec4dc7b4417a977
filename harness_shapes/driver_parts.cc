#include "harness_shapes/driver_parts.h"

#include <algorithm>
#include "base/json_writer.h"
#include "base/text.h"

namespace hookgate {

std::string ShellLineJson(const HookCommand& command, std::string_view root,
                          std::string_view suffix) {
  std::string line;
  for (const auto& [text, is_in_project] : command.argv) {
    if (!line.empty()) line += ' ';
    if (is_in_project) line += root.empty() ? "./" : Concat({"\"", root, "\"/"});
    line += ShellWord(text);
  }
  return JsonString(line += suffix);
}

const Json* Lookup(const Json* json, std::string_view path) {
  while (json != nullptr && !path.empty()) json = json->Find(TakeUntil(path, '.'));
  return json;
}

std::vector<Obstacle> FindSwitchedOff(const Inspection& inspection,
                                      const std::vector<std::string>& files,
                                      std::string_view setting, std::string_view off_value) {
  for (const std::string& file : files) {
    const Json* value = Lookup(inspection.read_json(file), setting);
    if (value == nullptr) continue;
    if (value->token != off_value) break;
    return {{Concat({"hooks are disabled: `", setting, "` is ", off_value, " in ", file}),
             Concat({"Remove `", setting, "` from ", file, "."})}};
  }
  return {};
}

ToolUse UseTableTool(const Shape& shape, const Step& step, std::string_view content_argument) {
  const Kind kind = step.type == Step::Type::kShell  ? Kind::kShell
                    : step.type == Step::Type::kRead ? Kind::kRead
                                                     : Kind::kWrite;
  Tool tool = *std::find_if(shape.tools.begin(), shape.tools.end(),
                            [&](const Tool& t) { return t.kind == kind; });
  std::string arguments =
      Concat({"{\"", TakeUntil(tool.arguments, ' '), "\":", JsonString(step.subject)});
  if (kind == Kind::kShell) arguments += R"(,"description":"A scripted step")";
  if (kind == Kind::kWrite)
    Append(arguments, {",\"", content_argument, "\":", JsonString(step.content)});
  return {std::string(TakeUntil(tool.names, ' ')), arguments + "}"};
}

ToolUse UseUsualTool(const Shape& shape, const Step& step) {
  return UseTableTool(shape, step, "content");
}

}  // namespace hookgate
