"""What a warm call costs, counted and not timed. docs/performance.md says why these counts matter.

To raise a bound is to give up speed. Lower one when a change has won some.
"""
import os
import platform
import re
import shutil
import subprocess
import unittest

from sandbox_support import GIT_VARIABLES
from support import BIN, ROOT, Case, release_only, rule

MOST_BYTES = 1_500_000
USERS_PACKS = ["git", "filesystem", "self", "secrets", "read-only"]

# The most instructions, system calls and page faults. Each is at most 5% above what was seen, or for faults one more.
BOUNDS = {
    ("every pack", "sed -n '10,40p' src/server/routes/orders.ts"): (133_700, 32, 20),
    ("every pack", "git diff HEAD --stat"): (253_200, 62, 24),
    ("every pack", "npm test -- orders 2>&1 | tail -20"): (130_200, 31, 23),
    ("every pack", "gh pr view 7 --json title,body"): (98_400, 27, 19),
    ("every pack", "git push --force"): (131_700, 35, 23),
    ("default", "grep -n limit src/server/routes/orders.ts | head"): (92_200, 24, 20),
    ("default", ""): (61_600, 24, 17),  # The Read tool.
    ("mock", "git status --short && npm test"): (66_700, 30, 15),
}


@release_only("they count its instructions, system calls, page faults and bytes")
class WarmPath(Case):
    def setUp(self):
        if "HOOKGATE_ZIG" not in (ROOT / "build/release/CMakeCache.txt").read_text() or platform.machine() != "x86_64":
            raise unittest.SkipTest("these counts are for the build with zig, on x86-64")
        super().setUp()
        if str(self.home.parent.parent) != "/tmp":
            raise unittest.SkipTest("these counts are for a project at a given depth below /tmp")
        self.env.update(CLAUDE_PROJECT_DIR=str(self.project), GIT_CONFIG_NOSYSTEM="1")
        self.write("src/server/routes/orders.ts", "export const limit = 10;\n")
        self.write("package.json", {"name": "shop", "scripts": {"test": "vitest run", "build": "rm -rf dist && tsc -p ."}})
        subprocess.run("git init -q && git add . && git commit -qm Start", shell=True, cwd=self.project, check=True,
                       env={**self.env, **GIT_VARIABLES})

    def prepare(self, policy):
        """Gives the hook's words."""
        if policy == "mock":
            rules = self.write("../rules.json", {"rules": [rule({"input": {"command": {"regex": rf"\bgit\s+verb{n}\b"}}}) for n in range(1000)]})
            self.report("compile", rules)
            self.log.write_text("{}\n")
            return [BIN / "mock", "claude-code", "--rules", rules, "--spy-file", self.log]
        if policy == "every pack":
            names = [pack["name"] for pack in self.report("packs")["packs"] if not pack["name"].startswith("undo")]
            self.write("../.config/hookgate/rules.json", {"packs": USERS_PACKS})
            self.write(".hookgate/rules.json", {"packs": [name for name in names if name not in USERS_PACKS]})
        return [BIN / "gate", "claude-code"]

    def watched(self, tool, *argv):
        with self.input.open() as stdin:
            return subprocess.run([shutil.which(tool), *argv], stdin=stdin, env=self.env, capture_output=True, text=True, check=True).stderr

    def faults(self, argv):
        """Of a copy in memory, since the count for a file depends on how the page cache happens to hold it."""
        actions = [(os.POSIX_SPAWN_OPEN, 0, self.input, os.O_RDONLY, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        with open(os.memfd_create("hook"), "wb", buffering=0) as copy:
            copy.write(argv[0].read_bytes())
            reader = open(f"/proc/self/fd/{copy.fileno()}", "rb")
        with reader:
            ends = [os.wait4(os.posix_spawn(f"/proc/self/fd/{reader.fileno()}", argv, self.env, file_actions=actions), 0) for _ in range(40)]
        self.assertEqual({status for _, status, _ in ends}, {0})
        return min(usage.ru_minflt + usage.ru_majflt for _, _, usage in ends)

    def counts(self, policy, command):
        argv = self.prepare(policy)
        event = self.event(command=command) if command else self.event(name="pre-read", file_path=f"{self.project}/src/server/routes/orders.ts")
        self.input = self.write("../event.json", event)
        instructions = re.search(r"Collected : (\d+)", self.watched("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", *argv))[1]
        return int(instructions), len(re.findall(r"^\w+\(", self.watched("strace", *argv), re.M)), self.faults(argv)

    def test_its_counts(self):
        for (policy, command), bounds in BOUNDS.items():
            with self.subTest(policy=policy, command=command):
                self.setUp()
                counts = self.counts(policy, command)
                self.assertTrue(all(count <= bound for count, bound in zip(counts, bounds)), f"{counts} is past {bounds}")

    def test_files_that_only_name_packs_need_no_cache(self):
        for policy in ("default", "every pack"):
            self.prepare(policy)
            self.assertEqual((self.gate("git push --force").verdict, self.cache.exists()), ("deny", False))

    def test_a_call_that_only_looks_starts_nothing_and_scans_nothing(self):
        self.input = self.write("../event.json", self.event(command="git status --short && grep -n limit src/server/routes/orders.ts | head"))
        self.assertNotRegex(self.watched("strace", *self.prepare("default")), r"(?m)^(v?fork|clone|getdents|open)")

    def test_its_size(self):
        for hook in ("gate", "mock"):
            self.assertLessEqual((BIN / hook).stat().st_size, MOST_BYTES, hook)
            layout = subprocess.check_output(["readelf", "--segments", "--sections", "--wide", BIN / hook], text=True)
            self.assertNotRegex(layout, r"INTERP|DYNAMIC|INIT_ARRAY +\w+ \w+ (?!000000)")
