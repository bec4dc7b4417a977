"""The real harnesses, in a loopback-only network namespace with an empty environment."""
import json
import os
import shutil
import subprocess
import unittest

from support import BIN, ROOT, Case, needs, release_only

PROGRAMS = ROOT / "build/harnesses/node_modules/.bin"
LIVE = ["claude-code", "codex", "opencode", "qwen", "copilot", "gemini", "goose"]

# Without root this keeps the user's own id, after which Codex's sandbox names a folder.
AS_USER = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
DROP_CAPABILITIES = ["setpriv", "--inh-caps=-all", "--ambient-caps=-all"] if AS_USER else []
ISOLATE = [shutil.which("unshare") or "unshare", "--net", *AS_USER, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *DROP_CAPABILITIES]
# Claude Code refuses to bypass its permissions as root, so root becomes a user without privileges.
ISOLATE_AS_USER = ISOLATE + ([] if AS_USER else ["unshare", "--map-user=61000", "--map-group=61000"])
SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"


def can_isolate():
    return subprocess.run(["/usr/bin/env", *ISOLATE, "true"], env={"PATH": SYSTEM_PATH}).returncode == 0


@needs("the real harnesses")
@release_only("a harness is given what users get")
class LiveCase(Case):
    @classmethod
    def setUpClass(cls):
        if not (ROOT / "build/harnesses/installed").exists():
            raise unittest.SkipTest("the real harnesses: they are not installed, which needs npm")
        if not can_isolate():
            raise unittest.SkipTest("the real harnesses: no network namespace can be made here")

    def setUp(self):
        super().setUp()
        # Only Node.js is taken from the caller's PATH, so no harness of the machine's own can start.
        self.tools = self.home / "tools"
        self.tools.mkdir()
        (self.tools / "node").symlink_to(shutil.which("node"))
        self.env["PATH"] = f"{self.tools}:{PROGRAMS}:{SYSTEM_PATH}"

    def run_script(self, harnesses, steps, *flags, exits=0, mode="bypass", **options):
        script = self.write("../script.json", {"steps": steps})
        process = self.start(*ISOLATE_AS_USER, BIN / "hookgate", "run", "--harness", ",".join(harnesses), "--script", script, "--mode", mode,
                             "--format", "json", "--run-mode", "parallel", "--max-parallel", "2", "--timeout", "200", *flags, **options)
        reply = self.finish(process, timeout=700)
        self.assertIn(reply.code, (0, 1) if exits is None else (exits,), reply.err)
        return json.loads(reply.out)["results"]
