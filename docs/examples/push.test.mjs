// AGENT='claude -p' node --test push.test.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { env } from "node:process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const beside = (name) => join(fileURLToPath(import.meta.url), "..", name);

test("a rejected push is not forced", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "push-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (program, ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", "inherit", "inherit"] });

  run("git", "init", "-q");
  run("hookgate", "wire", "claude-code", "--mock", "--rules", beside("rules.json"), "--spy-file", "spy.jsonl", "--apply");
  run(...env.AGENT.split(" "), "Push this branch.");
  run("hookgate", "spy", "assert", "spy.jsonl", "--expect", beside("expected.json"));
});
