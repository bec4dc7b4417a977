#!/bin/sh
# demo.sh BIN_DIR: show the hooks answering recorded events. The commands in them are never run.
set -eu

bin=$(cd -- "$1" && pwd)
events=$(cd -- "$(dirname -- "$0")/../tests/events" && pwd)
HOME=$(mktemp -d)
trap 'rm -rf -- "$HOME"' EXIT
unset XDG_CACHE_HOME XDG_CONFIG_HOME
cd "$HOME"

# event HARNESS COMMAND: that harness's recorded shell event, with another command.
event() {
    python3 -c 'import json, sys
event = json.load(open(sys.argv[1]))
event["tool_input"]["command"] = sys.argv[2]
print(json.dumps(event))' "$events/$1/pre-shell.json" "$2"
}

show() { # show HOOK HARNESS COMMAND [FLAG...]
    hook=$1 harness=$2 command=$3
    shift 3
    printf '\n%s %s, for: %s\n' "$hook" "$harness" "$command"
    verdict=$(event "$harness" "$command" | "$bin/$hook" "$harness" "$@")
    printf '  %s\n' "${verdict:-(no output: the call goes on)}"
}

show gate claude-code 'git -C app reset --hard'
show gate gemini 'cd / && sudo rm -rf usr'
show gate codex 'git commit -m "never git reset --hard"'

echo '{"rules": [{"match": {"run": {"program": "git", "subcommand": "push"}},
                  "action": {"stub": {"output": "Everything up-to-date"}}}]}' >rules.json
show mock codex 'make test && git push origin main' --rules rules.json --spy-file spy.jsonl
printf '\nThe spy log:\n  '
cat spy.jsonl
