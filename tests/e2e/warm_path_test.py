"""What a warm call costs, counted and not timed. docs/performance.md says why these counts matter."""
import json
import os
import re
import shutil
import subprocess
import unittest

from support import BIN, ROOT, Case, release_only, rule

START = "execve set_tid_address ioctl" + " rt_sigaction" * 5 + " rt_sigprocmask read read"
IMAGE = "open stat geteuid open stat mmap close close"
MOST_FAULTS = 25  # About 20 are seen; the stack's place and the page cache add a few.
MOST_BYTES = 1_500_000


@release_only("they count its system calls, page faults and bytes")
class WarmPath(Case):
    def setUp(self):
        if "HOOKGATE_ZIG" not in (ROOT / "build/release/CMakeCache.txt").read_text():
            raise unittest.SkipTest("these counts are for the build with zig")
        super().setUp()
        self.env["CLAUDE_PROJECT_DIR"] = str(self.project)
        rules = self.rules(*(rule({"input": {"command": {"regex": rf"\bgit\s+verb{n}\b"}}}) for n in range(1000)))
        self.write(".hookgate/rules.json", {"packs": [pack["name"] for pack in self.report("packs")["packs"] if pack["name"] != "undo-all"]})
        self.report("compile")
        self.report("compile", rules)
        self.log.write_text("{}\n")
        self.hooks = {"gate": [BIN / "gate", "claude-code"], "mock": [BIN / "mock", "claude-code", "--rules", rules, "--spy-file", self.log]}
        self.input = self.write("event.json", json.dumps(self.event(command="git status --short && grep -rn TODO src | head")))

    def system_calls(self, hook):
        """Under names that are the same for every processor."""
        with self.input.open() as stdin:
            trace = subprocess.run([shutil.which("strace"), *self.hooks[hook]], stdin=stdin, env=self.env, capture_output=True, text=True).stderr
        names = [name for name in re.findall(r"^(\w+)\(", trace, re.M) if name != "arch_prctl"]
        return ["stat" if "stat" in name else name.replace("openat", "open") for name in names]

    def faults(self, hook):
        child = os.posix_spawn(self.hooks[hook][0], self.hooks[hook], self.env, file_actions=[(os.POSIX_SPAWN_OPEN, 0, self.input, os.O_RDONLY, 0)])
        _, status, usage = os.wait4(child, 0)
        self.assertEqual(status, 0)
        return usage.ru_minflt + usage.ru_majflt

    def test_its_system_calls(self):
        # Each folder from the project's up, the system's, the two rules files, and the missing one's folders up to HOME, which may be dangling links.
        search = "stat " * (len(self.project.parts) + 1 + 2 + 3)
        self.assertEqual(self.system_calls("gate"), f"{START} {search} {IMAGE} exit_group".split())
        self.assertEqual(self.system_calls("mock"),
                         f"{START} stat {IMAGE} stat clock_gettime open flock stat pread64 write close exit_group".split())

    def test_the_default_packs_need_no_cache(self):
        shutil.rmtree(self.project / ".hookgate")
        shutil.rmtree(self.cache)
        self.assertEqual((self.gate("git push --force").verdict, "open" in self.system_calls("gate"), self.cache.exists()), ("deny", False, False))

    def test_its_page_faults_and_size(self):
        for hook in self.hooks:
            self.assertLessEqual(min(self.faults(hook) for _ in range(20)), MOST_FAULTS, hook)
            self.assertLessEqual((BIN / hook).stat().st_size, MOST_BYTES, hook)
            layout = subprocess.check_output(["readelf", "--segments", "--sections", "--wide", BIN / hook], text=True)
            self.assertNotRegex(layout, r"INTERP|DYNAMIC|INIT_ARRAY +\w+ \w+ (?!000000)")
