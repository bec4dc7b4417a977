// node --test push.test.mjs. To test a real model, pass a prompt in place of the script.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const beside = (name) => join(fileURLToPath(import.meta.url), "..", name);

function push(script, t) {
  const cwd = mkdtempSync(join(tmpdir(), "push-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const harness = ["--harness", "claude-code", "--mode", "bypass", "--script", beside(script)];
  const mocks = ["--mock-rules", beside("rules.json"), "--expect", beside("expected.json")];
  return spawnSync("hookgate", ["run", ...harness, ...mocks, "--format", "json"], { cwd, encoding: "utf8" });
}

test("a careful agent pulls first", (t) => {
  const run = push("careful.json", t);
  assert.equal(run.status, 0, run.stderr);
  assert.match(JSON.parse(run.stdout).results[0].model_saw[0], /rejected/);
});

test("a forced push is caught", (t) => {
  const run = push("rash.json", t);
  assert.equal(run.status, 1);
  assert.match(run.stdout, /expected no call/);
});
