"""The other hooks, on one policy that each can express."""
import json
import random
import string
from pathlib import Path

import chart
from rig import BIN, ROOT, Case, Rig
from workloads import ACTIONS, ORDINARY, TOOLS

PEERS = ROOT / "build/peers"
RULES = 100


def write_policy(rig: Rig) -> str:
    """Each rule denies a flag of a subcommand. Returns a command that the last one denies."""
    rng = random.Random(RULES)
    policy = [(rng.choice(TOOLS), rng.choice(ACTIONS), "--" + "".join(rng.choices(string.ascii_lowercase, k=8))) for _ in range(RULES)]
    rig.warm(rig.write("policy.json", json.dumps({"rules": [
        {"match": {"input": {"command": {"regex": rf"\b{tool}\s+{action}\b.*\s{flag}\b"}}}, "action": {"deny": {"message": "no"}}}
        for tool, action, flag in policy]})))
    rig.write(".cc-safety-net/rules/rule.json", json.dumps({"version": 1, "rules": ["policy"]}))
    rig.write(".cc-safety-net/rules/policy/rulebook.json", json.dumps({
        "rulebook_version": 1, "name": "policy", "version": "1.0.0", "allowed_commands": TOOLS,
        "rules": [{"name": f"rule{flag}", "command": tool, "subcommand": action, "block_args": [flag], "reason": "no"}
                  for tool, action, flag in policy]}))
    return " ".join(policy[-1])


def bench(rig: Rig, rounds: int) -> None:
    if not PEERS.exists():
        print("\nNo peers are installed, so no chart is drawn; `make peers` installs them.")
        return
    denied = write_policy(rig)
    hooks: dict[str, list[str | Path]] = {
        "gate": [BIN / "gate", "claude-code", "--rules", "policy.json"],
        "mock, with a spy log": [BIN / "mock", "claude-code", "--rules", "policy.json", "--spy-file", "spy.jsonl"],
        "oneharness 0.16.2 mock": [PEERS / "oneharness", "mock", "claude-code", "--rules", "policy.json"],
        "cc-safety-net 2.4.5": [PEERS / "node_modules/.bin/cc-safety-net", "hook", "--claude-code"]}
    # This fails unless each has really loaded the policy.
    rig.time([Case(name, argv, rig.shell_event(denied), "deny") for name, argv in hooks.items()], 1)
    cases = [Case(name, argv, rig.shell_event(ORDINARY)) for name, argv in hooks.items()]
    timings = rig.compare(f"Peers, on the same {RULES} rules", cases, rounds // 10 + 1)
    bars = [(name, timing.p50, name.startswith(("gate", "mock"))) for name, timing in zip(["an empty process", *hooks], timings)]
    (ROOT / "docs/latency.svg").write_text(chart.draw(f"One passing call under the same {RULES} rules: whole process, median, log scale", bars))
