#!/usr/bin/env python3
"""record.py BIN_DIR COMMIT: record what the release in BIN_DIR writes, and what it makes of that."""
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "e2e"))
from released_support import MountedScenarioCase, ScenarioCase  # noqa: E402
from rules_file_test import COMPLETE  # noqa: E402
from support import EVENTS, HARNESSES, ROOT, arguments_of, recorded, rule, run_of  # noqa: E402
from wire_test import PROJECT_FILES  # noqa: E402

RULES = {"version": 1, "rules": [
    {"id": "no-mass-delete", "match": run_of("kubectl", "delete", flags=["--all", "-A"]), "unless": {"run": {"flags": "--dry-run=client"}},
     "action": {"deny": {"message": "Delete pods by name."}}, "examples": {"match": ["kubectl delete pods -A"], "pass": ["kubectl get pods"]}},
    rule({"kind": "write", "path": {"glob": "migrations/**"}}, "ask"),
    rule({"input": {"command": {"regex": "^npm ci$"}}}, "rewrite", input={"command": "pnpm install"}),
    rule(run_of("git", "push"), "stub", output="Everything up-to-date", exit_code=1)]}
FAKES = {"rules": [{"id": "flaky", "match": run_of("make"), "action": {"sequence": [{"stub": {"output": n}} for n in "123"]}}, *RULES["rules"]]}
COMMANDS = ["kubectl -n web delete pods --all", "kubectl delete pods -A --dry-run=client", "echo a >migrations/1.sql", "npm ci",
            "ls && git push", "ls"]


def verb(*argv):
    return {"argv": ["hookgate", *argv, "--format", "json"]}


def shell(script):
    return {"argv": ["bash", "-ec", script]}


def call(hook, command, *flags, harness="claude-code"):
    event = recorded(harness, "pre-shell")
    arguments_of(event)["command"] = command
    return {"argv": [hook, harness, *flags], "stdin": json.dumps(event)}


def rules():
    judged = [call(hook, command, "--rules", "rules.json") for hook in ("gate", "mock") for command in COMMANDS]
    yield "everyday rules", {"project/rules.json": json.dumps(RULES, indent=2)}, [], [verb("test", "rules.json"), *judged]
    every_key = {key: value for key, value in COMPLETE.items() if key not in ("packs", "disable")}
    yield "every key", {"project/rules.json": json.dumps(every_key), "project/a": ""}, [], [verb("test", "rules.json")]
    yield "by init, beside the user's", {"project/.env": "", ".config/hookgate/rules.json": '{"rules": [], "disable": ["git.stash-drop"]}'}, [
        verb("init")], [verb("init"), *(call("gate", command) for command in ("git stash drop", "ls"))]


def logs():
    given = {"project/rules.json": json.dumps(RULES), "project/fakes.json": json.dumps(FAKES),
             "project/expected.json": json.dumps({"ordered": True, "expect": [{"run": "kubectl delete", "at_least": 2}, {"run": "git push"}]})}
    reads = [verb("spy", "list", "log"), verb("spy", "assert", "log", "--expect", "expected.json")]
    yield "gate, in each harness", given, [
        call("gate", command, "--rules", "rules.json", "--spy-file", "log", harness=harness) for harness in HARNESSES for command in COMMANDS[::2]
    ], [*reads, verb("spy", "stats", "log", "--rules", "rules.json")]
    flags = ["--rules", "fakes.json", "--spy-file", "log"]
    real = [{"argv": ["mock", "claude-code", *flags], "stdin": (EVENTS / f"claude-code/{name}.json").read_text()}
            for name in ("pre-shell", "post-shell", "pre-shell-exit-3", "post-failure-shell-exit-3", "pre-read", "post-read")]
    yield "mock, with sequences and results", given, [*(call("mock", command, *flags) for command in [*COMMANDS, "make", "make"]), *real], [
        *reads, {"argv": ["hookgate", "spy", "to-rules", "log"]}, call("mock", "make", *flags)]


def wired():
    for harness in HARNESSES:
        theirs = {} if harness in ("opencode", "goose") else {  # Their plugins are hookgate's alone.
            f"project/{PROJECT_FILES[harness]}": '{\r\n\t"hooks": {\r\n\t\t"Stop": [{"command": "true"}]\r\n\t}\r\n}'}
        forms = [([], [], {}), ([], ["--rules", "rules.json", "--spy-file", "a log"], theirs), (["--portable"], [], {}), (["--user"], [], {}),
                 (["--mock"], ["--spy-file", "log"], theirs), (["--user", "--mock"], [], {})]
        if harness not in ("opencode", "crush"):
            forms += [(["--refresh"], [], theirs), (["--user", "--refresh"], [], {})]
        if harness != "goose":
            forms.append((["--managed", "--root", "../staged"], [], {}))
        for flags, more, given in forms:
            yield " ".join([harness, *flags, *more]), {"project/rules.json": json.dumps(RULES), **given}, [
                verb("wire", harness, *flags, *more, "--apply")], [{"argv": ["hookgate", "wire", harness, *flags, "--reset", "--apply"]}]


def attached():
    policy = {"project/.hookgate/rules.json": json.dumps({"rules": RULES["rules"][:2], "packs": ["terraform"]}), "project/notes.md": "Be brief.\n"}
    for name, given in [("a new file, with pointers", {"project/.claude/keep": "", "project/.gemini/keep": "", "project/.qwen/keep": ""}),
                        ("after the user's text", {"project/AGENTS.md": "# Notes\n\n```\n<!-- hookgate:agents:end -->\n```\n"}),
                        ("with CRLF and no last line break", {"project/AGENTS.md": "\ufeff# Notes\r\n\r\nText"})]:
        yield name, {**policy, **given}, [verb("attach", "--apply"), verb("attach", "--block", "notes", "--from", "notes.md", "--apply")], [
            verb("attach", "--block", "notes", "--from", "notes.md", "--check"),
            *({"argv": ["hookgate", "attach", *block, "--reset", "--apply"]} for block in (["--block", "notes"], []))]
    parts = ["--front-matter", "--discipline", "--blackboard"]
    project = {"project/go.mod": "", "project/.hookgate/waves/w1/STATE.md": "Done.\n", "project/.hookgate/waves/w2/STATE.md": "# Two\n"}
    for name, text in [("front matter and each block", "# Notes\n"),
                       ("among the user's own keys", "---\n# Mine\ntitle: Ours # why\ntags:\n  - old\ncompute_net: allow\n---\nWords.\n"),
                       ("front matter with CRLF", "---\r\ntitle: a\r\n---\r\nText")]:
        yield name, {**policy, **project, "project/AGENTS.md": text}, [verb("attach", "--apply"), verb("attach", *parts, "--apply")], [
            verb("attach", "--front-matter", "--blackboard", "--check"),
            *({"argv": ["hookgate", "attach", *flags, "--reset", "--apply"]} for flags in (parts, []))]


def runs():
    def run(harness, *flags, **play):
        return {"argv": ["hookgate", "run", "--harness", harness, "--bin", f"{harness}=/opt/stand_in.py", "--compact",
                         "--env", "PLAY=" + json.dumps({"harness": harness, **play}), "--env", "SEEN=/dev/null", *flags]}

    for path in sorted((ROOT / "tests/transcripts").glob("*.jsonl")):
        yield f"the report of {path.stem}", {}, [], [run(path.stem, "--prompt", "hi", "--events", file=f"/opt/transcripts/{path.name}")]
    steps = [{"shell": "ls"}, {"read": "a"}, {"write": "b", "content": "c"}, {"say": "Done."}]
    yield "a script", {"project/script.json": json.dumps({"steps": steps})}, [], [run("codex", "--script", "script.json")]
    expected = [{"name": "pushes once", "run": "git push", "times": 1}, {"match": {"kind": "write"}, "never": True}]
    event = json.loads(call("mock", "git push", harness="crush")["stdin"])
    yield "mocks and expectations", {"project/rules.json": json.dumps(RULES), "project/expected.json": json.dumps(expected)}, [], [
        run("crush", "--prompt", "hi", "--mock-rules", "rules.json", "--expect", "expected.json", event=event)]


def write_json(path, value):
    return {**shell(f'mkdir -p "$(dirname {path})"; cat >{path}'), "stdin": json.dumps(value, indent=1) + "\n"}


def use_packs(*packs):
    return write_json("~/.config/hookgate/rules.json", {"packs": packs})


def guarded(command):
    return [call("gate", command), shell(command)]


NEW_REPOSITORY = "git init -q -b main --template=; "
ODD_FILES = r"""mkdir -p old/empty old/private old/.github; echo text >old/a.c; printf '\0\377\r\n' >old/bytes; : >old/%nothing
    echo true >old/run; chmod 755 old/run; echo key >old/private/key; chmod 600 old/private/key; chmod 700 old/private
    ln -s a.c old/link; ln -s nowhere old/dangling; echo odd >old/$'n\xe9w\n"line"'; echo '*.o' >old/.gitignore; echo ci >old/.github/ci"""


def checkpoints():
    def undo(*ids):
        return [verb("undo"), *(verb("undo", id, *flags) for id in ids for flags in ([], ["--apply"]))]

    yield "files", [use_packs("undo"), shell(ODD_FILES + "; echo first >notes")], [
        *guarded("rm -r old"), *guarded("echo second >notes")], undo("2", "1")
    # The second checkpoint is built on the first one's tree.
    yield "the whole tree", [use_packs("undo-all"), shell(NEW_REPOSITORY + ODD_FILES + "; echo first >notes; echo 1 >gone; sleep 0.1"),
                             call("gate", "make"), shell("echo second >notes; rm gone; echo new >new")], [
        call("gate", "make clean"), shell("rm -r old new; echo third >notes")], [*undo("2"), verb("undo", "1")]
    start = NEW_REPOSITORY + "echo a >a.c; git add a.c; git commit -qm Start; "
    staged = shell("git -C ~/.local/state/hookgate/checkpoints show refs/checkpoints/1:staged/home/dev/project/a.c")
    yield "changed and staged files", [use_packs("undo"), shell(start + "echo staged >a.c; git add a.c; echo later >a.c")], guarded(
        "git checkout HEAD a.c"), [*undo("1"), staged]
    refs = shell(start + "git checkout -qb topic; echo topic >b.c; git add b.c; git commit -qm Topic; git checkout -q main;"
                 "for n in 1 2 3; do echo $n >a.c; git stash push -qm entry-$n; done")
    yield "a branch and stash entries", [use_packs("undo"), refs], [
        *guarded("git branch -D topic"), *guarded("git stash drop 'stash@{1}'"), *guarded("git stash clear"),
        shell("git reflog expire --expire=now --all; git gc -q --prune=now")], undo("1", "3", "2")


def decisions():
    own = [rule(run_of("make"), "warn", message="Slow."), {"id": "no-npm", **rule(run_of("npm"), "ask", message="Sure?")}]
    stopped = [call("gate", "TOKEN=s3cr3tvalue git reset --hard # é", harness=harness) for harness in HARNESSES if harness != "cursor"]
    yield "each kind of record", [], [
        write_json(".hookgate/rules.json", {"rules": own}), *stopped, call("gate", "make"), call("gate", "npm ci"),
        shell("mv ~/.local/state/hookgate/decisions.jsonl{,.1}"),  # As a rotation does.
        write_json(".hookgate/rules.json", {"rules": own, "mode": "observe"}), call("gate", "npm ci"),
        shell("echo { >.hookgate/rules.json"), call("gate", "ls", "--on-error", "allow"), shell("rm .hookgate/rules.json")], [
        verb("log"), verb("log", "--summary"), verb("log", "--rule", "no-npm"), verb("log", "--harness", "codex", "--since", "2020-01-01")]
    denied = call("gate", "git reset --hard")
    grant = shell("code=$(hookgate log --format json | jq -r '.records[0].code'); echo y | script -qec \"hookgate allow $code\" /dev/null")
    yield "a grant", [], [denied, grant], [verb("log"), denied, denied]


def mirrors():
    def publish(*subcommands):
        rules = [{"id": f"prod.{name}", **rule(run_of("deploy", name))} for name in subcommands]
        return [write_json("../source/packs/prod.json", {"rules": rules}), shell("cd ../source; git add -A; git commit -qm Change")]

    def decide(*argv):
        return verb(*argv, "acme", "--reason", "Reviewed", "--apply")

    verdicts = [call("gate", f"deploy {name}") for name in ("prod", "staging")]
    start = [shell("mkdir ../source; cd ../source; " + NEW_REPOSITORY), *publish("prod"),
             write_json(".hookgate/rules.json", {"packs": ["acme/prod"]}), verb("mirror", "add", "acme", "../source", "--path", "packs", "--apply"),
             *publish("prod", "staging"), verb("mirror", "refresh", "--apply")]
    reads = [verb("mirror", "verify"), verb("mirror", "explain", "acme"), *verdicts]
    yield "two generations", [], start, [*reads, verb("mirror", "refresh"), decide("mirror", "rollback"), verb("mirror", "verify"), *verdicts]
    held = [*start, *publish("staging"), shell("! hookgate mirror refresh --apply")]
    yield "an update in quarantine, with the source gone", [], [*held, shell("rm -rf ../source")], [
        *reads, verb("quarantine", "inspect", "acme"), decide("quarantine", "approve"), *verdicts]
    yield "a rejection and a pin", [], [*held, decide("quarantine", "reject"), decide("quarantine", "pin")], [
        *reads, verb("mirror", "refresh"), decide("quarantine", "pin", "--lift"), verb("mirror", "refresh")]


def histories():
    def run(harness, name, *flags, **play):
        played = {"harness": harness, "file": f"/opt/transcripts/{harness}.jsonl", **play}
        return ["hookgate", "run", "--harness", harness, "--bin", f"{harness}=/opt/stand_in.py", "--env", "PLAY=" + json.dumps(played),
                "--env", "SEEN=/tmp/seen", "--prompt", "hi é", "--history", "--history-name", name, "--history-pointer-file", "pointers", *flags]

    def history(*argv):
        return {"argv": ["hookgate", "history", *argv, "--compact"]}

    made = [run("claude-code", "plain", "--history-label", "team=a", "--session", "work"),
            ["sh", "-c", '"$@" >/dev/null', "sh", *run("codex", "streamed", "--stream")],
            ["sh", "-c", '! "$@"', "sh", *run("gemini", "failed", code=3)]]
    resume = {"argv": ["sh", "-c", '"$@" >/dev/null && grep -o -E -- "--resume[^a-z0-9]+[a-z0-9-]+" /tmp/seen', "sh",
                       *run("claude-code", "resumed", "--session", "work")]}
    yield "runs, events, pointers and a named session", [], [{"argv": argv} for argv in made], [
        history("list"), *(history("show", name) for name in ("plain", "streamed", "failed")), history("pointers", "pointers"),
        history("migrate"), resume]


def start_case(kind):
    case = kind()
    case.bin = Path(sys.argv[1]).resolve()
    case.setUp()
    return case


def record_mounted(name, work, writes, steps):
    """If `work` makes files and refs, `writes` must destroy some, and `steps` must bring them back."""
    case = start_case(MountedScenarioCase)
    refs = shell("git for-each-ref; git stash list --format='%H %gs'; git log --all --patch; git fsck --no-dangling")
    for step in work:
        assert case.take(step)["code"] == 0, (name, step)
    work_before, refs_before = case.work(), case.take(refs)
    for step in writes:
        assert case.take(step)["code"] == 0, (name, step)
    assert (case.work(), case.take(refs)) != (work_before, refs_before) or not work, name
    scenario = {"name": name, "stored": case.files(), "steps": [{**step, "answer": case.take(step)} for step in steps]}
    assert all(step["answer"]["code"] == 0 for step in scenario["steps"]), name
    if work:
        assert (case.work(), case.take(refs)) == (work_before, refs_before), name
        scenario["restored"] = work_before
        if refs_before["code"] == 0:
            scenario["steps"].append({**refs, "answer": refs_before})
    case.doCleanups()
    return json.dumps(scenario) + "\n"


def record(name, given, writes, steps):
    case = start_case(ScenarioCase)
    case.lay_out(given)
    for step in writes:
        assert case.take(step)["code"] == 0, (name, step)
    scenario = {"name": name, "stored": case.files(), "steps": [{**step, "answer": case.take(step)} for step in steps]}
    if "--reset" in steps[-1]["argv"]:
        assert case.files() == given != scenario["stored"], name
        scenario["restored"] = given
        for step in scenario["steps"]:
            if "--reset" in step["argv"]:
                del step["answer"]["out"]  # Words for people.
    case.doCleanups()
    return json.dumps(scenario) + "\n"


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[2]
    folder.mkdir()
    for kind in (rules, logs, wired, attached, runs):
        (folder / f"{kind.__name__}.jsonl").write_text("".join(record(*scenario) for scenario in kind()))
    for kind in (checkpoints, decisions, mirrors, histories):
        (folder / f"{kind.__name__}.jsonl").write_text("".join(record_mounted(*scenario) for scenario in kind()))
